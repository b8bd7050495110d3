package org.ragnavoxel.ecs.internal.storage;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.ragnavoxel.ecs.internal.component.Codec;

/**
 * Where one split component lies in each chunk of a world: the short way for random access. A
 * look-up in a large world waits for memory, and the processor can overlap it with the next one
 * only if few instructions depend on the entity's location. Here those are two loads from one
 * array.
 */
public final class Directory {
    public final Class<?> type;
    public final Codec codec;
    private final MemorySegment addressSpace;

    /** For each chunk's id, its first column's address, or 0 if there is none, and its capacity. */
    private long[] places = new long[0];

    Directory(Class<?> type, Codec codec, MemorySegment addressSpace) {
        this.type = type;
        this.codec = codec;
        this.addressSpace = addressSpace;
    }

    /** Notes a chunk that has just got its memory. No entity leads to one that gave it back. */
    void enter(Chunk chunk, Slot slot) {
        int place = 2 * chunk.id;
        if (place >= places.length) {
            long[] grown = Arrays.copyOf(places, 2 * place + 2);
            // Parallel callbacks may be reading while one of them creates.
            VarHandle.releaseFence();
            places = grown;
        }
        places[place] = chunk.memory.address() + slot.offset;
        places[place + 1] = chunk.archetype.capacity;
    }

    /** Whether the entity at a location has the component. */
    public boolean has(int location) {
        int place = 2 * EntityTable.chunkOf(location);
        return place < places.length && places[place] != 0;
    }

    /** Reads what {@link #has} found. A caller that has the codec as a constant gets it inlined. */
    public Object read(Codec reader, int location) {
        int place = 2 * EntityTable.chunkOf(location);
        int capacity = (int) places[place + 1];
        return reader.read(addressSpace, places[place], capacity, EntityTable.rowOf(location));
    }
}
