package org.ragnavoxel.ecs.data;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.ecs.Entity;

/**
 * Writes one value of a {@link CompactCodec}. Flags share bytes: the first of each eight takes the
 * next byte, and the others fill it from the lowest bit up.
 */
final class CompactWriter extends ByteOutput {
    final CompactContext context;
    final Conversion nesting = Conversion.copying(null);

    /** What has been written as a key. */
    final List<SharedValue> apart = new ArrayList<>(0);

    /** Whether this is the inside of a shared value, of which the context hears nothing. */
    boolean inner;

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

    void count(int items) {
        context.countItems(items);
        number(items);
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

    void entity(Entity entity) {
        long id = entity.equals(Entity.NONE) ? CompactContext.NO_ENTITY : context.idOf(entity);
        if (flag(id != CompactContext.NO_ENTITY)) {
            halves(id);
        }
    }

    void key(SharedValue value) {
        fixed(value.key(), Long.BYTES);
        apart.add(value);
        if (!inner) {
            context.keepApart(value);
        }
    }
}
