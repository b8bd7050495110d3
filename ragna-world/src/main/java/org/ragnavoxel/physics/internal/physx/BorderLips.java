package org.ragnavoxel.physics.internal.physx;

import java.util.Arrays;
import org.joml.Vector3f;

/**
 * PhysX takes an edge with one triangle for a ridge, on which things catch. Yet the ground goes on
 * in the next tile. So each such edge gets a tiny lip that is folded back over its triangle: that
 * makes the edge concave, and the lip faces the ground, where nothing can touch it.
 */
final class BorderLips {
    private static final float WIDTH_METRES = 0.002f;

    /** PhysX takes a fold that is tighter than 2.6 degrees for a ridge again. */
    private static final float HEIGHT_METRES = 0.00015f;

    /** The mesh with its lips. */
    final float[] points;

    final int[] corners;

    BorderLips(float[] meshPoints, int[] meshCorners) {
        // Each point has a list of the corners at it, counted from 1.
        int[] firstAt = new int[meshPoints.length / 3];
        int[] nextAt = new int[meshCorners.length];
        for (int i = 0; i < meshCorners.length; i++) {
            nextAt[i] = firstAt[meshCorners[i]];
            firstAt[meshCorners[i]] = i + 1;
        }
        int[] open = new int[meshCorners.length];
        int count = 0;
        for (int i = 0; i < meshCorners.length; i++) {
            int back = firstAt[meshCorners[next(i)]];
            while (back > 0 && meshCorners[next(back - 1)] != meshCorners[i]) {
                back = nextAt[back - 1];
            }
            if (back == 0) {
                open[count++] = i;
            }
        }
        points = Arrays.copyOf(meshPoints, meshPoints.length + 3 * count);
        corners = Arrays.copyOf(meshCorners, meshCorners.length + 3 * count);
        for (int lip = 0; lip < count; lip++) {
            int from = corners[open[lip]];
            int to = corners[next(open[lip])];
            Vector3f along = point(to).sub(point(from));
            Vector3f up =
                    along.cross(
                            point(corners[next(next(open[lip]))]).sub(point(from)), new Vector3f());
            Vector3f tip = up.normalize().cross(along, new Vector3f()).normalize(WIDTH_METRES);
            tip.fma(HEIGHT_METRES, up).fma(0.5f, along).add(point(from));
            int at = meshPoints.length + 3 * lip;
            points[at] = tip.x;
            points[at + 1] = tip.y;
            points[at + 2] = tip.z;
            System.arraycopy(
                    new int[] {to, from, at / 3}, 0, corners, meshCorners.length + 3 * lip, 3);
        }
    }

    private Vector3f point(int index) {
        return new Vector3f(points[3 * index], points[3 * index + 1], points[3 * index + 2]);
    }

    private static int next(int corner) {
        return corner % 3 == 2 ? corner - 2 : corner + 1;
    }
}
