package org.ragnavoxel.net.internal.session;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import org.ragnavoxel.net.Disconnect;

/** Handles frames in their order, and keeps them while a replicator waits for a worker. */
public final class HeldFrames {
    private static final long MAX_BYTES = 256 << 20;
    private static final int BYTES_OF_AN_ENTRY = 128;

    private record Entry(long bytes, Runnable handler) {}

    private final Queue<BooleanSupplier> conditions = new ArrayDeque<>();
    private final Queue<Entry> entries = new ArrayDeque<>();
    private long bytes;

    public void holdUntil(BooleanSupplier done) {
        conditions.add(done);
    }

    public void run(int length, Runnable handler) {
        if (conditions.isEmpty() && entries.isEmpty()) {
            handler.run();
            release();
            return;
        }
        var entry = new Entry((long) length + BYTES_OF_AN_ENTRY, handler);
        entries.add(entry);
        bytes += entry.bytes;
        if (bytes > MAX_BYTES) {
            throw new Refusal(Disconnect.Reason.STALLED, "The game cannot keep up with the server");
        }
    }

    public void release() {
        while (isFree() && !entries.isEmpty()) {
            Entry next = entries.remove();
            bytes -= next.bytes;
            next.handler.run();
        }
    }

    public void clear() {
        conditions.clear();
        entries.clear();
        bytes = 0;
    }

    private boolean isFree() {
        while (!conditions.isEmpty() && conditions.element().getAsBoolean()) {
            conditions.remove();
        }
        return conditions.isEmpty();
    }
}
