package org.ragnavoxel.ecs.internal.storage;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of an archetype. An empty chunk gives its memory back to the pool and waits, with its
 * id, for the archetype to grow again.
 */
public final class ArchetypeChunk {
    /** In the column of entities: the row's entity has left. */
    static final int HOLE = -1;

    public final Archetype archetype;
    public final int id;

    /** For each component, the tick of its last change in any row. */
    public final long[] versions;

    public MemorySegment memory = MemorySegment.NULL;

    /** Its rows, holes included. */
    int count;

    int holes;

    /** Its place among the archetype's chunks. */
    int number;

    private final @Nullable Object[][] objects;
    private final @Nullable Slot[] slotTable;

    ArchetypeChunk(Archetype archetype, int id, int number) {
        this.number = number;
        this.archetype = archetype;
        this.id = id;
        slotTable = archetype.slotTable;
        versions = new long[archetype.slots.length];
        objects = new Object[archetype.objectColumns][archetype.capacity];
    }

    public @Nullable Object[] objects(int column) {
        return objects[column];
    }

    public @Nullable Slot slot(Class<?> type) {
        return Archetype.find(slotTable, type);
    }

    public int count() {
        return count;
    }

    boolean full() {
        return count == archetype.capacity;
    }

    public int entityAt(int row) {
        return memory.get(JAVA_INT_UNALIGNED, (long) row * Integer.BYTES);
    }

    void setEntity(int row, int index) {
        memory.set(JAVA_INT_UNALIGNED, (long) row * Integer.BYTES, index);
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

    public void touch(int slot, long tick) {
        if (versions[slot] < tick) {
            versions[slot] = tick;
        }
    }
}
