package org.ragnavoxel.ecs.internal.storage;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.memory.BlockPool;
import org.ragnavoxel.ecs.internal.component.ClassMap;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.component.HotTypes;
import org.ragnavoxel.ecs.internal.component.HotTypes.Hot;

/** A world's chunks by id. It gives them their memory, takes it back, and knows where it lies. */
public final class ChunkTable {
    private final BlockPool pool = new BlockPool(ComponentType.CHUNK_BYTES);
    private ArchetypeChunk[] chunks = new ArchetypeChunk[16];
    private int ids = 1;
    private ClassMap<Directory> directories = ClassMap.empty();

    private final @Nullable Directory[] hot = new Directory[HotTypes.MAX];
    private final Function<Class<?>, ChangeWatch> changes;

    ChunkTable(Function<Class<?>, ChangeWatch> changes) {
        this.changes = changes;
    }

    /** Null until {@link #setHot}. */
    public @Nullable Directory hotDirectory(Hot type) {
        return hot[type.number()];
    }

    public void setHot(Hot type, Directory directory) {
        hot[type.number()] = directory;
    }

    ArchetypeChunk withId(int id) {
        return chunks[id];
    }

    /** Null for a tag or an unsplit component, and without native access. */
    public synchronized @Nullable Directory directoryOf(ComponentType component) {
        Directory directory = directories.get(component.type);
        MemorySegment addressSpace = pool.addressSpace();
        if (directory == null && !component.members.isEmpty() && addressSpace != null) {
            directory = new Directory(component, changes.apply(component.type), addressSpace);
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
        chunk.attach(pool.take());
        archetype.usedChunks++;
        archetype.last = chunk;
        for (Slot slot : archetype.slots) {
            if (!slot.component.members.isEmpty()) {
                if (slot.directory == null) {
                    slot.directory = directoryOf(slot.component);
                }
                if (slot.directory != null) {
                    slot.directory.enter(chunk, slot);
                }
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
        pool.give(chunk.memory);
        chunk.detach();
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
