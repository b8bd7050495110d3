package org.ragnavoxel.ecs.internal.storage;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.Primitive;

/** Copies a row's components from one archetype to another, as far as both have them. */
final class Transition {
    final Archetype target;

    /** The target's slot for the component being added, if one is. */
    final @Nullable Slot added;

    /** Runs of columns of four-byte cells, the usual kind: both offsets and the source's length. */
    private final int[] words;

    private final int sourceStride;
    private final int targetStride;

    /** Triples of the source's offset, the target's offset and the size, for other cells. */
    private final int[] cells;

    /** Pairs of the source's and the target's object array. */
    private final int[] objects;

    /** Pairs of the source's and the target's slot. */
    private final int[] slots;

    Transition(Archetype source, Archetype target, @Nullable Slot added) {
        this.target = target;
        this.added = added;
        IntStream.Builder wordPlan = IntStream.builder();
        IntStream.Builder cellPlan = IntStream.builder();
        IntStream.Builder objectPlan = IntStream.builder();
        IntStream.Builder slotPlan = IntStream.builder();
        for (Slot from : source.slots) {
            Slot to = target.slot(from.component.type);
            if (to == null) {
                continue;
            }
            slotPlan.add(from.index).add(to.index);
            if (!from.component.split()) {
                objectPlan.add(from.first).add(to.first);
            }
            for (int field = 0; field < from.component.members.size(); field++) {
                int bytes = source.columnTypes[from.first + field].bytes;
                IntStream.Builder plan = bytes == Integer.BYTES ? wordPlan : cellPlan;
                plan.add(source.columnOffsets[from.first + field])
                        .add(target.columnOffsets[to.first + field]);
                if (bytes != Integer.BYTES) {
                    plan.add(bytes);
                }
            }
        }
        sourceStride = Primitive.columnBytes(source.capacity, Integer.BYTES);
        targetStride = Primitive.columnBytes(target.capacity, Integer.BYTES);
        words = runs(wordPlan.build().toArray());
        cells = cellPlan.build().toArray();
        objects = objectPlan.build().toArray();
        slots = slotPlan.build().toArray();
    }

    void copy(Chunk from, int fromRow, Chunk to, int toRow) {
        MemorySegment in = from.memory;
        MemorySegment out = to.memory;
        for (int i = 0; i < words.length; i += 3) {
            long source = words[i] + (long) fromRow * Integer.BYTES;
            long target = words[i + 1] + (long) toRow * Integer.BYTES;
            // C2 would unroll a loop that it can count, which costs more than it saves on so few.
            for (long end = source + words[i + 2]; source < end; source += sourceStride) {
                out.set(JAVA_INT_UNALIGNED, target, in.get(JAVA_INT_UNALIGNED, source));
                target += targetStride;
            }
        }
        for (int i = 0; i < cells.length; i += 3) {
            int bytes = cells[i + 2];
            int source = cells[i] + fromRow * bytes;
            int target = cells[i + 1] + toRow * bytes;
            if (bytes == 8) {
                out.set(JAVA_LONG_UNALIGNED, target, in.get(JAVA_LONG_UNALIGNED, source));
            } else if (bytes == 2) {
                out.set(JAVA_SHORT_UNALIGNED, target, in.get(JAVA_SHORT_UNALIGNED, source));
            } else {
                out.set(JAVA_BYTE, target, in.get(JAVA_BYTE, source));
            }
        }
        for (int i = 0; i < objects.length; i += 2) {
            to.objects(objects[i + 1])[toRow] = from.objects(objects[i])[fromRow];
        }
    }

    /** Joins pairs of offsets that are neighbours on both sides. */
    private int[] runs(int[] pairs) {
        IntStream.Builder runs = IntStream.builder();
        for (int start = 0, end = 2; start < pairs.length; start = end, end += 2) {
            while (end < pairs.length
                    && pairs[end] == pairs[end - 2] + sourceStride
                    && pairs[end + 1] == pairs[end - 1] + targetStride) {
                end += 2;
            }
            runs.add(pairs[start]).add(pairs[start + 1]).add((end - start) / 2 * sourceStride);
        }
        return runs.build().toArray();
    }

    /** A change that nobody has seen yet follows its row; one that was seen stays as old. */
    void carryVersions(Chunk from, Chunk to) {
        for (int i = 0; i < slots.length; i += 2) {
            to.touch(slots[i + 1], from.versions[slots[i]]);
        }
    }
}
