package org.ragnavoxel.ecs.internal.run;

import java.util.Arrays;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.storage.Archetype;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
import org.ragnavoxel.ecs.internal.storage.Slot;
import org.ragnavoxel.ecs.internal.storage.Storage;

/**
 * One level of iteration on one thread: the chunk it is at and that chunk's mirrored columns.
 * Visits are reused, so iterating allocates nothing a chunk. Nor does it store a reference a chunk:
 * the default collector's write barrier would wait each time for the chunk's writes to drain.
 */
public final class Visit {
    /** For {@link #ownTick}: the query does not watch changes. */
    public static final long NO_TICK = -1;

    private static final int NO_CHUNK = -1;

    public final Context context;
    public final Plan plan = new Plan();
    public final Overlap overlap = new Overlap(this);

    /** The stamp for this iteration's writes that keeps them from coming back to it as changes. */
    public long ownTick = NO_TICK;

    /** The stamp for all writes of a fused loop, which has had its place in time set beforehand. */
    public long fixedTick = NO_TICK;

    /** Whether a loop is working on the chunk itself, which is then the truth. */
    public boolean inPlace;

    public final RowList listed = new RowList();

    private final Storage storage;
    private final ReadAhead ahead;
    private final Mirrors own = new Mirrors(listed);

    /** Its own, or those of an outer visit that is at the same rows. */
    private Mirrors mirrors = own;

    private int chunkId = NO_CHUNK;
    private int firstRow;

    /** The JIT drops a load whose result goes nowhere. */
    @SuppressWarnings("UnusedVariable")
    private int sink;

    private int rows;
    private boolean newRows;
    private @Nullable Object[] views = new Object[0];
    private Object[] arguments = new Object[0];
    private Context[] tasks = new Context[0];

    Visit(Context context, Storage storage) {
        this.context = context;
        this.storage = storage;
        ahead = new ReadAhead(storage);
    }

    public Storage storage() {
        return storage;
    }

    public ArchetypeChunk chunk() {
        return storage.chunkWithId(chunkId);
    }

    public int rows() {
        return rows;
    }

    /** The chunk's row that this visit calls row 0. */
    public int firstRow() {
        return firstRow;
    }

    /** Opens the first rows of a chunk. This is the context's innermost visit. */
    public void open(int id, int rowCount) {
        Visit outer = context.outerVisitOf(id);
        if (outer != null) {
            context.noteNestedVisit(id);
        }
        if (outer != null && !outer.inPlace) {
            outer.storeAll();
            mirrors = outer.mirrors;
            mirrors.extend(outer.chunk(), rowCount);
        }
        start(id, 0, rowCount, false);
    }

    /** Makes loops by entity take the rows that a step lists, or all if it lists none. */
    public void select(Plan followed, int step) {
        listed.take(followed, step);
    }

    /**
     * For a loop by entity: lets the mirrors skip the rows that are not listed, where that pays.
     */
    @SuppressWarnings("ReferenceEquality")
    public void mirrorListedOnly() {
        if (listed.size * 8 < rows && mirrors == own) {
            if (context.isFused()) {
                own.expectListedWrites();
            } else {
                own.holdListedOnly();
            }
        }
    }

    /** Opens rows that were just created, which no other visit can be at. */
    public void openNew(ArchetypeChunk next, int first, int rowCount) {
        start(next.id, first, rowCount, true);
    }

    /** Where a column's first visited cell lies in the chunk. */
    public int offsetOf(int column) {
        Archetype archetype = chunk().archetype;
        int offset = archetype.columnOffsets[column];
        return firstRow == 0 ? offset : offset + firstRow * archetype.columnTypes[column].bytes;
    }

    @SuppressWarnings("ReferenceEquality")
    public void close() {
        try {
            storeAll();
        } finally {
            chunkId = NO_CHUNK;
            own.forget();
            if (mirrors != own) {
                mirrors = own;
            }
        }
    }

    /** The chunk's slot for a component that is about to be read. */
    public Slot slot(Class<?> type) {
        return slot(chunk(), type);
    }

    /** The same, for a caller that has this visit's chunk at hand. */
    public Slot slot(ArchetypeChunk chunk, Class<?> type) {
        Slot slot = chunk.slot(type);
        if (slot == null) {
            throw new NoSuchElementException(
                    "This chunk has no " + type.getName() + ": list it in the query, or ask has()");
        }
        context.checkRead(type);
        return slot;
    }

