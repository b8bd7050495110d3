package org.ragnavoxel.world.internal;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.work.internal.StandIn;

/**
 * Makes the futures of a world's edits and saves, and sees to it that no wait for one lasts for
 * ever.
 *
 * <p>The future of {@code allOf} is a plain one, so nothing hears that the world's own thread has
 * joined it. A timer therefore looks at that thread while futures are open, and fails those that it
 * seems to be waiting for.
 */
public final class WorldFutures {
    private static final long LOOK_MILLIS = 500;

    /** The engine's own waits for a future, such as for a native library, are shorter than this. */
    private static final int LOOKS_TO_GIVE_UP = 10;

    private static final Executor TIMER =
            CompletableFuture.delayedExecutor(LOOK_MILLIS, TimeUnit.MILLISECONDS);

    private final EditGuard guard;
    private final List<BooleanSupplier> finishers = new ArrayList<>();
    private final Queue<WeakReference<OwnedFuture<?>>> open = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean watching = new AtomicBoolean();

    WorldFutures(EditGuard guard) {
        this.guard = guard;
    }

    /** Adds a way to do pending work on the world's thread, which returns whether there was any. */
    public void addFinisher(BooleanSupplier finisher) {
        finishers.add(finisher);
    }

    public <T extends @Nullable Object> CompletableFuture<T> pending() {
        var future = new OwnedFuture<T>(this);
        Thread owner = guard.owner();
        if (owner != null) {
            open.add(new WeakReference<>(future));
            watch(owner);
        }
        return future;
    }

    <T> CompletableFuture<T> completed(T value) {
        var future = new OwnedFuture<T>(this);
        future.complete(value);
        return future;
    }

    void finishIfOwner(CompletableFuture<?> future) {
        if (future.isDone() || !StandIn.isCurrent(guard.owner())) {
            return;
        }
        try {
            while (!future.isDone()
                    && finishers.stream().anyMatch(BooleanSupplier::getAsBoolean)) {}
        } catch (RuntimeException failure) {
            if (!future.isCompletedExceptionally()) {
                throw failure;
            }
        }
    }

    private void watch(Thread owner) {
        if (!open.isEmpty() && watching.compareAndSet(false, true)) {
            TIMER.execute(() -> look(owner, null, 0));
        }
    }

    /** Takes what the owner was blocked on at the last look, and for how many looks it has been. */
    @SuppressWarnings("ReferenceEquality") // The same wait is the same object.
    private void look(Thread owner, @Nullable Object lastJoin, int looks) {
        Object blocker = LockSupport.getBlocker(owner);
        Object join =
                owner.getState() == Thread.State.WAITING
                                && blocker instanceof CompletableFuture.AsynchronousCompletionTask
                        ? blocker
                        : null;
        int same = join != null && join == lastJoin ? looks + 1 : 0;
        for (var each = open.iterator(); each.hasNext(); ) {
            OwnedFuture<?> future = each.next().get();
            if (future == null || future.isDone()) {
                each.remove();
            } else if (!owner.isAlive()) {
                future.completeExceptionally(
                        new IllegalStateException(
                                "The thread '%s' has ended without closing its voxel world"
                                        .formatted(owner.getName())));
            } else if (same >= LOOKS_TO_GIVE_UP && future.hasForeignDependents()) {
                future.completeExceptionally(
                        new IllegalStateException(
                                "The thread '%s' waits for an edit or a save that only it can finish, as by joining allOf. The work is still pending. Call flushEdits() or saver().flush() first, or join each future by itself."
                                        .formatted(owner.getName())));
            }
        }
        if (open.isEmpty()) {
            watching.set(false);
            watch(owner);
        } else {
            TIMER.execute(() -> look(owner, join, same));
        }
    }
}
