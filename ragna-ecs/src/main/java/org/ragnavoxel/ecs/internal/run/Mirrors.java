package org.ragnavoxel.ecs.internal.run;

import java.util.Arrays;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
import org.ragnavoxel.ecs.internal.storage.Slot;

/**
 * The mirrored columns of the rows being visited. While a column is mirrored the mirror is the
 * truth, and whatever else touches the column goes through here first. Nested visits of one chunk
 * share one set, so each sees the other's writes at once.
 */
final class Mirrors {
    /** Stands for the slot of the entities' own column. */
    static final int NO_SLOT = -1;

    private Mirror[] mirrors = new Mirror[0];
    private int count;
    private int forgotten;
    private int firstRow;
    private int rows;

    /** Turns to other rows. */
    void reset(int first, int rowCount) {
        firstRow = first;
        rows = rowCount;
    }

    /** Takes in rows that were created since the mirrors were loaded. */
    void extend(ArchetypeChunk chunk, int rowCount) {
        if (rowCount > rows) {
            for (int i = 0; i < count; i++) {
                mirrors[i].load(chunk.memory, rows, rowCount);
            }
            rows = rowCount;
        }
    }

    /** Forgets the mirrors, without storing them, but not where they were. */
    void forget() {
        forgotten = count;
        count = 0;
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** How many mirrors there were at the last {@link #forget}. */
    int forgotten() {
        return forgotten;
    }

    /** Where a mirror's cells start in the chunk. */
    int start(int mirror) {
        return mirrors[mirror].offset;
    }

    int end(int mirror) {
        return start(mirror) + PrimitiveType.columnBytes(rows, mirrors[mirror].bytes);
    }

    /** Returns the array that mirrors a column, which is loaded when first asked for. */
    Object array(ArchetypeChunk chunk, int slot, int column, boolean writable) {
        for (int i = 0; i < count; i++) {
            if (mirrors[i].column == column) {
                mirrors[i].writable |= writable;
                return mirrors[i].array;
            }
        }
        if (count == mirrors.length) {
            mirrors = Arrays.copyOf(mirrors, count + 1);
            mirrors[count] = new Mirror();
        }
        Mirror mirror = mirrors[count];
        mirror.bind(chunk.archetype, slot, column, firstRow);
        mirror.writable = writable;
        mirror.load(chunk.memory, 0, rows);
        count++;
        return mirror.array;
    }

    void loadAll(ArchetypeChunk chunk) {
        for (int i = 0; i < count; i++) {
            mirrors[i].load(chunk.memory, 0, rows);
        }
    }

    /** Writes back those that may have changed, as writes of the visit. */
    void storeAll(Visit writer, ArchetypeChunk chunk) {
        for (int i = 0; i < count; i++) {
            store(writer, chunk, mirrors[i], 0, rows);
        }
    }

    void loadRow(ArchetypeChunk chunk, Slot slot, int chunkRow) {
        int row = chunkRow - firstRow;
        for (int i = 0; i < count && row >= 0 && row < rows; i++) {
            if (mirrors[i].slot == slot.index) {
                mirrors[i].load(chunk.memory, row, row + 1);
            }
        }
    }

    void storeRow(Visit writer, ArchetypeChunk chunk, Slot slot, int chunkRow) {
        int row = chunkRow - firstRow;
        for (int i = 0; i < count && row >= 0 && row < rows; i++) {
            if (mirrors[i].slot == slot.index) {
                store(writer, chunk, mirrors[i], row, row + 1);
            }
        }
    }

    private static void store(Visit writer, ArchetypeChunk chunk, Mirror mirror, int from, int to) {
        if (!mirror.writable) {
            return;
        }
        Slot slot = chunk.archetype.slots[mirror.slot];
        // Comparing costs twice as much as copying, so it is done only where the answer matters.
        if (slot.changes.watched() || !writer.context.mayWrite(chunk, slot.component.type)) {
            if (!mirror.differs(chunk.memory, from, to)) {
                return;
            }
            writer.markWritten(slot);
        }
        mirror.store(chunk.memory, from, to);
    }
}
