package org.ragnavoxel.ecs.internal.run;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.Primitive;
import org.ragnavoxel.ecs.internal.storage.Chunk;

/**
 * A column copied into a Java array while its chunk is visited. The JIT vectorises loops over
 * arrays and none over native memory, which repays the copy several times. Comparing the two
 * afterwards tells exactly whether the callback changed anything.
 */
final class Mirror {
    private static final int PRIMITIVES = Primitive.values().length;

    int column;
    int slot;
    boolean writable;
    Object array = new byte[0];

    private MemorySegment copy = MemorySegment.NULL;
    private long offset;
    private long bytes;
    private final @Nullable Buffer[] buffers = new Buffer[PRIMITIVES];

    private record Buffer(Object array, MemorySegment segment, int length) {}

    @SuppressWarnings({"EnumOrdinal", "ReferenceEquality"})
    void bind(Chunk chunk, int slot, int column, int offset, boolean writable) {
        Primitive type = chunk.archetype.columnTypes[column];
        int capacity = chunk.archetype.capacity;
        Buffer buffer = buffers[type.ordinal()];
        if (buffer == null || buffer.length < capacity) {
            Object fresh = type.newArray(capacity);
            buffer = new Buffer(fresh, type.wrap(fresh), capacity);
            buffers[type.ordinal()] = buffer;
        }
        // The same array serves chunk after chunk, and storing a reference is not free.
        if (array != buffer.array) {
            array = buffer.array;
            copy = buffer.segment;
        }
        this.offset = offset;
        bytes = type.bytes;
        this.slot = slot;
        this.column = column;
        this.writable = writable;
    }

    void load(Chunk chunk, int from, int to) {
        MemorySegment.copy(
                chunk.memory, offset + from * bytes, copy, from * bytes, (to - from) * bytes);
    }

    boolean differs(Chunk chunk, int from, int to) {
        long start = from * bytes;
        long end = to * bytes;
        return MemorySegment.mismatch(chunk.memory, offset + start, offset + end, copy, start, end)
                >= 0;
    }

    void store(Chunk chunk, int from, int to) {
        MemorySegment.copy(
                copy, from * bytes, chunk.memory, offset + from * bytes, (to - from) * bytes);
    }
}
