package org.ragnavoxel.ecs.internal.storage;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.ragnavoxel.ecs.internal.component.Codec;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;

/**
 * Where one split component lies in each chunk of a world: the short way for random access. A
 * look-up in a large world waits for memory, and the processor can overlap it with the next one
 * only if few instructions depend on the entity's location. Here those are one load and a few
 * shifts.
 */
public final class Directory {
    private static final int CAPACITY_BITS = 13;

    public final Class<?> type;
    public final Codec codec;
    private final MemorySegment addressSpace;

    /**
     * For each chunk's id, its first column's cache line above its capacity, or 0 if there is none.
     */
    private long[] places = new long[0];

    Directory(Class<?> type, Codec codec, MemorySegment addressSpace) {
        this.type = type;
        this.codec = codec;
        this.addressSpace = addressSpace;
    }

    /** Notes a chunk that has just got its memory. No entity leads to one that gave it back. */
    void enter(ArchetypeChunk chunk, Slot slot) {
        if (chunk.id >= places.length) {
            long[] grown = Arrays.copyOf(places, 2 * chunk.id);
            // Parallel callbacks may be reading while one of them creates.
            VarHandle.releaseFence();
            places = grown;
        }
        long line = (chunk.memory.address() + slot.offset) / PrimitiveType.ALIGNMENT;
        places[chunk.id] = line << CAPACITY_BITS | slot.capacity;
    }

    /** Where the component lies for any result of {@link EntityTable#find}, or 0 if nowhere. */
    public long placeOf(int location) {
        long[] known = places;
        int chunk = EntityTable.chunkOf(location);
        return chunk < known.length ? known[chunk] : 0;
    }

    /**
     * Reads what {@link #placeOf} found. A caller that has the codec as a constant gets it inlined.
     */
    public Object read(Codec reader, long place, int location) {
        int capacity = (int) place & ((1 << CAPACITY_BITS) - 1);
        long address = (place >>> CAPACITY_BITS) * PrimitiveType.ALIGNMENT;
        return reader.read(addressSpace, address, capacity, EntityTable.rowOf(location));
    }
}
