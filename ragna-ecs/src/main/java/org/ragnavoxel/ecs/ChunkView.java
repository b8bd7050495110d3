package org.ragnavoxel.ecs;

import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.bulk.Bulk;
import org.ragnavoxel.ecs.internal.bulk.Operation;
import org.ragnavoxel.ecs.internal.bulk.Selection;
import org.ragnavoxel.ecs.internal.run.OutOfLine;
import org.ragnavoxel.ecs.internal.run.Visit;
import org.ragnavoxel.ecs.internal.storage.Archetype;
import org.ragnavoxel.ecs.internal.storage.Slot;

/**
 * One chunk's rows, as columns. Any component of the chunk can be reached, listed in the query or
 * not. The view and its columns are for the callback's thread, and throw on any other or once it
 * has returned.
 *
 * <p>The bulk operations work on every row, and on several fields at once: the nth field of the
 * target goes with the nth of the source. On float fields their numbers are first rounded to
 * floats. They give the same bits with and without the Vector API.
 */
public final class ChunkView {
    private static final int NONE = -1;
    private static final OutOfLine<ChunkView, Field<?>, Column> OPEN_FIELD =
            OutOfLine.of(MethodHandles.lookup(), "openField", Column.class, Field.class);

    private final Visit visit;
    private final Archetype archetype;

    // Views and columns are made once for each chunk: nothing is allocated in a steady frame, and
    // one that is kept too long can never show another chunk's rows.
    private @Nullable Column @Nullable [] columns;
    private int lastOpened = NONE;
    private long thread = Column.CLOSED;

    private ChunkView(Visit visit) {
        this.visit = visit;
        archetype = visit.chunk().archetype;
    }

    static void show(Visit visit, Consumer<ChunkView> action) {
        ChunkView view = (ChunkView) visit.view();
        if (view == null) {
            view = new ChunkView(visit);
            visit.setView(view);
        }
        view.thread = Thread.currentThread().threadId();
        try {
            action.accept(view);
        } finally {
            view.thread = Column.CLOSED;
            while (view.lastOpened != NONE) {
                view.lastOpened = Objects.requireNonNull(view.columns()[view.lastOpened]).close();
            }
        }
    }

    /** {@return the number of rows, at least 1} */
    public int count() {
        return visit().rows();
    }

    /**
     * {@return whether this chunk's entities have a component}
     *
     * @param type the component's class
     */
    public boolean has(Class<?> type) {
        return visit().chunk().archetype.slot(Objects.requireNonNull(type, "type")) != null;
    }

    /**
     * {@return the entity in a row}
     *
     * @param row from 0 to below {@link #count()}
     */
    public Entity entity(int row) {
        Objects.checkIndex(row, count());
        return Entity.ofBits(
                visit.storage().entities.handleOf(visit.chunk().entityAt(visit.firstRow() + row)));
    }

    /** {@return the entities of all rows} */
    public EntityColumn entities() {
        int count = count();
        Column column = columns()[0];
        if (column == null) {
            column = new EntityColumn(this);
            columns()[0] = column;
        }
        return (EntityColumn) opened(column, 0, count);
    }

    /**
     * {@return one field of a split component} Fetch it before the loop over the rows, which the
     * JIT can then vectorise. It counts as changed only if a value in it ends up different.
     *
     * @param <C> the class of column
     * @param field the field
     */
    @SuppressWarnings("unchecked")
    public <C extends Column> C column(Field<C> field) {
        return (C) OPEN_FIELD.call(this, field);
    }

    /**
     * {@return the objects of an unsplit component}
     *
     * @param <T> the component
     * @param type its class
     */
    @SuppressWarnings("unchecked")
    public <T> ObjectColumn<T> column(Class<T> type) {
        Slot slot = visit().slot(Objects.requireNonNull(type, "type"));
        if (slot.component.split()) {
            throw new IllegalArgumentException(
                    type.getName() + " is split into fields: use column(Field)");
        }
        int place = archetype.columnTypes.length + slot.index;
        Column column = columns()[place];
        if (column == null) {
            column = new ObjectColumn<T>(visit, slot);
            columns()[place] = column;
        }
        return (ObjectColumn<T>) opened(column, place, visit.rows());
    }

    /**
     * Sets {@code target += source}.
     *
     * @param <C> floats or doubles
     * @param target the fields to change
     * @param source as many fields
     */
    public <C extends Column.Real> void add(Fields<C> target, Fields<C> source) {
        Bulk.apply(visit(), Operation.ADD, target.selection, source.selection, 0, 0);
    }

    /**
     * Sets {@code target += amount}.
     *
     * @param target the fields to change
     * @param amount the number to add
     */
    public void add(Fields<? extends Column.Real> target, double amount) {
        apply(Operation.OFFSET, target, amount, 0);
    }

    /**
     * Sets {@code target *= factor}.
     *
     * @param target the fields to change
     * @param factor the number to multiply by
     */
    public void scale(Fields<? extends Column.Real> target, double factor) {
        apply(Operation.SCALE, target, factor, 0);
    }

    /**
     * Sets {@code target += source * factor}, rounding once as {@link Math#fma} does.
     *
     * @param <C> floats or doubles
     * @param target the fields to change
     * @param source as many fields
     * @param factor the number to multiply the source by
     */
    public <C extends Column.Real> void fma(Fields<C> target, Fields<C> source, double factor) {
        Bulk.apply(visit(), Operation.FMA, target.selection, source.selection, factor, 0);
    }

    /**
     * Sets {@code target = value}.
     *
     * @param target the fields to change
     * @param value the new value
     */
    public void fill(Fields<? extends Column.Real> target, double value) {
        apply(Operation.FILL, target, value, 0);
    }

    /**
     * Sets {@code target = source}.
     *
     * @param <C> any class of column
     * @param target the fields to change
     * @param source as many fields
     */
    public <C extends Column> void copy(Fields<C> target, Fields<C> source) {
        Bulk.copy(visit(), target.selection, source.selection);
    }

    /**
     * Limits the target to a range. NaN stays NaN.
     *
     * @param target the fields to change
     * @param min the least value
     * @param max the greatest value
     */
    public void clamp(Fields<? extends Column.Real> target, double min, double max) {
        if (!(min <= max)) {
            throw new IllegalArgumentException("Cannot clamp to [" + min + ", " + max + "]");
        }
        apply(Operation.CLAMP, target, min, max);
    }

    Column openField(Field<?> field) {
        Selection selection = field.selection;
        Slot slot = visit().slot(selection.owner);
        int place = slot.first + selection.first;
        Column column = columns()[place];
        if (column == null) {
            column = field.newColumn.get();
            columns()[place] = column;
        }
        column.bind(visit.mirror(slot, selection.first, true));
        return opened(column, place, visit.rows());
    }

    private void apply(Operation op, Fields<?> target, double a, double b) {
        Bulk.apply(visit(), op, target.selection, target.selection, a, b);
    }

    private Visit visit() {
        if (thread != Thread.currentThread().threadId()) {
            throw Column.misuse("A chunk view", thread);
        }
        return visit;
    }

    /** The primitive columns by number, and then the object columns by slot. */
    private @Nullable Column[] columns() {
        if (columns == null) {
            columns = new Column[archetype.columnTypes.length + archetype.slots.length];
        }
        return columns;
    }

    private Column opened(Column column, int place, int count) {
        if (column.open(count, lastOpened)) {
            lastOpened = place;
        }
        return column;
    }
}
