package org.ragnavoxel.importer.internal.voxelise;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.importer.internal.work.Refusal;

/**
 * The voxels that triangles touch, in a box that just holds them.
 *
 * @param corner where the box's lowest corner lies among the triangles
 * @param size along X, Y and Z
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Shell(Vector3dc corner, int[] size, Layer[] layers) {
    static final int MAX_SIDE = 4096;

    /** The most voxels that are visited, counting one again for each triangle in it. */
    private static final double MAX_VISITS = 1L << 30;

    /** The layers of one job. */
    private static final int BAND = 8;

    /** Uses the triangles up. */
    static Shell of(Triangles triangles, HeapBudget budget, Progress progress) {
        int[] size = new int[3];
        Vector3d corner = centre(triangles, size);
        requireModest(triangles);
        budget.spend(4L * size[1] * size[2] + 4L * triangles.count, "voxels");
        int[] heights = new int[triangles.count];
        Arrays.setAll(heights, new SpanList(triangles, size, budget)::layersOf);
        var layers = new Layer[size[1]];
        var done = new AtomicInteger();
        JobSystem.global()
                .parallelFor(
                        Math.ceilDiv(size[1], BAND),
                        1,
                        band -> {
                            int end = Math.min(BAND * band + BAND, size[1]);
                            int[] near = crossing(heights, BAND * band, end);
                            var spans = new SpanList(triangles, size, budget);
                            var shader = new RowShader(triangles, size[0]);
                            for (int y = BAND * band; y < end; y++) {
                                spans.clear();
                                for (int triangle : near) {
                                    if (crosses(heights[triangle], y, y + 1)) {
                                        spans.add(triangle, y);
                                    }
                                }
                                layers[y] = shader.shade(spans, y);
                                budget.spend(
                                        (long) Layer.BYTES_A_VOXEL * layers[y].xs().length,
                                        "voxels");
                                progress.reach((double) done.incrementAndGet() / size[1]);
                            }
                            spans.resize(0);
                        });
        triangles.release();
        return new Shell(corner, size, layers);
    }

    static int sideOf(double voxels) {
        double side = Math.max(Math.ceil(voxels - 0.004), 1);
        if (!(side <= MAX_SIDE)) {
            throw new Refusal(
                    "at this size it is %.0f voxels long, and the limit is 4,096".formatted(side));
        }
        return (int) side;
    }

    private static int[] crossing(int[] heights, int from, int to) {
        IntStream.Builder near = IntStream.builder();
        for (int triangle = 0; triangle < heights.length; triangle++) {
            if (crosses(heights[triangle], from, to)) {
                near.add(triangle);
            }
        }
        return near.build().toArray();
    }

    private static boolean crosses(int layers, int from, int to) {
        return (char) layers < to && layers >>> 16 >= from;
    }

    /** Moves the triangles to the middle of the box, so that a symmetric mesh stays so. */
    private static Vector3d centre(Triangles triangles, int[] size) {
        var corner = new Vector3d();
        float[] positions = triangles.positions;
        for (int axis = 0; axis < 3; axis++) {
            float low = Float.POSITIVE_INFINITY;
            float high = Float.NEGATIVE_INFINITY;
            for (int i = axis; i < 9 * triangles.count; i += 3) {
                low = Math.min(low, positions[i]);
                high = Math.max(high, positions[i]);
            }
            size[axis] = sideOf(high - low);
            float start = (low + high - size[axis]) / 2;
            corner.setComponent(axis, start);
            for (int i = axis; i < 9 * triangles.count; i += 3) {
                positions[i] -= start;
            }
        }
        return corner;
    }

    private static void requireModest(Triangles triangles) {
        var a = new Vector3d();
        var b = new Vector3d();
        var c = new Vector3d();
        double visits = 0;
        for (int corner = 0; corner < 3 * triangles.count; corner += 3) {
            triangles.position(corner, a);
            triangles.position(corner + 1, b).sub(a);
            triangles.position(corner + 2, c).sub(a);
            visits += sumOf(b) + sumOf(c) + sumOf(b.cross(c)) / 2;
        }
        if (visits > MAX_VISITS) {
            throw new Refusal(
                    "at this size its triangles cover %.0f million voxels, and the limit is 1,073 million"
                            .formatted(visits / 1e6));
        }
    }

    private static double sumOf(Vector3d v) {
        return Math.abs(v.x) + Math.abs(v.y) + Math.abs(v.z);
    }
}
