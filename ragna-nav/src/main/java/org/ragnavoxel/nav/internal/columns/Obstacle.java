package org.ragnavoxel.nav.internal.columns;

import static org.ragnavoxel.nav.internal.columns.Patch.CELL_METRES;

import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.voxel.internal.storage.Box;

/** A collider that stands still, and counts as a part of the terrain. Any thread may use it. */
public final class Obstacle {
    /** A face that lies on the border of a column or a voxel does not reach past it. */
    private static final double TOUCH_METRES = 0.002;

    private final Box bounds;

    /** The X, Z, bottom and top of each span. */
    private final Lazy<int[]> spans;

    public Obstacle(Collider collider, Transform place, Box bounds) {
        this.bounds = bounds;
        spans =
                new Lazy<>(
                        () -> {
                            IntStream.Builder out = IntStream.builder();
                            collider.forEachBox(
                                    place,
                                    (centre, half, turn) -> rasterise(centre, half, turn, out));
                            return out.build().toArray();
                        });
    }

    public Box bounds() {
        return bounds;
    }

    void addTo(Columns.Builder out, int minX, int minZ) {
        int[] all = spans.get();
        for (int at = 0; at < all.length; at += 4) {
            int x = all[at] - minX;
            int z = all[at + 1] - minZ;
            if (x >= 0 && z >= 0 && x < Patch.EDGE && z < Patch.EDGE) {
                out.add(z * Patch.EDGE + x, all[at + 2], all[at + 3]);
            }
        }
    }

    /** Cuts the axis of each column with the box, which is grown by the width of a column. */
    private static void rasterise(
            Vector3dc centre, Vector3dc half, Quaterniondc rotation, IntStream.Builder out) {
        var axes = new Matrix3d().rotation(rotation);
        Vector3d reach = new Vector3d(half);
        reach.set(
                        Math.abs(axes.m00) * half.x()
                                + Math.abs(axes.m10) * half.y()
                                + Math.abs(axes.m20) * half.z(),
                        Math.abs(axes.m01) * half.x()
                                + Math.abs(axes.m11) * half.y()
                                + Math.abs(axes.m21) * half.z(),
                        Math.abs(axes.m02) * half.x()
                                + Math.abs(axes.m12) * half.y()
                                + Math.abs(axes.m22) * half.z())
                .sub(TOUCH_METRES, TOUCH_METRES, TOUCH_METRES);
        for (int z = column(centre.z() - reach.z); z <= column(centre.z() + reach.z); z++) {
            for (int x = column(centre.x() - reach.x); x <= column(centre.x() + reach.x); x++) {
                double dx = (x + 0.5) * CELL_METRES - centre.x();
                double dz = (z + 0.5) * CELL_METRES - centre.z();
                double low = -reach.y;
                double high = reach.y;
                for (int axis = 0; axis < 3; axis++) {
                    double alongX = axes.get(axis, 0);
                    double alongZ = axes.get(axis, 2);
                    double up = axes.get(axis, 1);
                    up = Math.abs(up) < 1e-9 ? 1e-9 : up;
                    double grown =
                            half.get(axis)
                                    + (Math.abs(alongX) + Math.abs(alongZ)) * CELL_METRES / 2;
                    double offset = alongX * dx + alongZ * dz;
                    double one = (-grown - offset) / up;
                    double other = (grown - offset) / up;
                    low = Math.max(low, Math.min(one, other));
                    high = Math.min(high, Math.max(one, other));
                }
                if (low <= high) {
                    out.add(x).add(z).add(Voxels.voxel(centre.y() + low));
                    out.add(Voxels.voxel(centre.y() + high) + 1);
                }
            }
        }
    }

    private static int column(double metres) {
        return (int) Math.floor(metres / CELL_METRES);
    }
}
