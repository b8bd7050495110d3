package org.ragnavoxel.ecs.internal.bulk;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.simd.VectorModule;
import org.ragnavoxel.ecs.internal.component.Primitive;
import org.ragnavoxel.ecs.internal.run.Visit;
import org.ragnavoxel.ecs.internal.storage.Archetype;
import org.ragnavoxel.ecs.internal.storage.Chunk;
import org.ragnavoxel.ecs.internal.storage.Slot;

/** Whole-column operations on the chunk of a visit. */
public final class Bulk {
    private static final @Nullable NativeKernels VECTOR =
            VectorModule.load(MethodHandles.lookup(), "VectorKernels", NativeKernels.class);

    private Bulk() {}

    static boolean usesVectors() {
        return VECTOR != null;
    }

    /** An operation without a source is given its target as the source. */
    public static void apply(
            Visit visit, Operation op, Selection target, Selection source, double a, double b) {
        checkPair(target, source);
        Slot to = visit.slot(target.owner);
        Slot from = visit.slot(source.owner);
        visit.markWritten(to);
        if (VECTOR != null && !visit.hasMirrors()) {
            inPlace(VECTOR, visit, op, target, to, source, from, a, b);
            return;
        }
        for (int i = 0; i < target.fields.length; i++) {
            Object t = visit.mirror(to, target.fields[i], true);
            Object s = visit.mirror(from, source.fields[i], true);
            if (t instanceof float[] floats) {
                ArrayKernels.floats(op, floats, (float[]) s, visit.rows(), (float) a, (float) b);
            } else {
                ArrayKernels.doubles(op, (double[]) t, (double[]) s, visit.rows(), a, b);
            }
        }
    }

    public static void copy(Visit visit, Selection target, Selection source) {
        checkPair(target, source);
        Slot to = visit.slot(target.owner);
        Slot from = visit.slot(source.owner);
        visit.markWritten(to);
        Chunk chunk = visit.chunk();

        visit.storeAll();
        for (int i = 0; i < target.fields.length; i++) {
            MemorySegment.copy(
                    chunk.memory,
                    visit.offsetOf(from.first + source.fields[i]),
                    chunk.memory,
                    visit.offsetOf(to.first + target.fields[i]),
                    (long) visit.rows() * target.primitive.bytes);
        }
        visit.loadAll();
    }

    private static void inPlace(
            NativeKernels kernels,
            Visit visit,
            Operation op,
            Selection target,
            Slot to,
            Selection source,
            Slot from,
            double a,
            double b) {
        Chunk chunk = visit.chunk();
        Archetype archetype = chunk.archetype;
        int runs = target.fields.length;
        int cells = visit.rows();
        // In a full chunk, neighbouring columns are one long run.
        if (target.consecutive
                && source.consecutive
                && cells * target.primitive.bytes
                        == Primitive.columnBytes(archetype.capacity, target.primitive.bytes)) {
            cells *= runs;
            runs = 1;
        }
        for (int i = 0; i < runs; i++) {
            int t = visit.offsetOf(to.first + target.fields[i]);
            int s = visit.offsetOf(from.first + source.fields[i]);
            if (target.primitive == Primitive.FLOAT) {
                kernels.floats(op, chunk.memory, t, s, cells, (float) a, (float) b);
            } else {
                kernels.doubles(op, chunk.memory, t, s, cells, a, b);
            }
        }
    }

    private static void checkPair(Selection target, Selection source) {
        if (target.fields.length != source.fields.length || target.primitive != source.primitive) {
            throw new IllegalArgumentException(
                    target + " and " + source + " must have as many fields, of one type");
        }
    }
}
