package org.ragnavoxel.nav.internal.columns;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that the first worker to need it works out. One that fails is tried again. */
public final class Lazy<T> {
    private @Nullable Supplier<T> maker;
    private volatile @Nullable T value;

    Lazy(Supplier<T> maker) {
        this.maker = maker;
    }

    public synchronized T get() {
        T made = value;
        if (made == null) {
            made = Objects.requireNonNull(maker).get();
            value = made;
            maker = null;
        }
        return made;
    }

    /** Returns the value if it is there, and never waits. */
    public @Nullable T peek() {
        return value;
    }
}
