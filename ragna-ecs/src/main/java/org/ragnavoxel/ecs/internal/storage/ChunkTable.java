package org.ragnavoxel.ecs.internal.storage;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.memory.BlockPool;
import org.ragnavoxel.ecs.internal.component.ClassMap;
import org.ragnavoxel.ecs.internal.component.ComponentType;

/** A world's chunks by id. It gives them their memory, takes it back, and knows where it lies. */
public final class ChunkTable {
    private final BlockPool pool = new BlockPool(ComponentType.CHUNK_BYTES);
    private ArchetypeChunk[] chunks = new ArchetypeChunk[16];
    private int ids = 1;
    private ClassMap<Directory> directories = ClassMap.empty();

    ArchetypeChunk withId(int id) {
        return chunks[id];
    }

    /** Null if the component has none, or none yet. */
    public @Nullable Directory knownDirectory(Class<?> type) {
        return directories.get(type);
    }

    /** Null for an unsplit component, and without native access. */
    public synchronized @Nullable Directory directoryOf(ComponentType component) {
        Directory directory = directories.get(component.type);
        MemorySegment addressSpace = pool.addressSpace();
        if (directory == null && component.codec != null && addressSpace != null) {
            directory = new Directory(component.type, component.codec, addressSpace);
            directories = directories.with(component.type, directory);
        }
        return directory;
    }

    public int inUse() {
        return (int) (pool.reservedBytes() / ComponentType.CHUNK_BYTES) - pool.freeBlocks();
    }

    public int pooled() {
        return pool.freeBlocks();
    }

    public long nativeBytes() {
        return pool.reservedBytes();
    }

    /** Gives an archetype an empty last chunk. */
    ArchetypeChunk acquire(Archetype archetype) {
        int number = archetype.usedChunks;
        if (number == archetype.chunks.length || archetype.chunks[number] == null) {
            if (ids == EntityTable.MAX_CHUNKS) {
                throw new IllegalStateException("A world holds at most " + (ids - 1) + " chunks");
            }
            ArchetypeChunk chunk = new ArchetypeChunk(archetype, ids, number);
            chunks = put(chunks, ids++, chunk);
            archetype.chunks = put(archetype.chunks, number, chunk);
        }
        ArchetypeChunk chunk = archetype.chunks[number];
        chunk.memory = pool.take();
        archetype.usedChunks++;
        archetype.last = chunk;
        for (Slot slot : archetype.slots) {
            Directory directory = directoryOf(slot.component);
            if (directory != null) {
                directory.enter(chunk, slot);
            }
        }
        return chunk;
    }

    /** Takes out a chunk that holds nothing but holes. The last chunk stays the last. */
    void release(ArchetypeChunk chunk) {
        Archetype archetype = chunk.archetype;
        int last = --archetype.usedChunks;
        if (chunk.number != last) {
            archetype.swapChunks(chunk.number, last - 1);
            archetype.swapChunks(last - 1, last);
        }
        archetype.last = last == 0 ? null : archetype.chunks[last - 1];
        archetype.holes -= chunk.holes;
        chunk.count = 0;
        chunk.holes = 0;
        pool.give(chunk.memory);
        chunk.memory = MemorySegment.NULL;
        Arrays.fill(chunk.versions, 0);
    }

    void close() {
        pool.close();
        chunks = new ArchetypeChunk[0];
    }

    private static ArchetypeChunk[] put(ArchetypeChunk[] array, int place, ArchetypeChunk chunk) {
        ArchetypeChunk[] result =
                place < array.length ? array : Arrays.copyOf(array, place * 2 + 1);
        result[place] = chunk;
        // Parallel callbacks may be reading while one of them creates.
        VarHandle.releaseFence();
        return result;
    }
}
