package org.ragnavoxel.ecs.internal.component;

import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;

/**
 * Gathers and scatters one split component. Its columns follow each other from {@code offset} in
 * the order of its fields, each {@link PrimitiveType#columnBytes} long.
 */
public abstract class Codec {
    /** The descriptor of {@link #write}, for generated code. */
    public static final MethodTypeDesc WRITE =
            HiddenClass.describe(
                    void.class,
                    MemorySegment.class,
                    long.class,
                    int.class,
                    int.class,
                    Object.class);

    protected Codec() {}

    public abstract Object read(MemorySegment memory, long offset, int capacity, int row);

    public abstract void write(
            MemorySegment memory, long offset, int capacity, int row, Object value);

    public abstract Object copy(Object value);
}
