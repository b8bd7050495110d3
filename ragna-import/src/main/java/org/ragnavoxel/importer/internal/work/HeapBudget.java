package org.ragnavoxel.importer.internal.work;

import java.util.concurrent.atomic.AtomicLong;

/** Counts an import's large arrays before they are made. Any thread may call it. */
public final class HeapBudget {
    private final long limit;
    private final AtomicLong spent = new AtomicLong();

    public HeapBudget(long limit) {
        this.limit = limit;
    }

    /** Returns half the JVM's largest heap. */
    public static long defaultBytes() {
        return Runtime.getRuntime().maxMemory() / 2;
    }

    public void spend(long bytes, String what) {
        if (spent.addAndGet(bytes) > limit) {
            throw new Refusal(
                    "its %s need more than the %s MiB of memory that an import may use; raise -Xmx"
                            .formatted(what, limit >> 20));
        }
    }

    /** Checks that there is room for what is soon dropped again. */
    public void requireRoom(long bytes, String what) {
        spend(bytes, what);
        refund(bytes);
    }

    public void refund(long bytes) {
        spent.addAndGet(-bytes);
    }
}
