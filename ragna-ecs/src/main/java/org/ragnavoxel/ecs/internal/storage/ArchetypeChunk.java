package org.ragnavoxel.ecs.internal.storage;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.memory.Unchecked;
import org.ragnavoxel.ecs.internal.component.ComponentType;

/**
 * Some rows of an archetype. An empty chunk gives its memory back to the pool and waits, with its
 * id, for the archetype to grow again.
 */
public final class ArchetypeChunk {
    /** In the column of entities: the row's entity has left. */
    static final int HOLE = -1;

    private static final Object[][] NO_OBJECTS = {};

    public final Archetype archetype;
    public final int id;

    /** The length of a set of rows as bits, for the most rows that a chunk can have. */
    public static final int MAX_WORDS = RowChanges.words(ComponentType.CHUNK_BYTES / Integer.BYTES);

    public MemorySegment memory = MemorySegment.NULL;

    /** Where it starts in {@link Unchecked#segment}, for a thread that has claimed the world. */
    public long base;

    /**
     * When a parallel callback last created an entity here. That counts as a change of everything,
     * since the rows' stamps belong to the thread that is visiting the chunk.
     */
    long createdInParallel;

    /** For each slot; null until it changes while watched. */
    private final @Nullable RowChanges[] changes;

    private @Nullable ChunkBuffers buffers;

    /** Its rows, holes included. */
    int count;

    int holes;

    /** Its place among the archetype's chunks. */
    int number;

    private final @Nullable Object[][] objects;
    private final @Nullable Slot[] slotTable;
    private final int capacity;

    ArchetypeChunk(Archetype archetype, int id, int number) {
        this.number = number;
        this.archetype = archetype;
        this.id = id;
        slotTable = archetype.slotTable;
        capacity = archetype.capacity;
        changes = new RowChanges[archetype.slots.length];
        objects =
                archetype.objectColumns == 0
                        ? NO_OBJECTS
                        : new Object[archetype.objectColumns][capacity];
    }

    public @Nullable Object[] objects(int column) {
        return objects[column];
    }

    public @Nullable Slot slot(Class<?> type) {
        return Archetype.find(slotTable, type);
    }

    /** Made when first asked for. Parallel systems may each make their own. */
    public ChunkBuffers buffers() {
        ChunkBuffers known = buffers;
        if (known == null) {
            known = ChunkBuffers.of(memory);
            buffers = known;
        }
        return known;
    }

    public int count() {
        return count;
    }

    boolean full() {
        return count == capacity;
    }

    public int entityAt(int row) {
        return memory.get(JAVA_INT_UNALIGNED, (long) row * Integer.BYTES);
    }

    void setEntity(int row, int index) {
        Unchecked.segment(memory).set(JAVA_INT_UNALIGNED, base + (long) row * Integer.BYTES, index);
    }

    void setEntities(int firstRow, int rows, int firstIndex) {
        MemorySegment column = memory.asSlice((long) firstRow * Integer.BYTES);
        for (int i = 0; i < rows; i++) {
            column.setAtIndex(JAVA_INT_UNALIGNED, i, firstIndex + i);
        }
    }

    /** Marks a row as left, and lets go of its objects. */
    void makeHole(int row) {
        setEntity(row, HOLE);
        for (@Nullable Object[] column : objects) {
            column[row] = null;
        }
    }

    /** Copies a row's components into those after it, until {@code rows} are equal. */
    void repeatRow(int row, int rows) {
        for (int column = 1; column < archetype.columnTypes.length; column++) {
            long bytes = archetype.columnTypes[column].bytes;
            long start = archetype.columnOffsets[column] + row * bytes;
            for (int done = 1; done < rows; done *= 2) {
                long more = Math.min(done, rows - done) * bytes;
                MemorySegment.copy(memory, start, memory, start + done * bytes, more);
            }
        }
        for (@Nullable Object[] column : objects) {
            Arrays.fill(column, row, row + rows, column[row]);
        }
    }

    /** Notes that a watched component changed in one row. */
    public void mark(Slot slot, int row, long tick) {
        changesOf(slot).mark(row, tick);
    }

    public void markAll(Slot slot, long tick) {
        changesOf(slot).markAll(tick);
    }

    /** Whether a component counts as changed in every row after a tick. */
    public boolean allChangedAfter(int slot, long seen) {
        RowChanges known = changes[slot];
        return createdInParallel > seen || (known != null && known.stampOfAll() > seen);
    }

    /** Whether a component may have changed in some row after a tick. */
    public boolean anyChangedAfter(int slot, long seen) {
        RowChanges known = changes[slot];
        return createdInParallel > seen || (known != null && known.anyAfter(seen));
    }

    /** Sets the bits of the rows that changed after a tick, unless all of them did. */
    public void collectChanges(int slot, long seen, long[] bits) {
        RowChanges known = changes[slot];
        if (known != null) {
            known.collect(seen, bits);
        }
    }

    long stampOf(int slot, int row) {
        RowChanges known = changes[slot];
        return Math.max(createdInParallel, known == null ? 0 : known.stampOf(row));
    }

    /** Gives a row the stamp of the entity that has come to it. */
    void replaceStamp(Slot slot, int row, long tick) {
        if (tick != 0 || changes[slot.index] != null) {
            changesOf(slot).replace(row, tick);
        }
    }

    void attach(MemorySegment block) {
        memory = block;
        buffers = null;
        base = Unchecked.base(block);
    }

    /** Makes it empty, and without memory. */
    void detach() {
        attach(MemorySegment.NULL);
        count = 0;
        holes = 0;
        createdInParallel = 0;
        for (RowChanges known : changes) {
            if (known != null) {
                known.reset();
            }
        }
    }

    private RowChanges changesOf(Slot slot) {
        RowChanges known = changes[slot.index];
        if (known == null) {
            known = new RowChanges(slot.changes, slot.capacity);
            changes[slot.index] = known;
        }
        return known;
    }
}
