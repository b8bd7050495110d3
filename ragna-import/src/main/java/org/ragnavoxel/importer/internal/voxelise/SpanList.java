package org.ragnavoxel.importer.internal.voxelise;

import java.util.Arrays;
import org.ragnavoxel.importer.internal.work.HeapBudget;

/**
 * Cuts triangles into the runs of voxels along X that they touch in one layer. That is conservative
 * voxelisation: a surface has no gap, and its voxels hold together by their faces. The work is in
 * proportion to the runs, however long and thin a triangle is.
 */
final class SpanList {
    /** A face this near a plane of the grid lies in it, and goes to the voxels behind it. */
    private static final float SNAP = 0.004f;

    /** Other faces are moved by these, so that a slope of 45 degrees passes through no edge. */
    private static final float[] NUDGE = {0.0031f, 0.0017f, 0.0007f};

    /** The last span of each row, or -1. */
    final int[] heads;

    /** Each span's triangle, its first and its last X, and the row's span before it or -1. */
    int[] spans = {};

    private final HeapBudget budget;
    private final float[] positions;
    private final int[] size;
    private final float[] least;
    private final float[] most;
    private final float[] xs = new float[6];
    private final float[] zs = new float[6];
    private int used;

    // Of the triangle at hand: what is added to the low and to the high end of a range, by axis.
    private final float[] lowBias = new float[3];
    private final float[] highBias = new float[3];

    SpanList(Triangles triangles, int[] size, HeapBudget budget) {
        this.budget = budget;
        positions = triangles.positions;
        this.size = size;
        heads = new int[size[2]];
        least = new float[size[2]];
        most = new float[size[2]];
    }

    void clear() {
        Arrays.fill(heads, -1);
        used = 0;
    }

    /** Changes the room for spans, of which many long slivers in one layer need much. */
    void resize(int length) {
        budget.spend(4L * length, "triangles");
        budget.refund(4L * spans.length);
        spans = Arrays.copyOf(spans, length);
    }

    /** Returns a triangle's lowest layer, and its highest in the upper 16 bits. */
    int layersOf(int triangle) {
        int at = 9 * triangle;
        bias(at);
        return rangeOf(at, 1);
    }

    /** Adds the spans of a triangle in one of its layers. */
    void add(int triangle, int y) {
        int at = 9 * triangle;
        bias(at);
        int layers = rangeOf(at, 1);
        float floor = y == (char) layers ? Float.NEGATIVE_INFINITY : y - NUDGE[1];
        float ceiling = y == layers >>> 16 ? Float.POSITIVE_INFINITY : y + 1 - NUDGE[1];
        int corners = 0;
        for (int edge = 0; edge < 3; edge++) {
            corners =
                    clip(
                            at + 3 * edge,
                            at + (edge == 2 ? 0 : 3 * edge + 3),
                            floor,
                            ceiling,
                            corners);
        }
        float low = Float.POSITIVE_INFINITY;
        float high = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < corners; i++) {
            low = zs[i] < low ? zs[i] : low;
            high = zs[i] > high ? zs[i] : high;
        }
        if (corners == 0) {
            return;
        }
        int rows = range(low, high, 2);
        int firstRow = (char) rows;
        int lastRow = rows >>> 16;
        for (int z = firstRow; z <= lastRow; z++) {
            least[z] = Float.POSITIVE_INFINITY;
            most[z] = Float.NEGATIVE_INFINITY;
        }
        for (int i = 0, before = corners - 1; i < corners; before = i++) {
            trace(
                    zs[i] < zs[before] ? i : before,
                    zs[i] < zs[before] ? before : i,
                    firstRow,
                    lastRow);
        }
        if (used + 4 * (lastRow - firstRow + 1) > spans.length) {
            resize((int) Math.min(used * 3L / 2 + 4L * size[2], Integer.MAX_VALUE - 8));
        }
        for (int z = firstRow; z <= lastRow; z++) {
            if (least[z] <= most[z]) {
                int cells = range(least[z], most[z], 0);
                spans[used] = triangle;
                spans[used + 1] = (char) cells;
                spans[used + 2] = cells >>> 16;
                spans[used + 3] = heads[z];
                heads[z] = used;
                used += 4;
            }
        }
    }

    /** Adds the ends of the part of an edge that lies between two heights. */
    private int clip(int a, int b, float floor, float ceiling, int corners) {
        float from = positions[a + 1];
        float to = positions[b + 1];
        if ((from < floor && to < floor) || (from > ceiling && to > ceiling)) {
            return corners;
        }
        float start =
                from < floor
                        ? (floor - from) / (to - from)
                        : from > ceiling ? (ceiling - from) / (to - from) : 0;
        float end =
                to < floor
                        ? (floor - from) / (to - from)
                        : to > ceiling ? (ceiling - from) / (to - from) : 1;
        float dx = positions[b] - positions[a];
        float dz = positions[b + 2] - positions[a + 2];
        xs[corners] = positions[a] + start * dx;
        zs[corners] = positions[a + 2] + start * dz;
        xs[corners + 1] = positions[a] + end * dx;
        zs[corners + 1] = positions[a + 2] + end * dz;
        return corners + 2;
    }

    /** Widens the rows that an edge passes on its way up Z. */
    private void trace(int from, int to, int firstRow, int lastRow) {
        int z = Math.clamp((int) (zs[from] + NUDGE[2]), firstRow, lastRow);
        int last = Math.clamp((int) (zs[to] + NUDGE[2]), firstRow, lastRow);
        widen(z, xs[from]);
        widen(last, xs[to]);
        for (; z < last; z++) {
            float share = Math.clamp((z + 1 - NUDGE[2] - zs[from]) / (zs[to] - zs[from]), 0, 1);
            float x = xs[from] + share * (xs[to] - xs[from]);
            widen(z, x);
            widen(z + 1, x);
        }
    }

    private void widen(int z, float x) {
        least[z] = x < least[z] ? x : least[z];
        most[z] = x > most[z] ? x : most[z];
    }

    private int rangeOf(int at, int axis) {
        float a = positions[at + axis];
        float b = positions[at + 3 + axis];
        float c = positions[at + 6 + axis];
        return range(Math.min(a, Math.min(b, c)), Math.max(a, Math.max(b, c)), axis);
    }

    private int range(float low, float high, int axis) {
        int first = Math.clamp((int) (low + lowBias[axis]), 0, size[axis] - 1);
        return first | (Math.clamp((int) (high + highBias[axis]), first, size[axis] - 1) << 16);
    }

    /**
     * A face across an axis takes no voxels that it only touches, so a box keeps its exact size.
     */
    private void bias(int at) {
        for (int axis = 0; axis < 3; axis++) {
            lowBias[axis] = highBias[axis] = NUDGE[axis];
        }
        for (int axis = 0; axis < 3; axis++) {
            float a = positions[at + axis];
            if (Math.abs(positions[at + 3 + axis] - a) + Math.abs(positions[at + 6 + axis] - a)
                    < SNAP / 4) {
                int u = (axis + 1) % 3;
                int v = (axis + 2) % 3;
                float facing =
                        (positions[at + 3 + u] - positions[at + u])
                                        * (positions[at + 6 + v] - positions[at + v])
                                - (positions[at + 3 + v] - positions[at + v])
                                        * (positions[at + 6 + u] - positions[at + u]);
                lowBias[axis] = highBias[axis] = facing > 0 ? -SNAP : SNAP;
                lowBias[u] = lowBias[v] = SNAP;
                highBias[u] = highBias[v] = -SNAP;
                return;
            }
        }
    }
}
