package org.ragnavoxel.ecs.internal.bulk;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The operations on floats. No vector crosses a method, so none can become an object. */
final class FloatVectors {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private FloatVectors() {}

    static void apply(Operation op, MemorySegment m, int t, int s, int cells, float a, float b) {
        int whole = cells & -LANES;
        switch (op) {
            case ADD -> add(m, t, s, whole);
            case OFFSET -> offset(m, t, whole, a);
            case SCALE -> scale(m, t, whole, a);
            case FMA -> fma(m, t, s, whole, a);
            case FILL -> fill(m, t, whole, a);
            case CLAMP -> clamp(m, t, whole, a, b);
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

    private static void add(MemorySegment m, int t, int s, int cells) {
        for (int i = 0; i < cells; i += LANES) {
            FloatVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER)
                    .add(FloatVector.fromMemorySegment(SPECIES, m, place(s, i), ORDER))
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static void offset(MemorySegment m, int t, int cells, float a) {
        for (int i = 0; i < cells; i += LANES) {
            FloatVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER)
                    .add(a)
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static void scale(MemorySegment m, int t, int cells, float a) {
        for (int i = 0; i < cells; i += LANES) {
            FloatVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER)
                    .mul(a)
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static void fma(MemorySegment m, int t, int s, int cells, float a) {
        FloatVector factor = FloatVector.broadcast(SPECIES, a);
        for (int i = 0; i < cells; i += LANES) {
            FloatVector.fromMemorySegment(SPECIES, m, place(s, i), ORDER)
                    .fma(factor, FloatVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER))
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static void fill(MemorySegment m, int t, int cells, float a) {
        for (int i = 0; i < cells; i += LANES) {
            FloatVector.broadcast(SPECIES, a).intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static void clamp(MemorySegment m, int t, int cells, float a, float b) {
        for (int i = 0; i < cells; i += LANES) {
            FloatVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER)
                    .max(a)
                    .min(b)
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static long place(int column, int cell) {
        return column + (long) cell * Float.BYTES;
    }
}
