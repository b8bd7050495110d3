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

    /** Past this many changed rows, and an eighth of those compared, all count as changed. */
    private static final int FEW_ROWS = 8;

    private final RowList listed;

    /** Whether only the listed rows are loaded, and the other cells mean nothing. */
    private boolean partial;

    /** Whether the fused loop whose turn it is writes the listed rows alone. */
    private boolean listedWrites;

    private Mirror[] mirrors = new Mirror[0];
    private int count;
    private int forgotten;
    private int firstRow;
    private int rows;

    Mirrors(RowList listed) {
        this.listed = listed;
    }

    /** Turns to other rows. */
    void reset(int first, int rowCount) {
        firstRow = first;
        rows = rowCount;
        partial = false;
        listedWrites = false;
        forgotten = 0;
    }

    /** Makes the mirrors, of which there are none yet, hold the listed rows alone. */
    void holdListedOnly() {
        partial = true;
    }

    /**
     * Keeps whole columns for the next fused loops, but finds this one's changes as it would alone.
     */
    void expectListedWrites() {
        listedWrites = true;
    }

    /** Takes in the rows that were left out or created since. The mirrors have just been stored. */
    void extend(ArchetypeChunk chunk, int rowCount) {
        if (partial) {
            partial = false;
            loadAll(chunk);
        }
        if (rowCount > rows) {
            for (int i = 0; i < count; i++) {
                mirrors[i].load(chunk.memory, rows, rowCount);
            }
            rows = rowCount;
        }
    }

    /** Forgets the mirrors, without storing them, but not where they were. */
    void forget() {
        if (count > 0) {
            forgotten = count;
            count = 0;
        }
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

    int cellBytes(int mirror) {
        return mirrors[mirror].bytes;
    }

    boolean isPartial() {
        return partial;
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
        if (partial) {
            mirror.load(chunk, listed);
        } else {
            mirror.load(chunk.memory, 0, rows);
        }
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
            store(writer, chunk, mirrors[i], partial);
        }
    }

    /** Writes back those whose changes are watched, before another loop takes them over. */
    void storeWatched(Visit writer, ArchetypeChunk chunk) {
        for (int i = 0; i < count; i++) {
            Mirror mirror = mirrors[i];
            if (mirror.writable && chunk.archetype.slots[mirror.slot].changes.watched()) {
                store(writer, chunk, mirror, listedWrites);
                mirror.writable = false;
            }
        }
        listedWrites = false;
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
        if (partial && !listed.contains(row)) {
            return;
        }
        for (int i = 0; i < count && row >= 0 && row < rows; i++) {
            if (mirrors[i].slot == slot.index) {
                store(writer, chunk, mirrors[i], row, row + 1);
            }
        }
    }

    private void store(Visit writer, ArchetypeChunk chunk, Mirror mirror, boolean listedOnly) {
        if (!listedOnly) {
            store(writer, chunk, mirror, 0, rows);
        } else if (mirror.writable) {
            for (int k = 0; k < listed.size; k++) {
                store(writer, chunk, mirror, listed.rows[k], listed.rows[k] + 1);
            }
        }
    }

    private static void store(Visit writer, ArchetypeChunk chunk, Mirror mirror, int from, int to) {
        if (!mirror.writable) {
            return;
        }
        Slot slot = chunk.archetype.slots[mirror.slot];
        // Comparing costs twice as much as copying, so it is done only where the answer matters.
        if (writer.needsMarks(chunk, slot)
                || !writer.context.mayWrite(chunk, slot.component.type)) {
            int row = mirror.firstDifference(chunk.memory, from, to);
            if (row == to) {
                return;
            }
            for (int found = 0; row < to; row = mirror.firstDifference(chunk.memory, row + 1, to)) {
                if (++found > FEW_ROWS + row / 8) {
                    writer.markWritten(chunk, slot);
                    break;
                }
                writer.markWritten(chunk, slot, row);
            }
        }
        mirror.store(chunk.memory, from, to);
    }
}
