package org.ragnavoxel.physics.internal.liquid;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Gathers many small boxes into a few {@link Parcel}s, one for each cell of a coarse grid. */
final class Parcels {
    /**
     * A box that stands for what it has gathered, with the same middle and the same spread.
     *
     * @param amount a volume, or an area
     */
    record Parcel(Vector3dc middle, Vector3dc half, double amount) {}

    /** The amount, and three first and three second moments. */
    private static final int SUMS = 7;

    private final Vector3dc corner;
    private final Vector3dc size;
    private final int edge;
    private final double[] sums;

    /** Divides a box into {@code edge} parts along each axis. */
    Parcels(Vector3dc corner, Vector3dc size, int edge) {
        this.corner = corner;
        this.size = size;
        this.edge = edge;
        sums = new double[SUMS * edge * edge * edge];
    }

    void add(Vector3dc middle, Vector3dc extent, double amount) {
        int cell = 0;
        for (int axis = 0; axis < 3; axis++) {
            double share = (middle.get(axis) - corner.get(axis)) / size.get(axis);
            cell = cell * edge + Math.clamp((int) (share * edge), 0, edge - 1);
        }
        sums[SUMS * cell] += amount;
        for (int axis = 0; axis < 3; axis++) {
            double at = middle.get(axis) - corner.get(axis);
            double own = extent.get(axis);
            sums[SUMS * cell + 1 + axis] += amount * at;
            sums[SUMS * cell + 4 + axis] += amount * (at * at + own * own / 12);
        }
    }

    List<Parcel> toList() {
        List<Parcel> parcels = new ArrayList<>();
        for (int at = 0; at < sums.length; at += SUMS) {
            double amount = sums[at];
            if (amount > 0) {
                var middle = new Vector3d(sums[at + 1], sums[at + 2], sums[at + 3]).div(amount);
                var half = new Vector3d(sums[at + 4], sums[at + 5], sums[at + 6]).div(amount);
                half.sub(middle.mul(middle, new Vector3d())).max(new Vector3d(1e-9)).mul(3);
                half.set(Math.sqrt(half.x), Math.sqrt(half.y), Math.sqrt(half.z));
                parcels.add(new Parcel(middle.add(corner), half, amount));
            }
        }
        return List.copyOf(parcels);
    }
}
