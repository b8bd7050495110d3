package org.ragnavoxel.ecs.internal.storage;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.memory.BlockPool;
import org.ragnavoxel.ecs.internal.component.ClassMap;
import org.ragnavoxel.ecs.internal.component.ComponentType;

/**
 * A world's rows, and the structural changes to them. Callers have checked that the change is
 * allowed now; those that may run in parallel lock this object.
 */
public final class Storage {
    public final EntityTable entities = new EntityTable();
    public final Archetypes archetypes = new Archetypes();
    public final BlockPool pool = new BlockPool(ComponentType.CHUNK_BYTES);

    private Chunk[] chunks = new Chunk[16];
    private int chunkIds;
    private final ArrayList<Archetype> holed = new ArrayList<>();
    private ClassMap<Directory> directories = ClassMap.empty();

    /**
     * What changes are stamped with. It stays 0, and they cost less, until a query watches them.
     */
    private long tick;

    public long tick() {
        return tick;
    }

    /**
     * Notes that a query looks for changes of some components now, and returns a tick that no
     * earlier change exceeds and every later one does.
     */
    public synchronized long readChanges(List<Class<?>> types) {
        for (Class<?> type : types) {
            archetypes.changesOf(type).lastRead = tick;
        }
        return tick++;
    }

    public Chunk chunk(int location) {
        return chunks[EntityTable.chunkOf(location)];
    }

    public Chunk chunkWithId(int id) {
        return chunks[id];
    }

    /** Null if the component has none, or none yet. */
    public @Nullable Directory knownDirectory(Class<?> type) {
        return directories.get(type);
    }

    /** Null for an unsplit component, and without native access. */
    public @Nullable Directory directoryOf(ComponentType component) {
        Directory directory = directories.get(component.type);
        MemorySegment addressSpace = pool.addressSpace();
        if (directory == null && component.codec != null && addressSpace != null) {
            directory = new Directory(component.type, component.codec, addressSpace);
            directories = directories.with(component.type, directory);
        }
        return directory;
    }

    /** Returns the new entity's index. */
    public int create(Object[] components) {
        Recipe recipe = archetypes.recipe(components);
        entities.reserve(1);
        Chunk chunk = chunkWithRoom(Objects.requireNonNull(recipe.archetype));
        int row = chunk.count;
        fillRow(recipe, chunk, row, components);
        return claimRow(chunk, row);
    }

    /** Nothing else may be created until the batch is complete. */
    public Batch startBatch(int count, Object[] components) {
        return entities.startBatch(archetypes.recipe(components), count);
    }

    /**
     * Makes as many more as fit one chunk, and returns it: they are its last rows. Queries do not
     * see them until {@link #reveal}.
     */
    public Chunk continueBatch(Batch batch, Object[] components) {
        Chunk chunk = chunkWithRoom(Objects.requireNonNull(batch.recipe.archetype));
        int row = chunk.count;
        int end = row + Math.min(batch.size - batch.made, chunk.archetype.capacity - row);
        fillRow(batch.recipe, chunk, row, components);
        repeatRow(chunk, row, end - row);
        chunk.archetype.hiddenRows = end - row;
        for (; row < end && batch.made < batch.recycled.length; row++) {
            batch.recycled[batch.made++] = entities.handleOf(claimRow(chunk, row));
        }
        claimFreshRows(chunk, row, end - row);
        batch.made += end - row;
        return chunk;
    }

    /** Shows queries the rows of the last {@link #continueBatch}, as changed just now. */
    public void reveal(Chunk chunk) {
        chunk.archetype.hiddenRows = 0;
        Arrays.fill(chunk.versions, tick);
    }

    /** Adds a component that the entity lacks. */
    public void add(int index, Chunk chunk, int row, Class<?> type, Object component) {
        Transition transition = archetypes.adding(chunk.archetype, type);
        Chunk target = move(index, chunk, row, transition);
        Slot slot = Objects.requireNonNull(transition.added);
        slot.write(target, target.count - 1, component);
        target.touch(slot.index, tick);
    }

    public void remove(int index, Chunk chunk, int row, Slot slot) {
        move(index, chunk, row, archetypes.removing(chunk.archetype, slot));
    }

    public void destroy(int index, Chunk chunk, int row) {
        vacate(chunk, row);
        entities.destroy(index);
    }

    /** Fills the holes that departed entities left. It moves others, and precedes any iteration. */
    public void compact() {
        while (!holed.isEmpty()) {
            Archetype archetype = holed.removeLast();
            archetype.awaitsCompaction = false;
            compact(archetype);
        }
    }

    public int chunksInUse() {
        return (int) (pool.reservedBytes() / ComponentType.CHUNK_BYTES) - pool.freeBlocks();
    }

    /** Frees the native memory and lets go of the unsplit components. */
    public void close() {
        pool.close();
        entities.clear();
        chunks = new Chunk[0];
        for (int i = 0; i < archetypes.count(); i++) {
            archetypes.get(i).chunks = chunks;
        }
    }

    private void fillRow(Recipe recipe, Chunk chunk, int row, Object[] components) {
        Slot[] slots = recipe.slots;
        for (int i = 0; i < slots.length; i++) {
            slots[i].write(chunk, row, components[i]);
        }
        if (tick != 0) {
            Arrays.fill(chunk.versions, tick);
        }
    }

