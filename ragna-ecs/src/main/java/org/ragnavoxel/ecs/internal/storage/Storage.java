package org.ragnavoxel.ecs.internal.storage;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A world's rows, and the structural changes to them. Callers have checked that the change is
 * allowed now; those that may run in parallel lock this object.
 */
public final class Storage {
    public final EntityTable entities;
    public final Archetypes archetypes = new Archetypes();
    public final ChunkTable chunks = new ChunkTable(archetypes::changesOf);

    /** Whether parallel work is going on. */
    public boolean parallel;

    private final ArrayList<Archetype> holed = new ArrayList<>();
    private @Nullable Recipe lastRecipe;
    private int lastHash;
    private boolean inRun;

    /**
     * What changes are stamped with. It stays 0, and they cost less, until a query watches them.
     */
    private long tick;

    /** Takes what to call whenever the table of entities grows and is then large. */
    public Storage(Runnable whenLarge) {
        entities = new EntityTable(whenLarge);
    }

    public long tick() {
        return tick;
    }

    /**
     * Notes that a query looks for changes of some components now, and returns a tick that no
     * earlier change exceeds and every later one does.
     */
    public synchronized long readChanges(List<Class<?>> types) {
        for (Class<?> type : types) {
            archetypes.watch(type, tick);
        }
        return tick++;
    }

    public ArchetypeChunk chunk(int location) {
        return chunks.withId(EntityTable.chunkOf(location));
    }

    public ArchetypeChunk chunkWithId(int id) {
        return chunks.withId(id);
    }

    /** Returns the new entity's handle. */
    public long create(Object[] components) {
        entities.makeRoom(1);
        int index = entities.nextIndex();
        ArchetypeChunk chunk = fillNextRow(components, index);
        return entities.create(EntityTable.location(chunk, chunk.count++));
    }

    /** Throws if no entity can have these components. */
    public void checkComponents(Object[] components) {
        var _ = archetypes.recipe(components);
    }

    /** Creates the entity of a reserved handle. */
    public void occupy(int index, Object[] components) {
        ArchetypeChunk chunk = fillNextRow(components, index);
        entities.occupy(index, EntityTable.location(chunk, chunk.count++));
    }

    /** Nothing else may be created until the batch is complete. */
    public Batch startBatch(int count, Object[] components) {
        return entities.startBatch(archetypes.recipe(components), count);
    }

    /**
     * Makes as many more as fit one chunk, and returns it: they are its last rows. Queries do not
     * see them until {@link #reveal}.
     */
    public ArchetypeChunk continueBatch(Batch batch, Object[] components) {
        ArchetypeChunk chunk = chunkWithRoom(batch.recipe.archetype);
        int row = chunk.count;
        int end = row + Math.min(batch.size - batch.made, chunk.archetype.capacity - row);
        batch.recipe.fill(components, ArchetypeChunk.HOLE, chunk, row);
        chunk.repeatRow(row, end - row);
        chunk.archetype.hiddenRows = end - row;
        for (; row < end && batch.made < batch.recycled.length; row++) {
            long handle = entities.create(EntityTable.location(chunk, row));
            batch.recycled[batch.made++] = handle;
            chunk.setEntity(row, (int) handle);
        }
        int firstFresh = entities.createFresh(EntityTable.location(chunk, row), end - row);
        chunk.setEntities(row, end - row, firstFresh);
        chunk.count = end;
        batch.made += end - row;
        return chunk;
    }

    /** Shows queries the rows of the last {@link #continueBatch}, as changed just now. */
    public void reveal(ArchetypeChunk chunk) {
        stampNew(chunk, chunk.count - chunk.archetype.hiddenRows, chunk.count);
        chunk.archetype.hiddenRows = 0;
    }

    /** Takes an entity to another archetype, with the component that it gains there, if any. */
    public void move(
            int index, ArchetypeChunk chunk, int row, Transition way, @Nullable Object added) {
        ArchetypeChunk target = chunkWithRoom(way.target);
        way.writeAdded(target, target.count, added);
        transfer(way, index, chunk, row, target, target.count);
        target.count++;
        noteHole(chunk, row);
    }

