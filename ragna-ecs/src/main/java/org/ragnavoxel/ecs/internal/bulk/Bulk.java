package org.ragnavoxel.ecs.internal.bulk;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.simd.VectorModule;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;
import org.ragnavoxel.ecs.internal.run.Visit;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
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
        ArchetypeChunk chunk = visit.chunk();
        Slot to = visit.slot(chunk, target.owner);
        Slot from = visit.slot(chunk, source.owner);
        visit.markWritten(chunk, to);
        if (VECTOR == null || visit.hasMirrors()) {
            onMirrors(visit, op, target, to, source, from, a, b);
            return;
        }
        int rows = visit.rows();
        int bytes = target.primitive.bytes;
        int stride = PrimitiveType.columnBytes(to.capacity, bytes);
        if (rows * bytes == stride && target.consecutive && source.consecutive) {
            // In a full chunk, neighbouring columns are one long run.
            int[] offsets = chunk.archetype.columnOffsets;
            long t = chunk.base + offsets[to.first + target.first];
            long s = chunk.base + offsets[from.first + source.first];
            run(VECTOR, op, target.primitive, chunk.memory, t, s, rows * target.count, a, b);
            return;
        }
        for (int i = 0; i < target.count; i++) {
            long t = chunk.base + visit.offsetOf(to.first + target.fields[i]);
            long s = chunk.base + visit.offsetOf(from.first + source.fields[i]);
            run(VECTOR, op, target.primitive, chunk.memory, t, s, rows, a, b);
        }
    }

    public static void copy(Visit visit, Selection target, Selection source) {
        checkPair(target, source);
        ArchetypeChunk chunk = visit.chunk();
        Slot to = visit.slot(chunk, target.owner);
        Slot from = visit.slot(chunk, source.owner);
        visit.markWritten(chunk, to);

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

    private static void onMirrors(
            Visit visit,
            Operation op,
            Selection target,
            Slot to,
            Selection source,
            Slot from,
            double a,
            double b) {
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

    private static void run(
            NativeKernels kernels,
            Operation op,
            PrimitiveType type,
            MemorySegment memory,
            long t,
            long s,
            int cells,
            double a,
            double b) {
        if (type == PrimitiveType.FLOAT) {
            kernels.floats(op, memory, t, s, cells, (float) a, (float) b);
        } else {
            kernels.doubles(op, memory, t, s, cells, a, b);
        }
    }

    private static void checkPair(Selection target, Selection source) {
        if (target.count != source.count || target.primitive != source.primitive) {
            throw new IllegalArgumentException(
                    target + " and " + source + " must have as many fields, of one type");
        }
    }
}
