package org.ragnavoxel.work;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The work that an {@code awaitSettled} waits for. An engine has one, to which its plugins add; a
 * program with a loop of its own can make one too. It belongs to the thread that made it.
 */
public final class PendingWork {
    /** How long a wait may last, unless the constructor is told otherwise. */
    public static final double DEFAULT_TIMEOUT_SECONDS = 600;

    private record Entry(String name, BackgroundWork work) {}

    private final ThreadGuard guard = new ThreadGuard();
    private final List<Entry> entries = new ArrayList<>();
    private final double timeoutSeconds;

    /** Makes an empty one with the default time limit. */
    public PendingWork() {
        this(DEFAULT_TIMEOUT_SECONDS);
    }

    /** Makes an empty one whose waits may last for a time above 0, which may be infinite. */
    public PendingWork(double timeoutSeconds) {
        if (!(timeoutSeconds > 0)) {
            throw new IllegalArgumentException(
                    "A time limit must be above 0, not " + timeoutSeconds);
        }
        this.timeoutSeconds = timeoutSeconds;
    }

    /** Adds work, under a name for errors. Work that depends on other work comes after it. */
    public PendingWork add(String name, BackgroundWork work) {
        guard.requireOwner("Pending work");
        entries.add(
                new Entry(
                        Objects.requireNonNull(name, "name"),
                        Objects.requireNonNull(work, "work")));
        return this;
    }

    /**
     * Updates all the work in turn, and waits for the first that is not settled, until all of it is
     * settled at once.
     *
     * @throws IllegalStateException past the time limit, or if the thread is interrupted, whose
     *     flag stays set. The message names the work that is left.
     */
    public void awaitSettled() {
        awaitSettled(() -> false);
    }

    /**
     * Waits as {@link #awaitSettled()} does, unless a condition comes true first.
     *
     * @return whether all the work settled
     */
    public boolean awaitSettled(BooleanSupplier stop) {
        guard.requireOwner("Pending work");
        long start = System.nanoTime();
        while (!stop.getAsBoolean()) {
            entries.forEach(entry -> entry.work.update());
            BackgroundWork behind = firstUnsettled();
            if (behind == null) {
                return true;
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new IllegalStateException(
                        "The thread was interrupted while it waited for " + unsettledNames());
            }
            if ((System.nanoTime() - start) * 1e-9 > timeoutSeconds) {
                throw new IllegalStateException(
                        ("Work has not settled within %s s: %s. If it is merely slow, raise"
                                        + " settleTimeoutSeconds.")
                                .formatted(timeoutSeconds, unsettledNames()));
            }
            entries.forEach(entry -> entry.work.beforeWait());
            behind.awaitProgress();
        }
        return false;
    }

    private @Nullable BackgroundWork firstUnsettled() {
        for (Entry entry : entries) {
            if (!entry.work.isSettled()) {
                return entry.work;
            }
        }
        return null;
    }

    private String unsettledNames() {
        return entries.stream()
                .filter(entry -> !entry.work.isSettled())
                .map(Entry::name)
                .collect(joining(", "));
    }
}
