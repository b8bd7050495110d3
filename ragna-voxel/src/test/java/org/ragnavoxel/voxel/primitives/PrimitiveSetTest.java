package org.ragnavoxel.voxel.primitives;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.voxel.DenseVolume.PALETTE;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

class PrimitiveSetTest {
    @Property(tries = 30, seed = "1")
    void anyRegionGetsWhatStampingOneByOneGives(@ForAll long seed) {
        var random = new Random(seed);
        int level = random.nextInt(8);
        var whole = new VolumeBuilder(PALETTE, Region.cube(level, -48, -48, -48, 80));
        var builder = PrimitiveSet.builder();
        for (int i = 0; i < 30; i++) {
            Primitive primitive =
                    Solid.random(random, 0.02, 0.5, random.nextInt(6))
                            .primitive()
                            .withGrain(List.of(Grain.values()).get(random.nextInt(3)))
                            .withPriority(List.of(Priority.values()).get(random.nextInt(5)));
            if (random.nextInt(4) == 0) {
                primitive = primitive.thinned(0.5, i).mixed(i, 1, 4, 6);
            }
            builder.add(primitive);
            primitive.rasterise(whole);
        }
        PrimitiveSet set = builder.build();
        VoxelVolume expected = whole.build();
        for (int i = 0; i < 6; i++) {
            var part =
                    new VolumeBuilder(
                            PALETTE,
                            Region.cube(
                                    level,
                                    -8 * random.nextInt(4),
                                    -8 * random.nextInt(4),
                                    -8 * random.nextInt(4),
                                    8 * random.nextInt(1, 5)));
            set.rasterise(part);
            Cells.assertSame(expected, part.build());
        }
    }

    @Test
    void saysWhichRegionsAndHeightsItReaches() {
        var set =
                PrimitiveSet.of(
                        Primitive.sphere(new Vector3d(40, -5, 0), 2, 1),
                        Primitive.sphere(new Vector3d(40, 90, 0), 1, 1));
        assertTrue(set.touches(Region.cube(6, 40, -8, 0, 8)));
        assertTrue(set.touches(Region.cube(16, 0, 0, 0, 16_384)));
        assertFalse(set.touches(Region.cube(6, 40, 8, 0, 8)));
        assertEquals(-7, set.heightsOver(Region.cube(6, 40, 800, 0, 8)).getMin());
        assertEquals(91, set.heightsOver(Region.cube(6, 40, 800, 0, 8)).getMax());
        assertEquals(0, set.heightsOver(Region.cube(6, 48, 0, 0, 8)).getCount());
        assertFalse(PrimitiveSet.of().touches(Region.cube(6, -8, -8, -8, 16)));
    }

    @Test
    void listsTheChunksThatItTouchesAndNotItsWholeBounds() {
        PrimitiveSet set =
                PrimitiveSet.of(
                        Primitive.capsule(
                                new Vector3d(-30, -25, -20), new Vector3d(40, 37, 45), 1, 1));
        Set<ChunkCoord> changed = new HashSet<>();
        Box.cube(-3, -3, -3, 7)
                .forEach(
                        (x, y, z) -> {
                            var out =
                                    new VolumeBuilder(
                                            PALETTE, Region.ofChunk(new ChunkCoord(x, y, z), 3));
                            set.rasterise(out);
                            if (out.build().uniformId() != 0) {
                                changed.add(new ChunkCoord(x, y, z));
                            }
                        });
        assertEquals(changed, set.chunks());
        assertTrue(changed.size() > 5);
        assertEquals(Set.of(), PrimitiveSet.of().chunks());
    }
}
