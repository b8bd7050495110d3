package org.ragnavoxel.physics.internal.ground;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class GroundTrianglesTest {
    private static final int TRIANGLES = 50;
    private static final int FAR = 30_000;

    private final GroundTiles tiles = new GroundTiles(0);
    private final SplittableRandom random = new SplittableRandom(1);
    private final double tileMetres = 64 * tiles.cellMetres();

    // Nearly all of two tiles, far from the origin.
    private final Vector3d min = new Vector3d(FAR + 0.05, 0.05, 0.05).mul(tileMetres);
    private final Vector3d max = new Vector3d(FAR + 1.95, 0.95, 0.95).mul(tileMetres);

    @Test
    void theBoundsOfEachTriangleAreExactlyThoseOfItsPoints() {
        var ground = new GroundTriangles();
        build(FAR);
        assertFalse(ground.gather(tiles, min, max));
        build(FAR + 1);
        ground.clear();
        assertTrue(ground.gather(tiles, min, max));
        assertEquals(2 * TRIANGLES, ground.count());
        var point = new Vector3d();
        double[] bounds = new double[6];
        for (int i = 0; i < ground.count(); i++) {
            var low = new Vector3d(Double.POSITIVE_INFINITY);
            var high = new Vector3d(Double.NEGATIVE_INFINITY);
            for (int corner = 0; corner < 3; corner++) {
                ground.point(i, corner, point);
                low.min(point);
                high.max(point);
            }
            assertEquals(FAR + i / TRIANGLES, tiles.tileAt(point.x));
            low.sub(0.1, 0.1, 0.1);
            high.add(0.1, 0.1, 0.1);
            ground.bounds(i, 0.1, bounds, 0);
            assertArrayEquals(new double[] {low.x, low.y, low.z, high.x, high.y, high.z}, bounds);
        }
    }

    @Test
    void aBoxChangesOnlyWhenOneOfItsTilesIsReplacedOrFreed() {
        build(FAR);
        build(FAR + 1);
        long version = tiles.version();
        build(FAR + 2);
        assertTrue(GroundTriangles.isUnchanged(tiles, min, max, version));
        build(FAR + 1);
        assertFalse(GroundTriangles.isUnchanged(tiles, min, max, version));
        version = tiles.version();
        tiles.free(tiles.at(FAR, 0, 0));
        assertFalse(GroundTriangles.isUnchanged(tiles, min, max, version));
    }

    private void build(int x) {
        float[] points = new float[9 * TRIANGLES];
        for (int i = 0; i < points.length; i++) {
            points[i] = (float) (tileMetres * random.nextDouble(0.1, 0.9));
        }
        var mesh = new TriangleMesh(points, IntStream.range(0, 3 * TRIANGLES).toArray());
        ColliderTile tile = tiles.at(x, 0, 0);
        tile.next =
                new TileMesher.Built(
                        0,
                        CollidingVoxels.NONE,
                        mesh,
                        new TriangleGrid(mesh, tileMetres),
                        null,
                        null,
                        null);
        var _ = tiles.swap(tile);
    }
}
