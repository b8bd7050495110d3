package org.ragnavoxel.ecs.internal.storage;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;

/** Moves a row from one archetype to another, with the components that both have. */
public final class Transition {
    /** The offsets of a column on both sides, and the size of its cells. */
    record Cell(int from, int to, int bytes) {
        /** The integer type that carries the cell unchanged. */
        PrimitiveType bits() {
            return switch (bytes) {
                case 1 -> PrimitiveType.BYTE;
                case 2 -> PrimitiveType.SHORT;
                case 4 -> PrimitiveType.INT;
                default -> PrimitiveType.LONG;
            };
        }
    }

    /** The numbers of a slot or of an object array on both sides. */
    record Pair(int from, int to) {}

    final Archetype source;
    final Archetype target;

    /** The target's slot for the component being added, if one is. */
    final @Nullable Slot added;

    final Cell[] cells;
    final Pair[] objects;
    private final Pair[] slots;
    private @Nullable RowMover mover;
    private int uses;

    Transition(Archetype source, Archetype target, @Nullable Slot added) {
        this.source = source;
        this.target = target;
        this.added = added;
        List<Cell> cellPlan = new ArrayList<>(List.of(new Cell(0, 0, Integer.BYTES)));
        List<Pair> objectPlan = new ArrayList<>();
        List<Pair> slotPlan = new ArrayList<>();
        for (Slot from : source.slots) {
            Slot to = target.slot(from.type);
            if (to == null) {
                continue;
            }
            slotPlan.add(new Pair(from.index, to.index));
            if (!from.component.split()) {
                objectPlan.add(new Pair(from.first, to.first));
            }
            for (int field = 0; field < from.component.members.size(); field++) {
                cellPlan.add(
                        new Cell(
                                source.columnOffsets[from.first + field],
                                target.columnOffsets[to.first + field],
                                source.columnTypes[from.first + field].bytes));
            }
        }
        cells = cellPlan.toArray(Cell[]::new);
        objects = objectPlan.toArray(Pair[]::new);
        slots = slotPlan.toArray(Pair[]::new);
    }

    /** Writes the new row, with the added component if there is one, and makes the old a hole. */
    void move(
            ArchetypeChunk from,
            int fromRow,
            ArchetypeChunk to,
            int toRow,
            @Nullable Object component) {
        if (mover != null) {
            mover.move(from, fromRow, to, toRow, component);
        } else {
            interpret(from, fromRow, to, toRow, component);
        }
    }

    /** A change that nobody has seen yet follows its row; one that was seen stays as old. */
    void carryVersions(ArchetypeChunk from, ArchetypeChunk to, long tick) {
        for (Pair slot : slots) {
            to.touch(slot.to, from.versions[slot.from]);
        }
        if (added != null) {
            to.touch(added.index, tick);
        }
    }

    private void interpret(
            ArchetypeChunk from,
            int fromRow,
            ArchetypeChunk to,
            int toRow,
            @Nullable Object value) {
        if (++uses == RowGenerator.USES_BEFORE_GENERATING && RowGenerator.suits(target)) {
            mover = RowGenerator.mover(this);
        }
        if (added != null) {
            added.write(to, toRow, Objects.requireNonNull(value));
        }
        copyCells(from.memory, fromRow, to.memory, toRow);
        for (Pair column : objects) {
            to.objects(column.to)[toRow] = from.objects(column.from)[fromRow];
        }
        from.makeHole(fromRow);
    }

    private void copyCells(MemorySegment in, long fromRow, MemorySegment out, long toRow) {
        for (Cell cell : cells) {
            long from = cell.from + fromRow * cell.bytes;
            long to = cell.to + toRow * cell.bytes;
            if (cell.bytes == 4) {
                out.set(JAVA_INT_UNALIGNED, to, in.get(JAVA_INT_UNALIGNED, from));
            } else if (cell.bytes == 8) {
                out.set(JAVA_LONG_UNALIGNED, to, in.get(JAVA_LONG_UNALIGNED, from));
            } else if (cell.bytes == 2) {
                out.set(JAVA_SHORT_UNALIGNED, to, in.get(JAVA_SHORT_UNALIGNED, from));
            } else {
                out.set(JAVA_BYTE, to, in.get(JAVA_BYTE, from));
            }
        }
    }
}
