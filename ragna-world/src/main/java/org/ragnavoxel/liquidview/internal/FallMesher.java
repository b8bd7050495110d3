package org.ragnavoxel.liquidview.internal;

import org.joml.Vector3d;
import org.ragnavoxel.liquid.internal.Fall;
import org.ragnavoxel.liquid.internal.Side;
import org.ragnavoxel.render.internal.LiquidMesh;

/**
 * Draws liquid in the air as a tube of four sides: a jet along its parabola, and a drop upright.
 */
final class FallMesher {
    private static final int SEGMENTS = 8;

    /** A quad's corners must lie within 16 m of each other. */
    private static final double LONGEST_SEGMENT = 400;

    /** A jet is drawn no further from where the simulation has it land, in voxels. */
    private static final double FURTHEST = 80;

    private final QuadWriter.Corner[] corners = QuadWriter.corners(4);

    void mesh(int id, Fall fall, QuadWriter out) {
        double height = fall.top() - fall.bottom();
        int segments =
                Math.max(
                        fall.towards() == null ? 1 : SEGMENTS,
                        (int) Math.ceil(2 * height / LONGEST_SEGMENT));
        for (int segment = 0; segment < segments; segment++) {
            for (int side = 0; side < 4; side++) {
                double from = (double) segment / segments;
                double to = (segment + 1.0) / segments;
                corner(fall, from, side, corners[0]);
                corner(fall, to, side, corners[1]);
                corner(fall, to, side + 1, corners[2]);
                corner(fall, from, side + 1, corners[3]);
                var normal = corners[2].place.sub(corners[0].place, new Vector3d());
                normal.cross(corners[3].place.sub(corners[1].place, new Vector3d()));
                if (normal.lengthSquared() > 1e-6) {
                    for (QuadWriter.Corner corner : corners) {
                        normal.normalize(corner.normal);
                    }
                    out.add(id | LiquidMesh.FALLING, corners);
                }
            }
        }
    }

    /** Returns where a fall ends, in voxels. */
    static Vector3d landing(Fall fall) {
        Side way = fall.towards();
        double out = way == null ? 0 : reach(fall, fall.top() - fall.thickness() / 2);
        return new Vector3d(
                fall.x() + (way == null ? 0 : way.x * out),
                fall.bottom(),
                fall.z() + (way == null ? 0 : way.z * out));
    }

    /** Places one of the tube's four edges, at a share of its time in the air. */
    private static void corner(Fall fall, double share, int edge, QuadWriter.Corner out) {
        boolean outer = (edge & 2) == 0;
        double across = (((edge + 1) & 2) == 0 ? 0.5 : -0.5) * fall.width();
        Side way = fall.towards();
        if (way == null) {
            double y = fall.top() + (fall.bottom() - fall.top()) * share;
            out.place.set(fall.x() + (outer ? 0.5 : -0.5) * fall.width(), y, fall.z() + across);
            out.foam = Math.min(0.04 * fall.speed(), 0.6);
            return;
        }
        double start = fall.top() - (outer ? 0 : Math.max(fall.thickness(), 0.5));
        double along = reach(fall, start) * share;
        double fallen = (start - fall.bottom() + 1) * share * share;
        out.place.set(
                fall.x() + way.x * along - way.z * across,
                start - fallen,
                fall.z() + way.z * along + way.x * across);
        out.foam = Math.min(0.3 + fallen / 160, 0.8) * Math.min(0.5 + fall.flux() / 100, 1);
    }

    private static double reach(Fall fall, double from) {
        double steps = Math.sqrt(2 * Math.max(from - fall.bottom(), 0) / Fall.GRAVITY);
        return FURTHEST * Math.tanh(Math.max(fall.speed(), 0.2) * steps / FURTHEST);
    }
}
