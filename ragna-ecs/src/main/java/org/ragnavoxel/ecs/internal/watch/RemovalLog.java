package org.ragnavoxel.ecs.internal.watch;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The entities that lost one component, in order. The log knows only its newest page and each
 * reader the oldest it still needs, so what everyone has read is garbage, as are lost readers.
 */
public final class RemovalLog {
    private Page newest = new Page();

    void add(long entity) {
        if (newest.size == newest.entities.length) {
            newest.next = new Page();
            newest = newest.next;
        }
        newest.entities[newest.size++] = entity;
    }

    /** Returns a reader of what is added from now on. */
    public Reader newReader() {
        return new Reader(newest);
    }

    /** A place in the log. */
    public static final class Reader {
        private Page page;
        private int place;

        private Reader(Page page) {
            this.page = page;
            place = page.size;
        }

        public void drain(LongConsumer action) {
            while (true) {
                if (place < page.size) {
                    action.accept(page.entities[place++]);
                } else if (page.next != null) {
                    page = page.next;
                    place = 0;
                } else {
                    return;
                }
            }
        }
    }

    private static final class Page {
        final long[] entities = new long[256];
        int size;
        @Nullable Page next;
    }
}
