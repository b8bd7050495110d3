package org.ragnavoxel.ecs.data;

import java.util.Arrays;
import org.ragnavoxel.ecs.Entity;

/** Reads what a {@link CompactWriter} wrote. No count may exceed what is left. */
final class CompactReader {
    final CompactContext context;
    final Conversion nesting;

    private final byte[] bytes;
    private int at;

    /** The flags that are left of the last byte of them, below a bit that marks their end. */
    private int flags = 1;

    CompactReader(byte[] bytes, CompactContext context) {
        this(bytes, context, Conversion.copying(null));
    }

    CompactReader(byte[] bytes, CompactContext context, Conversion nesting) {
        this.bytes = bytes;
        this.context = context;
        this.nesting = nesting;
    }

    /** Reads a value that takes all the bytes. */
    Object whole(ValueCodec codec) {
        Object value = codec.unpackValue(this);
        if (at < bytes.length) {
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

    long number() {
        long number = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            long next = fixed(1);
            number |= (next & 0x7F) << shift;
            if (next < 0x80) {
                return number;
            }
        }
        throw damaged("a number does not end");
    }

    long upTo(long limit) {
        long number = number();
        if (number < 0 || number > limit) {
            throw damaged("a number is out of range");
        }
        return number;
    }

    /** Reads how many items follow, each of at least a flag. */
    int count() {
        int count = (int) upTo(Math.min(Byte.SIZE * (bytes.length - at + 1L), Integer.MAX_VALUE));
        context.countItems(count);
        return count;
    }

    long signed() {
        long zigzag = number();
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    float single() {
        return flag() ? (float) checked(Float.intBitsToFloat((int) fixed(Float.BYTES))) : 0;
    }

    double real() {
        return flag() ? single() : checked(Double.longBitsToDouble(fixed(Double.BYTES)));
    }

    String text() {
        char[] units = new char[(int) upTo(bytes.length - at)];
        for (int i = 0; i < units.length; i++) {
            units[i] = (char) upTo(Character.MAX_VALUE);
        }
        return new String(units);
    }

    byte[] blob() {
        int length = (int) upTo(Integer.MAX_VALUE);
        need(length);
        at += length;
        return Arrays.copyOfRange(bytes, at - length, at);
    }

    Entity entity() {
        return flag()
                ? context.entityOf(upTo(0xFFFFFFFFL) | upTo(0xFFFFFFFFL) << Integer.SIZE)
                : Entity.NONE;
    }

    long fixed(int count) {
        need(count);
        long value = 0;
        for (int i = 0; i < count; i++) {
            value |= (bytes[at++] & 0xFFL) << (Byte.SIZE * i);
        }
        return value;
    }

    static EntityDataException damaged(String how) {
        return new EntityDataException("The bytes are damaged: " + how);
    }

    private double checked(double real) {
        if (!Double.isFinite(real) && !context.trusted()) {
            throw new EntityDataException("A number is " + real);
        }
        return real;
    }

    private void need(int count) {
        if (bytes.length - at < count) {
            throw damaged("they end too soon");
        }
    }
}
