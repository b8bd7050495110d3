package org.ragnavoxel.physics.internal.liquid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.liquid.Displacement.Compartment;

/** A shape as a dense grid of cubes, in which its hollows are found. */
final class HullGrid {
    private static final int MOST_COMPARTMENTS = 32;

    /** A hollow that is smaller than this share of the solid volume does not count. */
    private static final double LEAST_SHARE = 0.1;

    private final Vector3dc corner;
    private final double cell;
    private final int[] size = new int[3];
    private final int[] stride = new int[3];
    private float[] solid;

    /** For each cell, one more than the index of its compartment, or 0. */
    private byte[] labels = {};

    private final BitSet walls = new BitSet();

    /** Null until hollows have been found. */
    @Nullable HollowColumns columns;

    HullGrid(Vector3dc corner, Vector3dc metres, double cell) {
        this.corner = corner;
        this.cell = cell;
        int count = 1;
        for (int axis = 0; axis < 3; axis++) {
            size[axis] = Math.max(1, (int) Math.ceil(metres.get(axis) / cell - 1e-6));
            stride[axis] = count;
            count *= size[axis];
        }
        solid = new float[count];
    }

    void add(Vector3dc middle, double volume, boolean watertight) {
        int index = 0;
        for (int axis = 0; axis < 3; axis++) {
            int along = (int) ((middle.get(axis) - corner.get(axis)) / cell);
            index += stride[axis] * Math.clamp(along, 0, size[axis] - 1);
        }
        solid[index] += (float) volume;
        if (watertight) {
            walls.set(index);
        }
    }

    /** Returns the area of its shadow along each axis. */
    Vector3d shadows() {
        var areas = new Vector3d();
        for (int axis = 0; axis < 3; axis++) {
            var lines = new BitSet();
            for (int index = 0; index < solid.length; index++) {
                if (solid[index] > 0) {
                    lines.set(index - stride[axis] * along(index, axis));
                }
            }
            areas.setComponent(axis, lines.cardinality() * cell * cell);
        }
        return areas;
    }

    /**
     * Finds its hollows, the largest first, each as parcels of a grid with some edge. After this it
     * can only say which of them a point is in.
     */
    List<Compartment> compartments(double solidVolume, int edge) {
        // The second pass takes in the air that looks out through a hole.
        BitSet hollow = enclosedBy(enclosedBy(walls));
        hollow.andNot(walls);
        var seen = new BitSet();
        int[] members = new int[hollow.cardinality()];
        @SuppressWarnings("ArrayRecordComponent") // It is never compared.
        record Found(Compartment compartment, int[] cells) {}
        List<Found> found = new ArrayList<>();
        for (int first = hollow.nextSetBit(0); first >= 0; first = hollow.nextSetBit(first + 1)) {
            int count = seen.get(first) ? 0 : flood(first, hollow, seen, members);
            if (count * cell * cell * cell > LEAST_SHARE * solidVolume) {
                found.add(
                        new Found(
                                gather(members, count, hollow, seen, edge),
                                Arrays.copyOf(members, count)));
            }
        }
        found.sort(Comparator.comparingDouble(each -> -each.compartment.volume()));
        labels = new byte[found.isEmpty() ? 0 : solid.length];
        solid = new float[0];
        List<Compartment> kept = new ArrayList<>();
        var air =
                new HollowColumns(
                        corner,
                        cell,
                        size[0],
                        size[2],
                        new int[found.isEmpty() ? 0 : size[0] * size[2]]);
        columns = found.isEmpty() ? null : air;
        for (Found each : found.subList(0, Math.min(found.size(), MOST_COMPARTMENTS))) {
            kept.add(each.compartment);
            for (int index : each.cells) {
                labels[index] = (byte) kept.size();
                air.add(along(index, 0), along(index, 1), along(index, 2), kept.size() - 1);
                // What lies on a thin floor is in the floor's cells.
                for (int face = 0; face < 6; face++) {
                    int next = neighbour(index, face);
                    if (next >= 0 && walls.get(next)) {
                        labels[next] = labels[index];
                    }
                }
            }
        }
        return List.copyOf(kept);
    }

