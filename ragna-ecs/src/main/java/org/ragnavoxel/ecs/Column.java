package org.ragnavoxel.ecs;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One value for each row of a chunk, for the thread of that chunk's callback. A column throws
 * {@link IllegalStateException} on any other thread or once its callback has returned, and {@link
 * IndexOutOfBoundsException} for a row at or past {@link #count()}.
 */
public abstract sealed class Column
        permits Column.Real,
                BooleanColumn,
                ByteColumn,
                ShortColumn,
                CharColumn,
                IntColumn,
                LongColumn,
                ObjectColumn,
                EntityColumn {
    /** No thread has this id. */
    static final long CLOSED = 0;

    /** The id of the callback's thread. Storing the thread itself would cost a write barrier. */
    private long thread = CLOSED;

    private int count;
    private @Nullable Object bound;
    private int openedBefore;

    Column() {}

    /** {@return the number of rows} */
    public final int count() {
        if (thread != Thread.currentThread().threadId()) {
            throw misuse("A column", thread);
        }
        return count;
    }

    final int check(int row) {
        return Objects.checkIndex(row, count());
    }

    /** Takes the array that holds the values for this visit, if the column has one. */
    @SuppressWarnings("ReferenceEquality")
    final void bind(Object array) {
        if (bound != array) {
            bound = array;
            use(array);
        }
    }

    void use(Object array) {}

    /** Links the column into its view's list of open ones, or returns false if it is there. */
    final boolean open(int rows, int previous) {
        if (thread != CLOSED) {
            return false;
        }
        thread = Thread.currentThread().threadId();
        count = rows;
        openedBefore = previous;
        return true;
    }

    /** Returns the place of the next column to close. */
    final int close() {
        thread = CLOSED;
        return openedBefore;
    }

    static IllegalStateException misuse(String what, long thread) {
        return new IllegalStateException(
                what
                        + (thread == CLOSED
                                ? " is used after its callback returned"
                                : " is used by another thread than that of its callback"));
    }

    /**
     * A column of floats or doubles, on which a {@link ChunkView} can do arithmetic in bulk. For
     * the thread of its chunk's callback.
     */
    public abstract static sealed class Real extends Column permits FloatColumn, DoubleColumn {
        Real() {}
    }
}