    private static void repeatRow(Chunk chunk, int row, int rows) {
        Archetype archetype = chunk.archetype;
        for (int column = 1; column < archetype.columnTypes.length; column++) {
            long bytes = archetype.columnTypes[column].bytes;
            long start = archetype.columnOffsets[column] + row * bytes;
            for (int done = 1; done < rows; done *= 2) {
                long more = Math.min(done, rows - done) * bytes;
                MemorySegment.copy(chunk.memory, start, chunk.memory, start + done * bytes, more);
            }
        }
        for (int column = 0; column < archetype.objectColumns; column++) {
            Arrays.fill(chunk.objects(column), row, row + rows, chunk.objects(column)[row]);
        }
    }

    private int claimRow(Chunk chunk, int row) {
        int index = entities.create(EntityTable.location(chunk, row));
        chunk.setEntity(row, index);
        chunk.count = row + 1;
        chunk.archetype.size++;
        return index;
    }

    private void claimFreshRows(Chunk chunk, int row, int rows) {
        chunk.setEntities(row, rows, entities.createFresh(EntityTable.location(chunk, row), rows));
        chunk.count = row + rows;
        chunk.archetype.size += rows;
    }

    /** Returns the chunk whose last row the entity now is. */
    private Chunk move(int index, Chunk chunk, int row, Transition transition) {
        Chunk target = chunkWithRoom(transition.target);
        transfer(transition, index, chunk, row, target, target.count++);
        transition.target.size++;
        vacate(chunk, row);
        return target;
    }

    /** Leaves a hole. Entities often leave a chunk together, and then none needs filling. */
    private void vacate(Chunk chunk, int row) {
        Archetype archetype = chunk.archetype;
        chunk.setEntity(row, Chunk.HOLE);
        for (int column = 0; column < archetype.objectColumns; column++) {
            chunk.objects(column)[row] = null;
        }
        archetype.holes++;
        if (++chunk.holes == chunk.count) {
            release(chunk);
            if (archetype.holes == 0) {
                archetype.vacated = 0;
            }
            return;
        }
        archetype.noteVacated(EntityTable.location(chunk, row));
        if (!archetype.awaitsCompaction) {
            archetype.awaitsCompaction = true;
            holed.add(archetype);
        }
    }

    /** Fills each hole with the archetype's last row, so that only the last chunk is part full. */
    private void compact(Archetype archetype) {
        while (archetype.vacated > 0) {
            int location = archetype.vacatedAt[--archetype.vacated];
            Chunk chunk = chunk(location);
            int row = EntityTable.rowOf(location);
            while (row < chunk.count && chunk.entityAt(row) == Chunk.HOLE) {
                dropLastRow(archetype, chunk, row);
            }
        }
    }

    /** Moves the last row into a hole, unless it is a hole itself. */
    private void dropLastRow(Archetype archetype, Chunk chunk, int hole) {
        Chunk last = archetype.chunks[archetype.usedChunks - 1];
        int lastRow = last.count - 1;
        int index = last.entityAt(lastRow);
        if (index == Chunk.HOLE) {
            last.holes--;
        } else {
            transfer(archetype.compaction, index, last, lastRow, chunk, hole);
            chunk.holes--;
            for (int column = 0; column < archetype.objectColumns; column++) {
                last.objects(column)[lastRow] = null;
            }
        }
        archetype.holes--;
        archetype.size--;
        if (--last.count == last.holes) {
            release(last);
        }
    }

    private void transfer(Transition way, int index, Chunk from, int fromRow, Chunk to, int toRow) {
        way.copy(from, fromRow, to, toRow);
        if (tick != 0) {
            way.carryVersions(from, to);
        }
        to.setEntity(toRow, index);
        entities.move(index, EntityTable.location(to, toRow));
    }

    private Chunk chunkWithRoom(Archetype archetype) {
        if (archetype.usedChunks > 0) {
            Chunk last = archetype.chunks[archetype.usedChunks - 1];
            if (last.count < archetype.capacity) {
                return last;
            }
        }
        if (archetype.vacated > 0) {
            compact(archetype);
            return chunkWithRoom(archetype);
        }
        return acquire(archetype);
    }

    private Chunk acquire(Archetype archetype) {
        int number = archetype.usedChunks;
        if (number == archetype.chunks.length || archetype.chunks[number] == null) {
            if (chunkIds == EntityTable.MAX_CHUNKS) {
                throw new IllegalStateException("A world holds at most " + chunkIds + " chunks");
            }
            Chunk chunk = new Chunk(archetype, chunkIds, number);
            chunks = put(chunks, chunkIds++, chunk);
            archetype.chunks = put(archetype.chunks, number, chunk);
        }
        Chunk chunk = archetype.chunks[number];
        chunk.memory = pool.take();
        archetype.usedChunks++;
        for (Slot slot : archetype.slots) {
            Directory directory = directoryOf(slot.component);
            if (directory != null) {
                directory.enter(chunk, slot);
            }
        }
        return chunk;
    }

    /** Takes out a chunk that holds nothing but holes. The last chunk stays the last. */
    private void release(Chunk chunk) {
        Archetype archetype = chunk.archetype;
        int last = --archetype.usedChunks;
        if (chunk.number != last) {
            archetype.swapChunks(chunk.number, last - 1);
            archetype.swapChunks(last - 1, last);
        }
        archetype.size -= chunk.count;
        archetype.holes -= chunk.holes;
        chunk.count = 0;
        chunk.holes = 0;
        pool.give(chunk.memory);
        chunk.memory = MemorySegment.NULL;
        Arrays.fill(chunk.versions, 0);
    }

    private static Chunk[] put(Chunk[] array, int place, Chunk chunk) {
        Chunk[] result = place < array.length ? array : Arrays.copyOf(array, place * 2 + 1);
        result[place] = chunk;
        // Parallel callbacks may be reading while one of them creates.
        VarHandle.releaseFence();
        return result;
    }
}
