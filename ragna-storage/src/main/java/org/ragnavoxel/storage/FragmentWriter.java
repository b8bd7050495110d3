package org.ragnavoxel.storage;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Payload;

/** Collects one writer's chunks into a fragment, and into another whenever that is full. */
final class FragmentWriter {
    private final Transaction transaction;
    private final List<Payload> payloads = new ArrayList<>();
    private long bytes;

    FragmentWriter(Transaction transaction) {
        this.transaction = transaction;
    }

    void add(Payload payload) {
        payloads.add(payload);
        bytes += payload.bytes().length;
        if (Fragment.weight(payloads.size(), bytes) >= Fragment.MAX_WEIGHT) {
            flush();
        }
    }

    void flush() {
        transaction.write(payloads);
        payloads.clear();
        bytes = 0;
    }

    /**
     * Encodes and writes on this thread and on new ones, since a wait for the disk must not hold up
     * the job system. Each takes the next chunk when it is free. It returns once all have ended.
     */
    static <T> void writeAll(
            Transaction transaction, List<T> items, Function<T, Payload> encode, int writers) {
        var next = new AtomicInteger();
        var failure = new AtomicReference<@Nullable Throwable>();
        Runnable share =
                () -> {
                    try {
                        var writer = new FragmentWriter(transaction);
                        for (int i = next.getAndIncrement();
                                i < items.size() && failure.get() == null;
                                i = next.getAndIncrement()) {
                            writer.add(encode.apply(items.get(i)));
                        }
                        writer.flush();
                    } catch (RuntimeException | Error e) {
                        failure.compareAndSet(null, e);
                    }
                };
        List<Thread> others = new ArrayList<>();
        try {
            for (int i = 1; i < Math.min(writers, items.size()); i++) {
                others.add(Thread.ofPlatform().name("ragna-save-writer-" + i).start(share));
            }
            share.run();
        } finally {
            others.forEach(FragmentWriter::join);
        }
        switch (failure.get()) {
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            case null, default -> {}
        }
    }

    private static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
