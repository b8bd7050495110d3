package org.ragnavoxel.ecs.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ragnavoxel.ecs.Entity;

/**
 * Writes one value of a {@link CompactCodec}. Flags share bytes: the first of each eight takes the
 * next byte, and the others fill it from the lowest bit up.
 */
final class CompactWriter {
    final CompactContext context;
    final Conversion nesting = Conversion.copying(null);

    /** What has been written as a key. */
    final List<SharedValue> apart = new ArrayList<>(0);

    /** Whether this is the inside of a shared value, of which the context hears nothing. */
    boolean inner;

    private byte[] bytes = new byte[32];
    private int size;
    private int flagsAt;
    private int flags;

    CompactWriter(CompactContext context) {
        this.context = context;
    }

    /** Returns the flag. */
    boolean flag(boolean value) {
        if (flags % Byte.SIZE == 0) {
            flagsAt = size;
            fixed(0, 1);
        }
        bytes[flagsAt] |= (byte) (value ? 1 << (flags % Byte.SIZE) : 0);
        flags++;
        return value;
    }

    void number(long unsigned) {
        long rest = unsigned;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            fixed(rest | 0x80, 1);
        }
        fixed(rest, 1);
    }

    void count(int items) {
        context.countItems(items);
        number(items);
    }

    void signed(long whole) {
        number(whole << 1 ^ whole >> 63);
    }

    void single(float real) {
        int bits = Float.floatToIntBits(real);
        if (flag(bits != 0)) {
            fixed(bits, Float.BYTES);
        }
    }

    void real(double real) {
        if (flag((float) real == real)) {
            single((float) real);
        } else {
            fixed(Double.doubleToLongBits(real), Double.BYTES);
        }
    }

    /** Writes UTF-16 units, since UTF-8 would lose half of a surrogate pair. */
    void text(String text) {
        number(text.length());
        for (int i = 0; i < text.length(); i++) {
            number(text.charAt(i));
        }
    }

    void blob(byte[] blob) {
        number(blob.length);
        room(blob.length);
        System.arraycopy(blob, 0, bytes, size, blob.length);
        size += blob.length;
    }

    void entity(Entity entity) {
        long id = entity.equals(Entity.NONE) ? CompactContext.NO_ENTITY : context.idOf(entity);
        if (flag(id != CompactContext.NO_ENTITY)) {
            number(id & 0xFFFFFFFFL);
            number(id >>> Integer.SIZE);
        }
    }

    void key(SharedValue value) {
        fixed(value.key(), Long.BYTES);
        apart.add(value);
        if (!inner) {
            context.keepApart(value);
        }
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    private void fixed(long value, int count) {
        room(count);
        for (int i = 0; i < count; i++) {
            bytes[size++] = (byte) (value >> (Byte.SIZE * i));
        }
    }

    private void room(int count) {
        if (bytes.length - size < count) {
            bytes = Arrays.copyOf(bytes, Math.addExact(Math.multiplyExact(2, size), count));
        }
    }
}
