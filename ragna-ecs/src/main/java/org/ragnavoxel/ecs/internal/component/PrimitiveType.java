package org.ragnavoxel.ecs.internal.component;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.Locale;

/** The type of a column. */
public enum PrimitiveType {
    BOOLEAN(boolean.class, 1),
    BYTE(byte.class, 1),
    SHORT(short.class, 2),
    CHAR(char.class, 2),
    INT(int.class, 4),
    FLOAT(float.class, 4),
    LONG(long.class, 8),
    DOUBLE(double.class, 8);

    /** Every column starts on a cache line. */
    public static final int ALIGNMENT = 64;

    public final Class<?> type;
    public final int bytes;

    PrimitiveType(Class<?> type, int bytes) {
        this.type = type;
        this.bytes = bytes;
    }

    static PrimitiveType of(Class<?> type) {
        return valueOf(type.getName().toUpperCase(Locale.ROOT));
    }

    /** The distance from a column to the next one. */
    public static int columnBytes(int capacity, int bytes) {
        return (capacity * bytes + ALIGNMENT - 1) & -ALIGNMENT;
    }

    /** Booleans are held as bytes, since no segment can wrap a boolean array. */
    public Class<?> arrayType() {
        return this == BOOLEAN ? byte[].class : type.arrayType();
    }

    public Object newArray(int length) {
        return Array.newInstance(arrayType().componentType(), length);
    }

    public MemorySegment wrap(Object array) {
        return switch (this) {
            case BOOLEAN, BYTE -> MemorySegment.ofArray((byte[]) array);
            case SHORT -> MemorySegment.ofArray((short[]) array);
            case CHAR -> MemorySegment.ofArray((char[]) array);
            case INT -> MemorySegment.ofArray((int[]) array);
            case FLOAT -> MemorySegment.ofArray((float[]) array);
            case LONG -> MemorySegment.ofArray((long[]) array);
            case DOUBLE -> MemorySegment.ofArray((double[]) array);
        };
    }
}
