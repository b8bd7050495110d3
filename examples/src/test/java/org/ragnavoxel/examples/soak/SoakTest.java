package org.ragnavoxel.examples.soak;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.Plain;
import org.ragnavoxel.examples.ProgramRun;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;

class SoakTest {
    private static final Palette PALETTE = Palette.of(Material.of("rock", 0x808080));

    private static final TerrainSource PLAIN = new Plain(PALETTE);

    @Test
    void theShortestSoakEndsWithASaveThatEqualsTheWorld() {
        var run = soak("--headless", "--size=64x36", "--minutes=0");
        assertEquals(0, run.status(), run.err());
        assertTrue(
                run.out()
                        .matches(
                                "(?s).*The save equals the world: [1-9]\\d* chunks compared, [1-9].*"),
                run.out());
    }

    @Test
    void aBadDurationIsRefused() {
        var run = soak("--minutes=-1");
        assertEquals(2, run.status());
        assertTrue(run.err().startsWith("--minutes"), run.err());
    }

    @Test
    void theLedgerFindsOneWrongVoxelAndAMissingChunk(@TempDir Path save) {
        var ledger = new Ledger(PLAIN);
        for (int x = 0; x < 3; x++) {
            ledger.record(Chunk.of(ground(x).build()));
        }
        try (var store = WorldStore.open(save)) {
            Chunk wrong = Chunk.of(ground(1).set(1500, 77, 900, Palette.AIR).build());
            store.writeChunks(List.of(Chunk.of(ground(0).build()), wrong), 1);
        }
        assertTrue(ledger.compareWithSave(save).startsWith("The save differs"));
        assertEquals(
                Set.of(
                        new ChunkCoord(1, 0, 0) + " differs in the save",
                        new ChunkCoord(2, 0, 0) + " is missing from the save"),
                Set.copyOf(ledger.faults()));
    }

    @Test
    void warmingUpAndASpikeAreNoGrowthButASlopeIs() {
        assertFalse(MemoryLog.grows(List.of(90L, 200L, 290L, 300L, 310L, 305L, 500L, 300L, 312L)));
        assertTrue(MemoryLog.grows(List.of(300L, 320L, 340L, 360L, 380L, 400L, 420L, 440L, 460L)));
    }

    /**
     * Plays on a small plain, which takes seconds where the reference world takes half a minute.
     */
    private static ProgramRun soak(String... args) {
        var config = StreamingConfig.builder().rings(8, 24, 32, 48).viewDistanceMetres(64).build();
        var land = new Land(PLAIN, (_, _) -> 4, new Vector3d(0, 6, 0), 0.5, _ -> config);
        return ProgramRun.of((given, out, err) -> Main.run(_ -> land, given, out, err), args);
    }

    private static VolumeBuilder ground(int chunkX) {
        return new VolumeBuilder(PALETTE, Region.ofChunk(new ChunkCoord(chunkX, 0, 0), 0))
                .fillBelow(3, 1);
    }
}
