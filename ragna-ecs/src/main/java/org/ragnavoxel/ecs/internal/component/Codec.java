package org.ragnavoxel.ecs.internal.component;

import java.lang.foreign.MemorySegment;

/**
 * Gathers and scatters one split component. Its columns follow each other from {@code offset} in
 * the order of its fields, each {@link PrimitiveType#columnBytes} long.
 */
public abstract class Codec {
    protected Codec() {}

    public abstract Object read(MemorySegment memory, long offset, int capacity, int row);

    /** Writes to a chunk, with no checks. The offset includes the chunk's base. */
    public abstract void write(
            MemorySegment memory, long offset, int capacity, int row, Object value);

    public abstract Object copy(Object value);
}
