package org.ragnavoxel.voxel.query;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.voxel.DenseVolume.PALETTE;
import static org.ragnavoxel.voxel.Refusals.assertBadArgument;

import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

class VoxelReaderTest {
    private static final double ENDLESS = Double.POSITIVE_INFINITY;
    private static final Vector3d DOWN = new Vector3d(0, -1, 0);
    private static final Vector3d UP = new Vector3d(0, 1, 0);

    /** One chunk: rock to 2 m, water to 3 m, a wall from X = 10 m, and a roof from 8 to 9 m. */
    private static class Pool implements VoxelReader {
        final VoxelVolume chunk =
                new VolumeBuilder(PALETTE, Region.ofChunk(new ChunkCoord(0, 0, 0), 0))
                        .fillBelow(3, 3)
                        .fillBelow(2, 1)
                        .fillBox(640, 0, 0, 1024, 512, 1024, 2)
                        .fillBox(0, 512, 0, 1024, 576, 1024, 5)
                        .build();
        int lookUps;

        @Override
        public Palette palette() {
            return PALETTE;
        }

        @Override
        public VoxelVolume chunkAt(int x, int y, int z) {
            lookUps++;
            return (x | y | z) == 0 ? chunk : null;
        }

        @Override
        public ChunkBounds chunkBounds() {
            return new ChunkBounds(-1, -1, -1, 2, 2, 2);
        }
    }

    private final Pool pool = new Pool();

    @Test
    void aHitSaysWhereTheyTouchedAndWhatIsFreeInFront() {
        VoxelHit ray = pool.raycast(new Vector3d(1.01, 5, 1.01), DOWN, 4).orElseThrow();
        VoxelHit box =
                pool.sweep(new Vector3d(0.5, 4, 0.5), new Vector3d(1.52, 5, 1.52), DOWN, 4)
                        .orElseThrow();
        assertEquals(0, ray.point().distance(1.01, 2, 1.01), 1e-9);
        assertEquals(new Vector3d(0, 1, 0), ray.normal());
        assertEquals(new Vector3i(64, 128, 64), ray.voxelInFront());
        assertEquals(ray, pool.raycast(new Vector3d(1.01, 5, 1.01), DOWN, 9).orElseThrow());
        assertEquals(2, box.point().y(), 1e-9);
        assertEquals((box.x() + 0.5) / 64, box.point().x(), 0.5 / 64);
        assertEquals((box.z() + 0.5) / 64, box.point().z(), 0.5 / 64);
    }

    @Test
    void liquidsCountOnlyWhenAskedFor() {
        var eye = new Vector3d(1, 5, 1);
        assertEquals(
                "VoxelHit[id 1 at (64, 127, 64), POS_Y, 3.0 m away, level 0]",
                pool.raycast(eye, DOWN, 3).orElseThrow().toString());
        assertEquals(
                "VoxelHit[id 3 at (64, 191, 64), POS_Y, 2.0 m away, level 0]",
                pool.raycast(eye, DOWN, 3, VoxelFilter.ANY).orElseThrow().toString());
        assertEquals(Optional.empty(), pool.raycast(eye, DOWN, 2.999));
    }

    @Test
    void aRayFromASurfaceHitsItOnlyWhenItPointsIn() {
        var floor = new Vector3d(1, 2, 1);
        var ceiling = new Vector3d(1, 8, 1);
        assertEquals(Face.POS_Y, pool.raycast(floor, DOWN, 0).orElseThrow().face());
        assertEquals(Face.NEG_Y, pool.raycast(ceiling, UP, 0).orElseThrow().face());
        assertEquals(6, pool.raycast(floor, UP, 10).orElseThrow().distance());
        assertEquals(6, pool.raycast(ceiling, DOWN, 10).orElseThrow().distance());
        assertEquals(Face.NONE, pool.raycast(new Vector3d(1), UP, 10).orElseThrow().face());
    }

    @Test
    void aDirectionMayHaveAnyLength() {
        for (double length : new double[] {Double.MIN_VALUE, 1e-170, 1e170, Double.MAX_VALUE}) {
            var direction = new Vector3d(0, -length, 0);
            assertEquals(
                    3, pool.raycast(new Vector3d(1, 5, 1), direction, 9).orElseThrow().distance());
        }
    }

