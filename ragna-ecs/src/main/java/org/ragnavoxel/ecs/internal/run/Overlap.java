package org.ragnavoxel.ecs.internal.run;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.storage.EntityTable;
import org.ragnavoxel.ecs.internal.storage.Slot;

/**
 * What else was written to a chunk during one callback of a loop by entity, which is about to store
 * its own values there. The loop looks only at {@link #happened}, which the JIT moves out of any
 * loop whose callback cannot set it.
 */
public final class Overlap {
    public boolean happened;

    /** The slots that the running loop stores, a bit for each index modulo 64. */
    public long storedSlots;

    private final Visit visit;
    private final List<Write> writes = new ArrayList<>();

    /** A {@code set}: the object that it was given, if that is known, and the values stored. */
    private record Write(Class<?> type, int row, @Nullable Object given, Object values) {}

    Overlap(Visit visit) {
        this.visit = visit;
    }

    /** Notes that a nested iteration may have written anything. */
    void noteIteration() {
        happened |= storedSlots != 0;
    }

    void noteSet(Slot slot, int row, @Nullable Object value) {
        if ((storedSlots & 1L << slot.index) != 0) {
            happened = true;
            writes.add(new Write(slot.component.type, row, value, slot.read(visit.chunk(), row)));
        }
    }

    /**
     * Returns the value to store: the callback's, or what the chunk holds now if the callback left
     * its own as it was.
     */
    @SuppressWarnings("ReferenceEquality")
    public Object resolve(ComponentType component, int row, Object before, Object now, Object own) {
        Object base = before;
        boolean replaced = false;
        for (Write write : writes) {
            if (write.row == row && write.type == component.type) {
                replaced =
                        component.mutable ? write.given != own : !component.same(write.values, own);
                base = replaced ? base : write.values;
            }
        }
        if (component.same(own, base) || component.same(own, now)) {
            return now;
        }
        if (!replaced && component.same(now, base)) {
            return own;
        }
        int index = visit.chunk().entityAt(row);
        long handle = visit.storage().entities.handleOf(index);
        throw new IllegalStateException(
                ("The %s of %s was changed both by the callback that was given it and by a set or a"
                                + " nested query, so one change would be lost. Use one of the two ways.")
                        .formatted(
                                component.type.getName(),
                                EntityTable.name(index, (int) (handle >>> 32))));
    }

    /** Starts afresh, for the next row. */
    public void clear() {
        happened = false;
        writes.clear();
    }
}
