package org.ragnavoxel.ecs.internal.bulk;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.ragnavoxel.core.internal.memory.Unchecked;

/** The operations on floats. No vector crosses a method, so none can become an object. */
final class FloatVectors {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private FloatVectors() {}

    static void apply(
            Operation op, MemorySegment chunk, long t, long s, int cells, float a, float b) {
        MemorySegment m = Unchecked.segment(chunk);
        int whole = cells & -LANES;
        switch (op) {
            case ADD -> add(chunk, t, s, whole);
            case OFFSET -> offset(chunk, t, whole, a);
            case SCALE -> scale(chunk, t, whole, a);
            case FMA -> fma(chunk, t, s, whole, a);
            case FILL -> fill(chunk, t, whole, a);
            case CLAMP -> clamp(chunk, t, whole, a, b);
        }
        for (int i = whole; i < cells; i++) {
            float target = m.get(JAVA_FLOAT_UNALIGNED, place(t, i));
            float source = m.get(JAVA_FLOAT_UNALIGNED, place(s, i));
            m.set(JAVA_FLOAT_UNALIGNED, place(t, i), one(op, target, source, a, b));
        }
    }

    private static float one(Operation op, float t, float s, float a, float b) {
        return switch (op) {
            case ADD -> t + s;
            case OFFSET -> t + a;
            case SCALE -> t * a;
            case FMA -> Math.fma(s, a, t);
            case FILL -> a;
            case CLAMP -> Math.min(Math.max(t, a), b);
        };
    }

    private static void add(MemorySegment chunk, long t, long s, int cells) {
        MemorySegment m = Unchecked.segment(chunk);
        for (int i = 0; i < cells; i += LANES) {
            FloatVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER)
                    .add(FloatVector.fromMemorySegment(SPECIES, m, place(s, i), ORDER))
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static void offset(MemorySegment chunk, long t, int cells, float a) {
        MemorySegment m = Unchecked.segment(chunk);
        for (int i = 0; i < cells; i += LANES) {
            FloatVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER)
                    .add(a)
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static void scale(MemorySegment chunk, long t, int cells, float a) {
        MemorySegment m = Unchecked.segment(chunk);
        for (int i = 0; i < cells; i += LANES) {
            FloatVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER)
                    .mul(a)
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static void fma(MemorySegment chunk, long t, long s, int cells, float a) {
        MemorySegment m = Unchecked.segment(chunk);
        FloatVector factor = FloatVector.broadcast(SPECIES, a);
        for (int i = 0; i < cells; i += LANES) {
            FloatVector.fromMemorySegment(SPECIES, m, place(s, i), ORDER)
                    .fma(factor, FloatVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER))
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static void fill(MemorySegment chunk, long t, int cells, float a) {
        MemorySegment m = Unchecked.segment(chunk);
        for (int i = 0; i < cells; i += LANES) {
            FloatVector.broadcast(SPECIES, a).intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    /** Compares and blends, which takes a third of the instructions of Java's min and max. */
    private static void clamp(MemorySegment chunk, long t, int cells, float a, float b) {
        MemorySegment m = Unchecked.segment(chunk);
        // Comparisons take -0.0 for 0.0, and min and max do not.
        float low = Float.compare(a, 0) == 0 ? Float.MIN_VALUE : a;
        float high = Float.compare(b, -0.0f) == 0 ? -Float.MIN_VALUE : b;
        for (int i = 0; i < cells; i += LANES) {
            FloatVector cell = FloatVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER);
            FloatVector raised = cell.blend(a, cell.compare(VectorOperators.LT, low));
            raised.blend(b, raised.compare(VectorOperators.GT, high))
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static long place(long column, int cell) {
        return column + (long) cell * Float.BYTES;
    }
}
