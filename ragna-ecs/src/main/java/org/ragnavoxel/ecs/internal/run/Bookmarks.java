package org.ragnavoxel.ecs.internal.run;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;

/**
 * How far one system has read changes and removals. A system may make its queries anew in each run:
 * the nth one of a kind continues where the nth one of the last run stopped.
 */
public final class Bookmarks {
    private final IdentityHashMap<Object, Series> series = new IdentityHashMap<>();
    private long run;

    void startRun() {
        run++;
    }

    public <T> T claim(Object kind, Class<T> type, Supplier<T> fresh) {
        Series found = series.computeIfAbsent(kind, _ -> new Series());
        if (found.run != run) {
            found.run = run;
            found.claimed = 0;
        }
        if (found.claimed == found.bookmarks.size()) {
            found.bookmarks.add(fresh.get());
        }
        return type.cast(found.bookmarks.get(found.claimed++));
    }

    private static final class Series {
        final List<Object> bookmarks = new ArrayList<>();
        long run;
        int claimed;
    }
}
