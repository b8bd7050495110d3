package org.ragnavoxel.ecs.internal.storage;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.ragnavoxel.ecs.internal.component.Codec;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.component.HotTypes.Hot;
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
    public final ChangeWatch changes;
    private final int[] cellBytes;
    private final MemorySegment addressSpace;

    /**
     * For each chunk's id, its first column's cache line above its capacity, or 0 if there is none.
     */
    private long[] places = new long[0];

    Directory(ComponentType component, ChangeWatch changes, MemorySegment addressSpace) {
        type = component.type;
        cellBytes = component.members.stream().mapToInt(m -> m.primitive().bytes).toArray();
        this.changes = changes;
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
        return reader.read(
                addressSpace, address(place), capacity(place), EntityTable.rowOf(location));
    }

    public Object read(Hot hot, long place, int location) {
        return hot.read(addressSpace, address(place), capacity(place), EntityTable.rowOf(location));
    }

    /** Writes where {@link #placeOf} found, for a thread that has claimed the world. */
    public void write(Hot hot, long place, int location, Object value) {
        hot.write(
                addressSpace, address(place), capacity(place), EntityTable.rowOf(location), value);
    }

    /** Takes a batch from {@link EntityTable#locateAll}, and loads their cells. */
    public void touch(Prefetch batch) {
        int entities = batch.count;
        batch.reserve(entities * (1 + cellBytes.length));
        long[] addresses = batch.addresses;
        int next = entities;
        for (int i = 0; i < entities; i++) {
            int location = (int) addresses[i];
            long place = placeOf(location);
            if (place != 0) {
                long column = address(place);
                for (int bytes : cellBytes) {
                    addresses[next++] = column + (long) EntityTable.rowOf(location) * bytes;
                    column += PrimitiveType.columnBytes(capacity(place), bytes);
                }
            }
        }
        batch.count = next;
        batch.run(addressSpace, entities);
    }

    private static long address(long place) {
        return (place >>> CAPACITY_BITS) * PrimitiveType.ALIGNMENT;
    }

    private static int capacity(long place) {
        return (int) place & ((1 << CAPACITY_BITS) - 1);
    }
}
