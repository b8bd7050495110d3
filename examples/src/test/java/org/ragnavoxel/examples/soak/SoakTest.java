package org.ragnavoxel.examples.soak;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.examples.Plain;
import org.ragnavoxel.examples.ProgramRun;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;

class SoakTest {
    private static final Palette PALETTE =
            Palette.of(
                    Material.builder("rock").preset(MaterialPreset.STONE).build(),
                    Material.builder("water")
                            .kind(Material.Kind.LIQUID)
                            .density(1000)
                            .flowing(true)
                            .build());
    private static final StreamingConfig RINGS =
            StreamingConfig.builder().rings(8, 24, 32, 48).viewDistanceMetres(64).build();

    /** A small plain, which takes seconds where the reference world takes a minute. */
    static final Land LAND =
            new Land(new Plain(PALETTE), (_, _) -> 4, new Vector3d(0, 6, 0), 0.5, _ -> RINGS);

    @Test
    void theShortestSoakHasSomeOfEverythingAndFindsNoFault() {
        var run = soak("--headless", "--size=64x36", "--minutes=0");
        assertEquals(0, run.status(), run.err());
        for (String expected :
                List.of(
                        "1 huts",
                        "1 dams",
                        "entities made",
                        "trees loaded",
                        "1 quick loads",
                        "chunks compared, ",
                        "The save equals the world",
                        "Its entities are as they were left")) {
            assertTrue(run.out().contains(expected), expected + " is not in " + run.out());
        }
        assertTrue(run.out().matches("(?s).*: [1-9]\\d* chunks compared, [1-9].*"), run.out());
    }

    @Test
    void aBadDurationIsRefused() {
        var run = soak("--minutes=-1");
        assertEquals(2, run.status());
        assertTrue(run.err().startsWith("--minutes"), run.err());
    }

    private static ProgramRun soak(String... args) {
        return ProgramRun.of((given, out, err) -> Main.run(_ -> LAND, given, out, err), args);
    }
}
