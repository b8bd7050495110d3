package org.ragnavoxel.ecs.internal.bulk;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.ragnavoxel.core.internal.memory.Unchecked;

/** The operations on doubles. No vector crosses a method, so none can become an object. */
final class DoubleVectors {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private DoubleVectors() {}

    static void apply(
            Operation op, MemorySegment chunk, long t, long s, int cells, double a, double b) {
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
            double target = m.get(JAVA_DOUBLE_UNALIGNED, place(t, i));
            double source = m.get(JAVA_DOUBLE_UNALIGNED, place(s, i));
            m.set(JAVA_DOUBLE_UNALIGNED, place(t, i), one(op, target, source, a, b));
        }
    }

    private static double one(Operation op, double t, double s, double a, double b) {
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
            DoubleVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER)
                    .add(DoubleVector.fromMemorySegment(SPECIES, m, place(s, i), ORDER))
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static void offset(MemorySegment chunk, long t, int cells, double a) {
        MemorySegment m = Unchecked.segment(chunk);
        for (int i = 0; i < cells; i += LANES) {
            DoubleVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER)
                    .add(a)
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static void scale(MemorySegment chunk, long t, int cells, double a) {
        MemorySegment m = Unchecked.segment(chunk);
        for (int i = 0; i < cells; i += LANES) {
            DoubleVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER)
                    .mul(a)
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static void fma(MemorySegment chunk, long t, long s, int cells, double a) {
        MemorySegment m = Unchecked.segment(chunk);
        DoubleVector factor = DoubleVector.broadcast(SPECIES, a);
        for (int i = 0; i < cells; i += LANES) {
            DoubleVector.fromMemorySegment(SPECIES, m, place(s, i), ORDER)
                    .fma(factor, DoubleVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER))
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static void fill(MemorySegment chunk, long t, int cells, double a) {
        MemorySegment m = Unchecked.segment(chunk);
        for (int i = 0; i < cells; i += LANES) {
            DoubleVector.broadcast(SPECIES, a).intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    /** Compares and blends, which takes a third of the instructions of Java's min and max. */
    private static void clamp(MemorySegment chunk, long t, int cells, double a, double b) {
        MemorySegment m = Unchecked.segment(chunk);
        // Comparisons take -0.0 for 0.0, and min and max do not.
        double low = Double.compare(a, 0) == 0 ? Double.MIN_VALUE : a;
        double high = Double.compare(b, -0.0) == 0 ? -Double.MIN_VALUE : b;
        for (int i = 0; i < cells; i += LANES) {
            DoubleVector cell = DoubleVector.fromMemorySegment(SPECIES, m, place(t, i), ORDER);
            DoubleVector raised = cell.blend(a, cell.compare(VectorOperators.LT, low));
            raised.blend(b, raised.compare(VectorOperators.GT, high))
                    .intoMemorySegment(m, place(t, i), ORDER);
        }
    }

    private static long place(long column, int cell) {
        return column + (long) cell * Double.BYTES;
    }
}