    /** Takes an entity out, and either ends its handle or leaves it reserved. */
    public void destroy(int index, ArchetypeChunk chunk, int row, boolean keepHandle) {
        chunk.makeHole(row);
        noteHole(chunk, row);
        if (keepHandle) {
            entities.suspend(index);
        } else {
            entities.destroy(index);
        }
    }

    /** Fills the holes that departed entities left. It moves others, and precedes any iteration. */
    public void compact() {
        while (!holed.isEmpty()) {
            Archetype archetype = holed.removeLast();
            archetype.awaitsCompaction = false;
            compact(archetype);
        }
    }

    /** Frees the native memory and lets go of the unsplit components. */
    public void close() {
        chunks.close();
        entities.clear();
        for (int i = 0; i < archetypes.count(); i++) {
            archetypes.get(i).chunks = new ArchetypeChunk[0];
            archetypes.get(i).last = null;
        }
    }

    /** Returns the chunk whose next row it wrote. */
    private ArchetypeChunk fillNextRow(Object[] components, int index) {
        // Entities mostly come in runs of one kind. Where they do not, the last one is no guide.
        Recipe recipe = lastRecipe;
        if (!inRun || recipe == null || !recipe.takes(components)) {
            recipe = archetypes.recipe(components);
            inRun = recipe.hash == lastHash;
            lastHash = recipe.hash;
            if (inRun) {
                lastRecipe = recipe;
            }
        }
        ArchetypeChunk chunk = chunkWithRoom(recipe.archetype);
        recipe.fill(components, index, chunk, chunk.count);
        if (tick != 0) {
            stampNew(chunk, chunk.count, chunk.count + 1);
        }
        return chunk;
    }

    /** Notes that a chunk's last rows have just been created. */
    private void stampNew(ArchetypeChunk chunk, int from, int to) {
        if (parallel) {
            chunk.createdInParallel = tick;
            return;
        }
        for (Slot slot : chunk.archetype.watchedSlots) {
            if (from == 0) {
                chunk.markAll(slot, tick);
            } else {
                for (int row = from; row < to; row++) {
                    chunk.replaceStamp(slot, row, tick);
                }
            }
        }
    }

    /** A hole waits to be filled: entities often leave a chunk together, and then none needs it. */
    private void noteHole(ArchetypeChunk chunk, int row) {
        Archetype archetype = chunk.archetype;
        if (row == chunk.count - 1
                && row > chunk.holes
                && chunk.number == archetype.usedChunks - 1) {
            // The archetype's last row leaves none.
            chunk.count--;
            return;
        }
        archetype.holes++;
        if (++chunk.holes == chunk.count) {
            chunks.release(chunk);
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
            ArchetypeChunk chunk = chunk(location);
            int row = EntityTable.rowOf(location);
            while (row < chunk.count && chunk.entityAt(row) == ArchetypeChunk.HOLE) {
                dropLastRow(archetype, chunk, row);
            }
        }
    }

    /** Moves the last row into a hole, unless it is a hole itself. */
    private void dropLastRow(Archetype archetype, ArchetypeChunk chunk, int hole) {
        ArchetypeChunk last = Objects.requireNonNull(archetype.last);
        int lastRow = last.count - 1;
        int index = last.entityAt(lastRow);
        if (index == ArchetypeChunk.HOLE) {
            last.holes--;
        } else {
            transfer(archetype.compaction, index, last, lastRow, chunk, hole);
            chunk.holes--;
        }
        archetype.holes--;
        if (--last.count == last.holes) {
            chunks.release(last);
        }
    }

    private void transfer(
            Transition way,
            int index,
            ArchetypeChunk from,
            int fromRow,
            ArchetypeChunk to,
            int toRow) {
        way.move(index, from, fromRow, to, toRow);
        if (tick != 0) {
            way.carryStamps(from, fromRow, to, toRow, tick);
        }
        entities.move(index, EntityTable.location(to, toRow));
    }

    private ArchetypeChunk chunkWithRoom(Archetype archetype) {
        ArchetypeChunk last = archetype.last;
        return last != null && !last.full() ? last : makeRoom(archetype);
    }

    private ArchetypeChunk makeRoom(Archetype archetype) {
        compact(archetype);
        ArchetypeChunk last = archetype.last;
        return last != null && !last.full() ? last : chunks.acquire(archetype);
    }
}
