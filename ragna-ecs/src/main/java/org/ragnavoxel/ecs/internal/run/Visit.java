package org.ragnavoxel.ecs.internal.run;

import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.storage.Archetype;
import org.ragnavoxel.ecs.internal.storage.Chunk;
import org.ragnavoxel.ecs.internal.storage.Slot;
import org.ragnavoxel.ecs.internal.storage.Storage;

/**
 * One level of iteration on one thread: the chunk it is at and that chunk's mirrored columns. While
 * a column is mirrored the mirror is the truth, and whatever else touches the column goes through
 * here first. Visits are reused, so iterating allocates nothing a chunk.
 */
public final class Visit {
    /** For {@link #ownTick}: the query does not watch changes. */
    public static final long NO_TICK = -1;

    private static final int NO_SLOT = -1;

    public final Context context;
    public final Plan plan = new Plan();

    /** The stamp for this iteration's writes that keeps them from coming back to it as changes. */
    public long ownTick = NO_TICK;

    /** The inner visit for which the mirrors were written back, and that will reload them. */
    @Nullable Visit suspendedBy;

    private final Storage storage;
    private @Nullable Chunk chunk;
    private int firstRow;
    private int rows;
    private boolean newRows;
    private Mirror[] mirrors = new Mirror[0];
    private int mirrored;
    private @Nullable Object[] views = new Object[0];
    private Object[] arguments = new Object[0];
    private Context[] tasks = new Context[0];

    Visit(Context context, Storage storage) {
        this.context = context;
        this.storage = storage;
    }

    public Storage storage() {
        return storage;
    }

    public Chunk chunk() {
        return Objects.requireNonNull(chunk);
    }

    public int rows() {
        return rows;
    }

    /** The chunk's row that this visit calls row 0. */
    public int firstRow() {
        return firstRow;
    }

    public void open(Chunk next, int rowCount) {
        chunk = next;
        firstRow = 0;
        rows = rowCount;
        newRows = false;
    }

    /** Opens rows that were just created, which no other thread can be visiting. */
    public void openNew(Chunk next, int first, int rowCount) {
        open(next, rowCount);
        firstRow = first;
        newRows = true;
    }

    /** Where a column's first visited cell lies in the chunk. */
    public int offsetOf(int column) {
        Archetype archetype = chunk().archetype;
        return archetype.columnOffsets[column] + firstRow * archetype.columnTypes[column].bytes;
    }

    public void close() {
        try {
            storeAll();
        } finally {
            mirrored = 0;
            chunk = null;
        }
    }

    /** The chunk's slot for a component that is about to be read. */
    public Slot slot(Class<?> type) {
        Slot slot = chunk().slot(type);
        if (slot == null) {
            throw new NoSuchElementException(
                    "This chunk has no " + type.getName() + ": list it in the query, or ask has()");
        }
        context.checkRead(type);
        return slot;
    }

    /** Returns the array that mirrors the entities' indices. */
    public Object mirrorEntities() {
        return addMirror(NO_SLOT, 0, false);
    }

    /** Returns the array that mirrors a field. */
    public Object mirror(Slot slot, int field, boolean writable) {
        int column = slot.first + field;
        for (int i = 0; i < mirrored; i++) {
            if (mirrors[i].column == column) {
                return mirrors[i].array;
            }
        }
        return addMirror(slot.index, column, writable);
    }

    public boolean hasMirrors() {
        return mirrored > 0;
    }

    /** Writes back the mirrors that may have changed. */
    public void storeAll() {
        for (int i = 0; i < mirrored; i++) {
            store(mirrors[i], 0, rows);
        }
    }

    public void loadAll() {
        for (int i = 0; i < mirrored; i++) {
            mirrors[i].load(chunk(), 0, rows);
        }
    }

    /** Checks that the component may be written, and records that it was. */
    public void markWritten(Slot slot) {
        if (!newRows) {
            context.checkWrite(chunk(), slot.component.type);
        }
        chunk().touch(slot.index, ownTick == NO_TICK ? storage.tick() : ownTick);
    }

    /** What the API last attached to the current chunk at this level. */
    public @Nullable Object view() {
        int id = chunk().id;
        return id < views.length ? views[id] : null;
    }

    public void setView(Object view) {
        int id = chunk().id;
        if (id >= views.length) {
            views = Arrays.copyOf(views, id * 2 + 1);
        }
        views[id] = view;
    }

    /** Room for the arrays that a generated loop takes. */
    public Object[] arguments(int count) {
        if (arguments.length < count) {
            arguments = new Object[count];
        }
        return arguments;
    }

    /** At least {@code count} contexts for the tasks of a parallel iteration. */
    public Context[] tasks(int count) {
        if (tasks.length < count) {
            int known = tasks.length;
            tasks = Arrays.copyOf(tasks, count);
            for (int i = known; i < count; i++) {
                tasks[i] = context.newTask();
            }
        }
        return tasks;
    }

    boolean mirrors(Chunk other) {
        return mirrored > 0 && suspendedBy == null && chunk().id == other.id;
    }

    void storeRow(Slot slot, int chunkRow) {
        int row = chunkRow - firstRow;
        for (int i = 0; i < mirrored && row >= 0 && row < rows; i++) {
            if (mirrors[i].slot == slot.index) {
                store(mirrors[i], row, row + 1);
            }
        }
    }

    void loadRow(Slot slot, int chunkRow) {
        int row = chunkRow - firstRow;
        for (int i = 0; i < mirrored && row >= 0 && row < rows; i++) {
            if (mirrors[i].slot == slot.index) {
                mirrors[i].load(chunk(), row, row + 1);
            }
        }
    }

    private void store(Mirror mirror, int from, int to) {
        if (!mirror.writable) {
            return;
        }
        Chunk current = chunk();
        Slot slot = current.archetype.slots[mirror.slot];
        Class<?> type = slot.component.type;
        // Comparing costs twice as much as copying, so it is done only where the answer matters.
        if (storage.watched(type) || !context.mayWrite(current, type)) {
            if (!mirror.differs(current, from, to)) {
                return;
            }
            markWritten(slot);
        }
        mirror.store(current, from, to);
    }

    private Object addMirror(int slot, int column, boolean writable) {
        if (mirrored == mirrors.length) {
            mirrors = Arrays.copyOf(mirrors, mirrored + 1);
            mirrors[mirrored] = new Mirror();
        }
        Mirror mirror = mirrors[mirrored];
        mirror.bind(chunk(), slot, column, offsetOf(column), writable);
        mirror.load(chunk(), 0, rows);
        mirrored++;
        return mirror.array;
    }
}
