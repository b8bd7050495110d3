package org.ragnavoxel.ecs.internal.storage;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.memory.Unchecked;

/**
 * Moves a row from one archetype to another, with the components that both have. It follows tables:
 * a world has thousands of transitions, and code for each would spend its time waiting for the JIT.
 * An entry is a pair, with the source's number in its upper half and the target's in the lower.
 */
public final class Transition {
    private static final int[] NONE = {};

    final Archetype target;

    /** The target's slot for the component being added, if one is. */
    private final @Nullable Slot added;

    /** The offsets of the columns, by the size of their cells. */
    private int[] ints = NONE;

    private int[] longs = NONE;
    private int[] shorts = NONE;
    private int[] bytes = NONE;

    /** The numbers of the object arrays. */
    private int[] objects = NONE;

    /** Whether it has anything but {@link #ints} to copy. */
    private final boolean mixed;

    /** For each of the target's slots, the source's. */
    private final int[] sourceSlots;

    Transition(Archetype source, Archetype target, @Nullable Slot added) {
        this.target = target;
        this.added = added;
        sourceSlots = new int[target.slots.length];
        for (Slot from : source.slots) {
            Slot to = target.slot(from.type);
            if (to == null) {
                continue;
            }
            sourceSlots[to.index] = from.index;
            if (!from.component.split()) {
                objects = with(objects, from.first, to.first);
            }
            for (int field = 0; field < from.component.members.size(); field++) {
                int in = source.columnOffsets[from.first + field];
                int out = target.columnOffsets[to.first + field];
                switch (source.columnTypes[from.first + field].bytes) {
                    case Integer.BYTES -> ints = with(ints, in, out);
                    case Long.BYTES -> longs = with(longs, in, out);
                    case Short.BYTES -> shorts = with(shorts, in, out);
                    default -> bytes = with(bytes, in, out);
                }
            }
        }
        mixed = longs.length + shorts.length + bytes.length + objects.length > 0;
    }

    /**
     * Writes the new row but for an added component, and makes the old a hole. Adding, removing and
     * compacting take the same path through it, so none of them discards the others' compiled code.
     */
    void move(int index, ArchetypeChunk from, int fromRow, ArchetypeChunk to, int toRow) {
        long read = from.base + (long) fromRow * Integer.BYTES;
        long write = to.base + (long) toRow * Integer.BYTES;
        for (int pair : ints) {
            copyInt(from.memory, read, to.memory, write, pair);
        }
        if (mixed) {
            copyOthers(from, fromRow, to, toRow);
        }
        to.setEntity(toRow, index);
        from.makeHole(fromRow);
    }

    /** Writes the component that the entity gains, if it gains one. */
    void writeAdded(ArchetypeChunk to, int toRow, @Nullable Object component) {
        if (added != null) {
            added.write(to, toRow, Objects.requireNonNull(component));
        }
    }

    /** A change that nobody has seen yet follows its row; one that was seen stays as old. */
    @SuppressWarnings("ReferenceEquality")
    void carryStamps(ArchetypeChunk from, int fromRow, ArchetypeChunk to, int toRow, long tick) {
        for (Slot slot : target.watchedSlots) {
            long stamp = slot == added ? tick : from.stampOf(sourceSlots[slot.index], fromRow);
            to.replaceStamp(slot, toRow, stamp);
        }
    }

    /**
     * A segment is slow until the JIT has optimised its caller. A method that is called for each
     * cell gets there ten times sooner than {@link #move}, and is too long for C1 to inline.
     */
    private static void copyInt(
            MemorySegment from, long read, MemorySegment to, long write, int pair) {
        int cell = Unchecked.segment(from).get(JAVA_INT_UNALIGNED, read + first(pair));
        Unchecked.segment(to).set(JAVA_INT_UNALIGNED, write + second(pair), cell);
    }

    private void copyOthers(ArchetypeChunk from, int fromRow, ArchetypeChunk to, int toRow) {
        MemorySegment in = Unchecked.segment(from.memory);
        MemorySegment out = Unchecked.segment(to.memory);
        for (int pair : longs) {
            long cell = in.get(JAVA_LONG_UNALIGNED, from.base + first(pair) + 8L * fromRow);
            out.set(JAVA_LONG_UNALIGNED, to.base + second(pair) + 8L * toRow, cell);
        }
        for (int pair : shorts) {
            short cell = in.get(JAVA_SHORT_UNALIGNED, from.base + first(pair) + 2L * fromRow);
            out.set(JAVA_SHORT_UNALIGNED, to.base + second(pair) + 2L * toRow, cell);
        }
        for (int pair : bytes) {
            byte cell = in.get(JAVA_BYTE, from.base + first(pair) + fromRow);
            out.set(JAVA_BYTE, to.base + second(pair) + toRow, cell);
        }
        for (int pair : objects) {
            to.objects(second(pair))[toRow] = from.objects(first(pair))[fromRow];
        }
    }

    private static int[] with(int[] pairs, int from, int to) {
        int[] longer = Arrays.copyOf(pairs, pairs.length + 1);
        longer[pairs.length] = from << Character.SIZE | to;
        return longer;
    }

    private static int first(int pair) {
        return pair >>> Character.SIZE;
    }

    private static int second(int pair) {
        return (char) pair;
    }
}
