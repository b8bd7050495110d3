package org.ragnavoxel.ecs.internal.run;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.memory.Unchecked;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;
import org.ragnavoxel.ecs.internal.storage.Archetype;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;

/**
 * A column copied into a Java array while its chunk is visited. The JIT vectorises loops over
 * arrays whatever the chunk's layout, which repays the copy several times. Comparing the two
 * afterwards tells exactly whether the callback changed anything.
 */
@SuppressWarnings(
        "IfChainToSwitch") // A pattern switch would hide the class from the JIT's profile.
final class Mirror {
    private static final int PRIMITIVES = PrimitiveType.values().length;

    int column;
    int slot;
    int bytes;
    int offset;
    boolean writable;
    Object array = new byte[0];

    private @Nullable Archetype archetype;
    private MemorySegment wrapped = MemorySegment.NULL;
    private final @Nullable Buffer[] buffers = new Buffer[PRIMITIVES];

    private record Buffer(Object array, MemorySegment segment, int length) {}

    /** The array's first cell stands for the chunk's row {@code firstRow}. */
    @SuppressWarnings("ReferenceEquality")
    void bind(Archetype archetype, int slot, int column, int firstRow) {
        // The same array serves chunk after chunk, and storing a reference is not free.
        if (this.archetype != archetype || this.column != column) {
            this.archetype = archetype;
            this.slot = slot;
            this.column = column;
            useArray(archetype.columnTypes[column], archetype.capacity);
        }
        offset = archetype.columnOffsets[column] + firstRow * bytes;
    }

    // With the array's class and the layout constant, the JIT folds most of a copy's checks away.
    void load(MemorySegment chunk, int from, int to) {
        long start = offset + (long) from * bytes;
        int cells = to - from;
        if (array instanceof float[] a) {
            MemorySegment.copy(chunk, JAVA_FLOAT_UNALIGNED, start, a, from, cells);
        } else if (array instanceof int[] a) {
            MemorySegment.copy(chunk, JAVA_INT_UNALIGNED, start, a, from, cells);
        } else if (array instanceof double[] a) {
            MemorySegment.copy(chunk, JAVA_DOUBLE_UNALIGNED, start, a, from, cells);
        } else if (array instanceof long[] a) {
            MemorySegment.copy(chunk, JAVA_LONG_UNALIGNED, start, a, from, cells);
        } else if (array instanceof short[] a) {
            MemorySegment.copy(chunk, JAVA_SHORT_UNALIGNED, start, a, from, cells);
        } else if (array instanceof char[] a) {
            MemorySegment.copy(chunk, JAVA_CHAR_UNALIGNED, start, a, from, cells);
        } else {
            MemorySegment.copy(chunk, JAVA_BYTE, start, array, from, cells);
        }
    }

    void store(MemorySegment chunk, int from, int to) {
        long start = offset + (long) from * bytes;
        int cells = to - from;
        if (array instanceof float[] a) {
            MemorySegment.copy(a, from, chunk, JAVA_FLOAT_UNALIGNED, start, cells);
        } else if (array instanceof int[] a) {
            MemorySegment.copy(a, from, chunk, JAVA_INT_UNALIGNED, start, cells);
        } else if (array instanceof double[] a) {
            MemorySegment.copy(a, from, chunk, JAVA_DOUBLE_UNALIGNED, start, cells);
        } else if (array instanceof long[] a) {
            MemorySegment.copy(a, from, chunk, JAVA_LONG_UNALIGNED, start, cells);
        } else if (array instanceof short[] a) {
            MemorySegment.copy(a, from, chunk, JAVA_SHORT_UNALIGNED, start, cells);
        } else if (array instanceof char[] a) {
            MemorySegment.copy(a, from, chunk, JAVA_CHAR_UNALIGNED, start, cells);
        } else {
            MemorySegment.copy(array, from, chunk, JAVA_BYTE, start, cells);
        }
    }

    /** Loads single cells. Their loads do not wait for each other. */
    void load(ArchetypeChunk chunk, RowList list) {
        for (int first = 0; first < list.size; first += RowList.GROUP) {
            loadGroup(chunk, list.rows, first);
        }
    }

    private void loadGroup(ArchetypeChunk chunk, int[] rows, int first) {
        MemorySegment memory = Unchecked.segment(chunk.memory);
        long start = chunk.base + offset;
        if (array instanceof float[] a) {
            for (int i = 0; i < RowList.GROUP; i++) {
                a[rows[first + i]] = memory.get(JAVA_FLOAT_UNALIGNED, start + 4L * rows[first + i]);
            }
        } else if (array instanceof int[] a) {
            for (int i = 0; i < RowList.GROUP; i++) {
                a[rows[first + i]] = memory.get(JAVA_INT_UNALIGNED, start + 4L * rows[first + i]);
            }
        } else if (array instanceof double[] a) {
            for (int i = 0; i < RowList.GROUP; i++) {
                a[rows[first + i]] =
                        memory.get(JAVA_DOUBLE_UNALIGNED, start + 8L * rows[first + i]);
            }
        } else {
            for (int i = first; i < first + RowList.GROUP; i++) {
                load(chunk.memory, rows[i], rows[i] + 1);
            }
        }
    }

    /** Returns the first cell from {@code from} on that is not as in the chunk, or {@code to}. */
    int firstDifference(MemorySegment chunk, int from, int to) {
        long start = (long) from * bytes;
        long end = (long) to * bytes;
        long at = MemorySegment.mismatch(chunk, offset + start, offset + end, wrapped, start, end);
        return at < 0 ? to : from + (int) at / bytes;
    }

    @SuppressWarnings("EnumOrdinal")
    private void useArray(PrimitiveType type, int capacity) {
        Buffer buffer = buffers[type.ordinal()];
        if (buffer == null || buffer.length < capacity) {
            Object fresh = type.newArray(capacity);
            buffer = new Buffer(fresh, type.wrap(fresh), capacity);
            buffers[type.ordinal()] = buffer;
        }
        array = buffer.array;
        wrapped = buffer.segment;
        bytes = type.bytes;
    }
}
