package org.ragnavoxel.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

class ScatterTest {
    private static PrimitiveSet ball(double x, double z, long seed) {
        return PrimitiveSet.of(Primitive.sphere(new Vector3d(x, 0, z), 2, 1 + (int) (seed & 3)));
    }

    private static VoxelVolume stamped(Scatter scatter, Region region) {
        var out = new VolumeBuilder(ReferenceWorld.PALETTE, region);
        scatter.rasterise(out);
        return out.build();
    }

    @Test
    void overlappingThingsAreTheSameInEveryRegion() {
        VoxelVolume whole =
                stamped(
                        new Scatter(1, 3, 2, ScatterTest::ball),
                        Region.cube(4, -64, -64, -64, 128));
        for (int corner = -40; corner < 40; corner += 8) {
            VoxelVolume part =
                    stamped(
                            new Scatter(1, 3, 2, ScatterTest::ball),
                            Region.cube(4, corner, 0, -corner, 8));
            for (int i = 0; i < 512; i++) {
                int x = corner + (i & 7);
                int z = -corner + (i >> 3 & 7);
                assertEquals(whole.get(x, i >> 6, z), part.get(x, i >> 6, z));
            }
        }
    }

    @Test
    void eachSquareHasOneThingWhichIsRemembered() {
        List<Vector3d> places = new ArrayList<>();
        var scatter =
                new Scatter(
                        2,
                        8,
                        0,
                        (x, z, _) -> {
                            places.add(new Vector3d(x, 0, z).div(8).floor());
                            return PrimitiveSet.of();
                        });
        stamped(scatter, Region.cube(6, -16, 0, -16, 32));
        stamped(scatter, Region.cube(6, -16, 0, -16, 32));
        assertEquals(16, places.size());
        assertEquals(16, places.stream().distinct().count());
    }

    @Test
    void refusesASpacingOfNothing() {
        assertTrue(
                assertThrows(
                                IllegalArgumentException.class,
                                () -> new Scatter(1, 0, 1, ScatterTest::ball))
                        .getMessage()
                        .contains("spacing"));
    }
}
