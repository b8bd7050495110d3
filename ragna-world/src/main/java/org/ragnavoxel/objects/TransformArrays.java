package org.ragnavoxel.objects;

import java.util.List;
import java.util.stream.Stream;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.DoubleColumn;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.ecs.FloatColumn;

/** Keeps transforms in arrays, as their eight values in order, and composes them there. */
final class TransformArrays {
    static final int WIDTH = 8;
    static final TransformArrays LOCAL = new TransformArrays(LocalTransform.class);
    static final TransformArrays WORLD = new TransformArrays(Transform.class);

    private final List<Field<DoubleColumn>> position;
    private final List<Field<FloatColumn>> rest;

    private TransformArrays(Class<?> type) {
        position = Stream.of("x", "y", "z").map(name -> Field.ofDouble(type, name)).toList();
        rest = Stream.of("qx", "qy", "qz", "qw", "scale").map(n -> Field.ofFloat(type, n)).toList();
    }

    static void put(Transform t, double[] to, int at) {
        to[at] = t.x();
        to[at + 1] = t.y();
        to[at + 2] = t.z();
        to[at + 3] = t.qx();
        to[at + 4] = t.qy();
        to[at + 5] = t.qz();
        to[at + 6] = t.qw();
        to[at + 7] = t.scale();
    }

    /** Takes the local transform at {@code c} to world space, given its parent's at {@code p}. */
    static void compose(double[] parent, int p, double[] child, int c) {
        double x = parent[p + 3];
        double y = parent[p + 4];
        double z = parent[p + 5];
        double w = parent[p + 6];
        double scale = parent[p + 7];
        double vx = child[c] * scale;
        double vy = child[c + 1] * scale;
        double vz = child[c + 2] * scale;
        double twice = 2 / (x * x + y * y + z * z + w * w);
        double tx = twice * (y * vz - z * vy);
        double ty = twice * (z * vx - x * vz);
        double tz = twice * (x * vy - y * vx);
        child[c] = parent[p] + (vx + w * tx + y * tz - z * ty);
        child[c + 1] = parent[p + 1] + (vy + w * ty + z * tx - x * tz);
        child[c + 2] = parent[p + 2] + (vz + w * tz + x * ty - y * tx);
        double qx = w * child[c + 3] + x * child[c + 6] + y * child[c + 5] - z * child[c + 4];
        double qy = w * child[c + 4] - x * child[c + 5] + y * child[c + 6] + z * child[c + 3];
        double qz = w * child[c + 5] + x * child[c + 4] - y * child[c + 3] + z * child[c + 6];
        double qw = w * child[c + 6] - x * child[c + 3] - y * child[c + 4] - z * child[c + 5];
        double factor = 1 / Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw);
        child[c + 3] = (float) (qx * factor);
        child[c + 4] = (float) (qy * factor);
        child[c + 5] = (float) (qz * factor);
        child[c + 6] = (float) (qw * factor);
        // A chain of bones that are all shrunk to nothing must not reach a scale of 0.
        child[c + 7] = Math.max((float) (scale * child[c + 7]), Float.MIN_NORMAL);
    }

    void read(ChunkView chunk, int firstRow, int endRow, double[] to, int firstSlot) {
        for (int i = 0; i < position.size(); i++) {
            DoubleColumn column = chunk.column(position.get(i));
            for (int row = firstRow; row < endRow; row++) {
                to[(firstSlot + row - firstRow) * WIDTH + i] = column.get(row);
            }
        }
        for (int i = 0; i < rest.size(); i++) {
            FloatColumn column = chunk.column(rest.get(i));
            for (int row = firstRow; row < endRow; row++) {
                to[(firstSlot + row - firstRow) * WIDTH + 3 + i] = column.get(row);
            }
        }
    }

    void write(ChunkView chunk, double[] from, int firstSlot) {
        int rows = chunk.count();
        for (int i = 0; i < position.size(); i++) {
            DoubleColumn column = chunk.column(position.get(i));
            for (int row = 0; row < rows; row++) {
                column.set(row, from[(firstSlot + row) * WIDTH + i]);
            }
        }
        for (int i = 0; i < rest.size(); i++) {
            FloatColumn column = chunk.column(rest.get(i));
            for (int row = 0; row < rows; row++) {
                column.set(row, (float) from[(firstSlot + row) * WIDTH + 3 + i]);
            }
        }
    }
}