    @Test
    void endlessQueriesLookOnlyInsideTheBounds() {
        var far = new Vector3d(1, 30_000_000, 1);
        var farMax = new Vector3d(far).add(1, 1, 1);
        assertEquals(30_000_000 - 9, pool.raycast(far, DOWN, ENDLESS).orElseThrow().distance());
        assertEquals(
                30_000_000 - 9, pool.sweep(far, farMax, DOWN, ENDLESS).orElseThrow().distance());
        assertEquals(Optional.empty(), pool.raycast(far, UP, ENDLESS));
        assertEquals(Optional.empty(), pool.raycast(far, new Vector3d(1, 0, 0), ENDLESS));
        assertEquals(Optional.empty(), pool.sweep(far, farMax, new Vector3d(1, -1, 1), ENDLESS));
        assertTrue(pool.overlaps(new Vector3d(-3e7), new Vector3d(3e7)));
        assertTrue(pool.lookUps < 40, pool.lookUps + " look-ups");
    }

    @Test
    void anEndlessRayStopsAtTheEdgeOfTheWorld() {
        var unbounded =
                new Pool() {
                    @Override
                    public ChunkBounds chunkBounds() {
                        return ChunkBounds.WORLD;
                    }
                };
        assertEquals(Optional.empty(), unbounded.raycast(new Vector3d(32_999_000), UP, ENDLESS));
        assertEquals(Optional.empty(), unbounded.raycast(new Vector3d(-32_999_000), DOWN, ENDLESS));
        assertTrue(unbounded.lookUps < 200, unbounded.lookUps + " look-ups");
    }

    @Test
    void aBoxThatHasLandedSlidesToTheWall() {
        var min = new Vector3d(1.1, 4.7, 1.3);
        var max = new Vector3d(1.7, 6.5, 1.9);
        var fall = new Vector3d(0.3, -1, 0.1).normalize();
        VoxelHit landing = pool.sweep(min, max, fall, 10).orElseThrow();
        assertEquals(Face.POS_Y, landing.face());
        min.fma(landing.distance(), fall);
        max.fma(landing.distance(), fall);
        assertFalse(pool.overlaps(min, max));
        assertTrue(pool.overlaps(min, max, VoxelFilter.LIQUID));
        assertEquals(0, pool.sweep(min, max, DOWN, 1).orElseThrow().distance(), 1e-12);

        VoxelHit wall = pool.sweep(min, max, new Vector3d(1, 0, 0), 20).orElseThrow();
        assertEquals(Face.NEG_X, wall.face());
        assertEquals(10 - max.x, wall.distance(), 1e-12);
    }

    @Test
    void badInputIsRefusedByName() {
        var at = new Vector3d(1, 5, 1);
        var max = new Vector3d(2, 6, 2);
        for (double bad : new double[] {0, Double.NaN, ENDLESS}) {
            assertBadArgument("direction", () -> pool.raycast(at, new Vector3d(0, bad, 0), 1));
            assertBadArgument("direction", () -> pool.sweep(at, max, new Vector3d(bad, 0, 0), 1));
        }
        assertBadArgument("distance", () -> pool.raycast(at, UP, -1));
        assertBadArgument("distance", () -> pool.sweep(at, max, UP, Double.NaN));
        assertBadArgument("outside the world", () -> pool.raycast(new Vector3d(Double.NaN), UP, 1));
        assertBadArgument("outside the world", () -> pool.overlaps(at, new Vector3d(4e7)));
        assertBadArgument("on Y", () -> pool.overlaps(at, new Vector3d(2, 5, 2)));
        assertBadArgument("cannot end", () -> new ChunkBounds(0, 0, 1, 0, 0, 0));
    }

    @Test
    void aReaderThatGivesTheWrongChunkIsNamed() {
        var wrong =
                new Pool() {
                    @Override
                    public VoxelVolume chunkAt(int x, int y, int z) {
                        return chunk;
                    }
                };
        var error =
                assertThrows(
                        IllegalStateException.class,
                        () -> wrong.raycast(new Vector3d(20, 1, 1), UP, 1));
        assertTrue(error.getMessage().contains("chunk (1, 0, 0)"), error.getMessage());
    }
}
