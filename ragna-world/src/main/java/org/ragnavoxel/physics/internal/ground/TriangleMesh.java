package org.ragnavoxel.physics.internal.ground;

import java.util.Arrays;
import org.joml.Vector3d;
import org.ragnavoxel.physics.internal.PhysicsMaterials;

/**
 * Triangles that share their points. Nothing changes its arrays.
 *
 * @param points X, Y and Z of each, in metres from a tile's corner
 * @param corners three points for each triangle, anticlockwise as seen from outside
 * @param friction of the materials that they stand for
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by isSameAs.
public record TriangleMesh(float[] points, int[] corners, float friction) {
    static final TriangleMesh NONE = new TriangleMesh(new float[0], new int[0]);

    public TriangleMesh(float[] points, int[] corners) {
        this(points, corners, PhysicsMaterials.USUAL_FRICTION);
    }

    public int count() {
        return corners.length / 3;
    }

    /** Writes the point of one of a triangle's three corners. */
    public Vector3d point(int triangle, int corner, Vector3d out) {
        int at = 3 * corners[3 * triangle + corner];
        return out.set(points[at], points[at + 1], points[at + 2]);
    }

    boolean isSameAs(TriangleMesh other) {
        return Arrays.equals(points, other.points)
                && Arrays.equals(corners, other.corners)
                && friction == other.friction;
    }
}
