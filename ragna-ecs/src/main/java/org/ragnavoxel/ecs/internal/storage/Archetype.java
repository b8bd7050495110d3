package org.ragnavoxel.ecs.internal.storage;

import static org.ragnavoxel.ecs.internal.component.ComponentType.CHUNK_BYTES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.ClassMap;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;

/**
 * The entities that have exactly one set of components, and the layout of their chunks. Every chunk
 * but the last is full, if only of holes until the next compaction. Column 0 holds the entities'
 * indices.
 */
public final class Archetype {
    /** With a multiple of this many rows, columns of floats follow each other with no gap. */
    private static final int ROW_MULTIPLE = PrimitiveType.ALIGNMENT / Float.BYTES;

    /** What an unsplit component counts towards a row, which bounds the arrays beside a chunk. */
    private static final int REFERENCE_BYTES = 4;

    public final Slot[] slots;
    public final int capacity;
    public final PrimitiveType[] columnTypes;
    public final int[] columnOffsets;
    final int objectColumns;

    /** Moves a row within the archetype. */
    final Transition compaction;

    /** The slots whose changes some query watches. */
    Slot[] watchedSlots = {};

    ClassMap<Transition> additions = ClassMap.empty();
    ArchetypeChunk[] chunks = new ArchetypeChunk[0];
    int usedChunks;

    /** The last of the chunks in use, which takes new rows. */
    @Nullable ArchetypeChunk last;

    int holes;

    /** The locations of the holes, and of some that have gone with their chunks since. */
    int[] vacatedAt = new int[0];

    int vacated;
    boolean awaitsCompaction;

    /** How many of the last rows are still being initialised. */
    int hiddenRows;

    /** The slots by their classes' hashes, in open addressing, at most a quarter full. */
    final @Nullable Slot[] slotTable;

    Archetype(List<ComponentType> components, Function<Class<?>, ChangeWatch> changes) {
        // No streams here: a frame may make hundreds of archetypes before this is compiled.
        List<PrimitiveType> columns = new ArrayList<>();
        columns.add(PrimitiveType.INT);
        int unsplit = 0;
        for (ComponentType component : components) {
            unsplit += component.split() ? 0 : 1;
            for (int i = 0; i < component.members.size(); i++) {
                columns.add(component.members.get(i).primitive());
            }
        }
        columnTypes = columns.toArray(new PrimitiveType[0]);
        objectColumns = unsplit;
        capacity = capacity(columnTypes, objectColumns);
        if (capacity == 0) {
            throw new IllegalArgumentException(
                    "%s are too large for a 16 KiB chunk: they have %d fields and %d fit. Mark one @Unsplit."
                            .formatted(
                                    components.stream().map(c -> c.type.getName()).toList(),
                                    columnTypes.length - 1,
                                    CHUNK_BYTES / PrimitiveType.ALIGNMENT - 1));
        }
        columnOffsets = offsets(columnTypes, capacity);

        slots = new Slot[components.size()];
        slotTable = new Slot[Integer.highestOneBit(slots.length + 1) * 8];
        int column = 1;
        int objects = 0;
        for (int i = 0; i < slots.length; i++) {
            ComponentType component = components.get(i);
            int first = component.split() ? column : objects++;
            slots[i] =
                    new Slot(
                            component,
                            changes.apply(component.type),
                            i,
                            first,
                            columnOffsets[column],
                            capacity);
            int place = System.identityHashCode(component.type);
            while (slotTable[place & (slotTable.length - 1)] != null) {
                place++;
            }
            slotTable[place & (slotTable.length - 1)] = slots[i];
            column += component.members.size();
        }

        compaction = new Transition(this, this, null);
        findWatchedSlots();
    }

    void findWatchedSlots() {
        List<Slot> watched = new ArrayList<>();
        for (Slot slot : slots) {
            if (slot.changes.watched()) {
                watched.add(slot);
            }
        }
        watchedSlots = watched.toArray(new Slot[0]);
    }

    public @Nullable Slot slot(Class<?> type) {
        return find(slotTable, type);
    }

    /**
     * The first probe stands outside the loop, which keeps the usual case to a few instructions.
     */
    static @Nullable Slot find(@Nullable Slot[] table, Class<?> type) {
        int place = System.identityHashCode(type);
        Slot slot = table[place & (table.length - 1)];
        return slot == null || slot.type == type ? slot : findFurther(table, type, place);
    }

    private static @Nullable Slot findFurther(@Nullable Slot[] table, Class<?> type, int place) {
        Slot slot;
        do {
            slot = table[++place & (table.length - 1)];
        } while (slot != null && slot.type != type);
        return slot;
    }

    public int visibleRows() {
        return last == null ? 0 : (usedChunks - 1) * capacity + last.count - hiddenRows;
    }

    public ArchetypeChunk chunk(int number) {
        return chunks[number];
    }

    void noteVacated(int location) {
        if (vacated == vacatedAt.length) {
            vacatedAt = Arrays.copyOf(vacatedAt, 2 * vacated + 8);
        }
        vacatedAt[vacated++] = location;
    }

    void swapChunks(int a, int b) {
        ArchetypeChunk first = chunks[a];
        chunks[a] = chunks[b];
        chunks[a].number = a;
        chunks[b] = first;
        first.number = b;
    }

    /** Returns a new list. */
    List<ComponentType> components() {
        List<ComponentType> components = new ArrayList<>();
        for (Slot slot : slots) {
            components.add(slot.component);
        }
        return components;
    }

    private static int capacity(PrimitiveType[] columns, int objectColumns) {
        int rowBytes = 0;
        for (PrimitiveType column : columns) {
            rowBytes += column.bytes;
        }
        int rows = Math.max(1, CHUNK_BYTES / (rowBytes + objectColumns * REFERENCE_BYTES));
        while (rows > 0
                && ((rows > ROW_MULTIPLE && rows % ROW_MULTIPLE != 0)
                        || offsets(columns, rows)[columns.length] > CHUNK_BYTES)) {
            rows--;
        }
        return rows;
    }

    /** Where each column starts, and then where the last one ends. */
    private static int[] offsets(PrimitiveType[] columns, int rows) {
        int[] offsets = new int[columns.length + 1];
        for (int i = 0; i < columns.length; i++) {
            offsets[i + 1] = offsets[i] + PrimitiveType.columnBytes(rows, columns[i].bytes);
        }
        return offsets;
    }
}