    /** Returns the array that mirrors the entities' indices. */
    public Object mirrorEntities() {
        return mirrors.array(chunk(), Mirrors.NO_SLOT, 0, false);
    }

    /** Returns the array that mirrors a field. */
    public Object mirror(Slot slot, int field, boolean writable) {
        return mirrors.array(chunk(), slot.index, slot.first + field, writable);
    }

    /** Whether nothing has mirrors of these rows, or can get any but through a nested visit. */
    @SuppressWarnings("ReferenceEquality")
    public boolean mayWorkInPlace() {
        return mirrors == own && own.isEmpty();
    }

    public boolean hasMirrors() {
        return !mirrors.isEmpty();
    }

    /** Prepares for the steps from {@code step} to before {@code end}, once one is done. */
    public void readAhead(Plan followed, int step, int end) {
        ahead.prepare(own, followed, step, end);
    }

    /** Writes back the mirrors that may have changed. */
    public void storeAll() {
        if (hasMirrors()) {
            mirrors.storeAll(this, chunk());
        }
    }

    /** Writes back its own mirrors, of which no column is in use, and forgets them. */
    public void dropMirrors() {
        storeAll();
        own.forget();
    }

    /** Ends one of the fused loops over this chunk. The next finds its mirrors loaded. */
    public void handOver() {
        mirrors.storeWatched(this, chunk());
    }

    /** Reads some whole chunks into the cache, from a step to before {@code end}. */
    public void sweep(Plan followed, int step, int end) {
        // The views have left the cache too, and come back faster side by side.
        for (int i = step; i < end; i++) {
            int id = followed.chunkId(i);
            sink += id < views.length && views[id] instanceof Visit ? 1 : 0;
        }
        ahead.sweep(followed, step, end);
    }

    public void loadAll() {
        if (hasMirrors()) {
            mirrors.loadAll(chunk());
        }
    }

    /** Checks that a component may be written, and records that it was in all rows. */
    public void markWritten(ArchetypeChunk chunk, Slot slot) {
        if (checkWrite(chunk, slot)) {
            chunk.markAll(slot, stamp(slot));
        }
    }

    /** The same for one row. */
    public void markWritten(ArchetypeChunk chunk, Slot slot, int row) {
        if (checkWrite(chunk, slot)) {
            chunk.mark(slot, row, stamp(slot));
        }
    }

    /** The same for the rows that a loop by entity takes. */
    public void markSelected(Slot slot) {
        if (listed.size == 0) {
            markWritten(chunk(), slot);
        }
        for (int i = 0; i < listed.size; i++) {
            markWritten(chunk(), slot, listed.rows[i]);
        }
    }

    /** Whether it matters in which rows a component is written now. */
    boolean needsMarks(ArchetypeChunk chunk, Slot slot) {
        return !newRows
                && slot.changes.watched()
                && !chunk.allChangedAfter(slot.index, stamp(slot) - 1);
    }

    /** Returns whether the write is to be recorded. New rows are stamped once they are ready. */
    private boolean checkWrite(ArchetypeChunk chunk, Slot slot) {
        if (newRows) {
            return false;
        }
        if (context.restricted()) {
            context.checkWrite(chunk, slot.component.type);
        }
        return slot.changes.watched();
    }

    private long stamp(Slot slot) {
        if (fixedTick != NO_TICK) {
            return fixedTick;
        }
        // To see a write of its own again is better than to hide it from a nested query.
        return ownTick != NO_TICK && !slot.changes.readAfter(ownTick) ? ownTick : storage.tick();
    }

    /** What the API last attached to the current chunk at this level. */
    public @Nullable Object view() {
        return chunkId < views.length ? views[chunkId] : null;
    }

    public void setView(Object view) {
        if (chunkId >= views.length) {
            views = Arrays.copyOf(views, chunkId * 2 + 1);
        }
        views[chunkId] = view;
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

    boolean isAt(int id) {
        return chunkId == id;
    }

    boolean isAtNewRows() {
        return newRows;
    }

    void storeRow(Slot slot, int chunkRow) {
        mirrors.storeRow(this, chunk(), slot, chunkRow);
    }

    void loadRow(Slot slot, int chunkRow) {
        mirrors.loadRow(chunk(), slot, chunkRow);
    }

    private void start(int id, int first, int rowCount, boolean fresh) {
        chunkId = id;
        firstRow = first;
        rows = rowCount;
        newRows = fresh;
        own.reset(first, rowCount);
    }
}
