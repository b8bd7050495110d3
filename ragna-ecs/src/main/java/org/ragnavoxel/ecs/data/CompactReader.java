package org.ragnavoxel.ecs.data;

import org.ragnavoxel.ecs.Entity;

/** Reads what a {@link CompactWriter} wrote. No count may exceed what is left. */
final class CompactReader extends ByteInput {
    final CompactContext context;
    final Conversion nesting;

    /** The flags that are left of the last byte of them, below a bit that marks their end. */
    private int flags = 1;

    CompactReader(byte[] bytes, CompactContext context) {
        this(bytes, context, Conversion.copying(null));
    }

    CompactReader(byte[] bytes, CompactContext context, Conversion nesting) {
        super(bytes);
        this.context = context;
        this.nesting = nesting;
    }

    /** Reads a value that takes all the bytes. */
    Object whole(ValueCodec codec) {
        Object value = codec.unpackValue(this);
        if (left() > 0) {
            throw damaged("bytes are left over");
        }
        return value;
    }

    boolean flag() {
        if (flags == 1) {
            flags = (int) fixed(1) | 1 << Byte.SIZE;
        }
        boolean value = (flags & 1) != 0;
        flags >>= 1;
        return value;
    }

    /** Reads how many items follow, each of at least a flag. */
    int count() {
        int count = (int) upTo(Math.min(Byte.SIZE * (left() + 1L), Integer.MAX_VALUE));
        context.countItems(count);
        return count;
    }

    float single() {
        return flag() ? (float) checked(Float.intBitsToFloat((int) fixed(Float.BYTES))) : 0;
    }

    double real() {
        return flag() ? single() : checked(Double.longBitsToDouble(fixed(Double.BYTES)));
    }

    Entity entity() {
        return flag() ? context.entityOf(halves()) : Entity.NONE;
    }

    private double checked(double real) {
        if (!Double.isFinite(real) && !context.trusted()) {
            throw new EntityDataException("A number is " + real);
        }
        return real;
    }
}
