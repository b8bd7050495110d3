package org.ragnavoxel.storage;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Blob;

/** Collects one writer's blobs into a fragment, and into another whenever that is full. */
final class FragmentWriter {
    /** Deltas and values up to this size go into the journal, which takes one sync and no more. */
    private static final long MAX_LOGGED_BYTES = 512 << 10;

    private final Transaction transaction;
    private final List<Transaction.Item> items = new ArrayList<>();
    private final Set<Blob.Cell> cells = new HashSet<>();
    private long bytes;
    private boolean hasWholeChunk;

    FragmentWriter(Transaction transaction) {
        this.transaction = transaction;
    }

    void add(Transaction.Item item) {
        items.add(item);
        cells.add(item.blob().cell());
        hasWholeChunk |= item.blob().kind() == Blob.Kind.CHUNK;
        bytes += item.blob().length();
        if (Fragment.weight(cells.size(), bytes) >= Fragment.MAX_WEIGHT && !fitsJournal()) {
            flush();
        }
    }

    /** Writes what is left as a fragment. */
    void flush() {
        if (!items.isEmpty()) {
            transaction.writeFragment(items);
        }
        items.clear();
        cells.clear();
        bytes = 0;
        hasWholeChunk = false;
    }

    /** The same, unless what is left can go into the journal. */
    private void finish() {
        if (fitsJournal()) {
            transaction.log(items);
        } else {
            flush();
        }
    }

    private boolean fitsJournal() {
        return bytes <= MAX_LOGGED_BYTES && !hasWholeChunk;
    }

    /**
     * Encodes and writes on this thread and on new ones, since a wait for the disk must not hold up
     * the job system. Each takes the next task when it is free, which gives null if it finds
     * nothing to write. It returns once all have ended.
     */
    static void writeAll(
            Transaction transaction,
            List<Supplier<Transaction.@Nullable Item>> tasks,
            int writers) {
        var next = new AtomicInteger();
        var failure = new AtomicReference<@Nullable Throwable>();
        Runnable share =
                () -> {
                    try {
                        var writer = new FragmentWriter(transaction);
                        for (int i = next.getAndIncrement();
                                i < tasks.size() && failure.get() == null;
                                i = next.getAndIncrement()) {
                            Transaction.Item item = tasks.get(i).get();
                            if (item != null) {
                                writer.add(item);
                            }
                        }
                        writer.finish();
                    } catch (RuntimeException | Error e) {
                        failure.compareAndSet(null, e);
                    }
                };
        List<Thread> others = new ArrayList<>();
        try {
            for (int i = 1; i < Math.min(writers, tasks.size()); i++) {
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