    /** Returns the index of the hollow around a point, or −1. */
    int compartmentAt(Vector3dc point) {
        int index = 0;
        for (int axis = 0; axis < 3; axis++) {
            double along = (point.get(axis) - corner.get(axis)) / cell;
            if (along < 0 || along >= size[axis] || labels.length == 0) {
                return -1;
            }
            index += stride[axis] * (int) along;
        }
        return labels[index] - 1;
    }

    /** Returns some cells, with those that lie between two of them along at least two axes. */
    private BitSet enclosedBy(BitSet cells) {
        var once = new BitSet();
        var twice = new BitSet();
        for (int axis = 0; axis < 3; axis++) {
            int step = stride[axis];
            for (int slab = 0; slab < solid.length; slab += step * size[axis]) {
                for (int start = slab; start < slab + step; start++) {
                    int low = start;
                    int high = start + step * (size[axis] - 1);
                    while (low <= high && !cells.get(low)) {
                        low += step;
                    }
                    while (high > low && !cells.get(high)) {
                        high -= step;
                    }
                    for (int index = low; index <= high; index += step) {
                        (once.get(index) ? twice : once).set(index);
                    }
                }
            }
        }
        return twice;
    }

    /** Lists the hollow cells that are joined to one, and returns how many they are. */
    private int flood(int first, BitSet hollow, BitSet seen, int[] members) {
        int count = 0;
        members[count++] = first;
        seen.set(first);
        for (int done = 0; done < count; done++) {
            for (int face = 0; face < 6; face++) {
                int next = neighbour(members[done], face);
                if (next >= 0 && hollow.get(next) && !seen.get(next)) {
                    seen.set(next);
                    members[count++] = next;
                }
            }
        }
        return count;
    }

    private Compartment gather(int[] members, int count, BitSet hollow, BitSet seen, int edge) {
        var min = new Vector3d(Double.POSITIVE_INFINITY);
        var max = new Vector3d(Double.NEGATIVE_INFINITY);
        var middle = new Vector3d();
        for (int i = 0; i < count; i++) {
            min.min(middleOf(members[i], middle));
            max.max(middle);
        }
        var cube = new Vector3d(cell);
        min.fma(-0.5, cube);
        max.fma(0.5, cube).sub(min);
        var air = new Parcels(min, max, edge);
        var openings = new Parcels(min, max, edge);
        double volume = cell * cell * cell;
        for (int i = 0; i < count; i++) {
            air.add(middleOf(members[i], middle), cube, Math.max(0, volume - solid[members[i]]));
            for (int face = 0; face < 6; face++) {
                int next = neighbour(members[i], face);
                if (next < 0 || !(walls.get(next) || hollow.get(next))) {
                    int axis = face >> 1;
                    middleOf(members[i], middle);
                    middle.setComponent(axis, middle.get(axis) + ((face & 1) - 0.5) * cell);
                    openings.add(middle, new Vector3d(cube).setComponent(axis, 0), cell * cell);
                } else if (walls.get(next) && !seen.get(next)) {
                    // A wall that is thinner than a cell has half of the cell's air on each side.
                    seen.set(next);
                    air.add(middleOf(next, middle), cube, Math.max(0, volume - solid[next]) / 2);
                }
            }
        }
        List<Parcels.Parcel> parcels = air.toList();
        return new Compartment(
                parcels,
                openings.toList(),
                parcels.stream().mapToDouble(Parcels.Parcel::amount).sum());
    }

    /** Returns −1 past the edge. A face is twice its axis, and one more on the upper side. */
    private int neighbour(int index, int face) {
        int axis = face >> 1;
        int way = 2 * (face & 1) - 1;
        int along = along(index, axis) + way;
        return along < 0 || along >= size[axis] ? -1 : index + way * stride[axis];
    }

    private int along(int index, int axis) {
        return index / stride[axis] % size[axis];
    }

    private Vector3d middleOf(int index, Vector3d out) {
        return out.set(along(index, 0), along(index, 1), along(index, 2))
                .add(0.5, 0.5, 0.5)
                .mul(cell)
                .add(corner);
    }
}
