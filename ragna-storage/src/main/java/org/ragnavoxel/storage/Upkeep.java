package org.ragnavoxel.storage;

import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** A save's background thread. Nothing acknowledged depends on it, so a failure is only logged. */
final class Upkeep implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Upkeep.class.getName());

    private final Path folder;
    private final Consolidator consolidator;
    private final AtomicBoolean reviewPending = new AtomicBoolean();
    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(
                    Thread.ofPlatform().name("ragna-save-upkeep").daemon().factory());

    Upkeep(Path folder, Consolidator consolidator) {
        this.folder = folder;
        this.consolidator = consolidator;
    }

    /** Consolidates, if the last commit has made that worth it. */
    void review() {
        if (!reviewPending.getAndSet(true)) {
            run(
                    () -> {
                        reviewPending.set(false);
                        if (consolidator.step()) {
                            review();
                        }
                    });
        }
    }

    void run(Runnable job) {
        try {
            thread.execute(
                    () -> {
                        try {
                            job.run();
                        } catch (RuntimeException e) {
                            LOG.log(
                                    System.Logger.Level.WARNING,
                                    "The upkeep of {0} is put off: {1}",
                                    folder,
                                    e.getMessage());
                        }
                    });
        } catch (RejectedExecutionException _) {
            // The store is closing, and its next commit will see the same need.
        }
    }

    /**
     * Waits for what has been asked for so far. An executor's own wait gives up on an interrupt.
     */
    @Override
    public void close() {
        thread.shutdown();
        boolean interrupted = false;
        while (!thread.isTerminated()) {
            try {
                var _ = thread.awaitTermination(1, TimeUnit.DAYS);
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
