package org.ragnavoxel.events.internal;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.ragnavoxel.ecs.Subscription;

/** Those who want to hear of something. They may come and go while they are being told. */
public final class Listeners<T> {
    /** An object of its own, so that closing twice ends no other subscription of the listener. */
    private final class Entry implements Subscription {
        final T listener;

        Entry(T listener) {
            this.listener = listener;
        }

        @Override
        public void close() {
            entries.remove(this);
        }
    }

    private final List<Entry> entries = new CopyOnWriteArrayList<>();

    public Subscription add(T listener) {
        var entry = new Entry(Objects.requireNonNull(listener, "listener"));
        entries.add(entry);
        return entry;
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public boolean anyMatch(Predicate<T> test) {
        for (Entry entry : entries) {
            if (test.test(entry.listener)) {
                return true;
            }
        }
        return false;
    }

    public void tell(Consumer<T> news) {
        entries.forEach(entry -> news.accept(entry.listener));
    }
}
