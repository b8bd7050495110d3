package org.ragnavoxel.ecs;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.run.Visit;
import org.ragnavoxel.ecs.internal.storage.Slot;

/**
 * An unsplit component in a chunk. For the thread of its chunk's callback.
 *
 * @param <T> the component
 */
public final class ObjectColumn<T> extends Column {
    private final Visit visit;
    private final Slot slot;
    private final @Nullable Object[] values;

    ObjectColumn(Visit visit, Slot slot) {
        this.visit = visit;
        this.slot = slot;
        values = visit.chunk().objects(slot.first);
    }

    /**
     * {@return the object in a row, to read}
     *
     * @param row from 0 to below {@link #count()}
     */
    @SuppressWarnings("unchecked")
    public T get(int row) {
        return (T) Objects.requireNonNull(values[visit.firstRow() + check(row)]);
    }

    /**
     * {@return the object in a row, to mutate} It counts as changed.
     *
     * @param row from 0 to below {@link #count()}
     */
    public T ref(int row) {
        T value = get(row);
        visit.markWritten(visit.chunk(), slot, row);
        return value;
    }

    /**
     * Replaces the object in a row.
     *
     * @param row from 0 to below {@link #count()}
     * @param value an object of exactly the column's class
     */
    public void set(int row, T value) {
        check(row);
        Object checked = ComponentType.checkReplacement(value, slot.component.type);
        visit.markWritten(visit.chunk(), slot, row);
        values[visit.firstRow() + row] = checked;
    }
}
