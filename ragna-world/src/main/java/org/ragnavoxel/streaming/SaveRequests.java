package org.ragnavoxel.streaming;

import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.events.internal.Listeners;

/** Tells a game what has become of its saves, through their futures and its listeners. */
final class SaveRequests {
    private record Request(long handover, CompletableFuture<@Nullable Void> future) {}

    private final SaveQueue queue;
    private final ArrayDeque<Request> open = new ArrayDeque<>();
    private final Listeners<Consumer<? super RuntimeException>> failureListeners =
            new Listeners<>();

    SaveRequests(SaveQueue queue) {
        this.queue = queue;
    }

    /** Has a future follow the next handover. */
    void add(CompletableFuture<@Nullable Void> future) {
        open.add(new Request(queue.stage(_ -> {}), future));
    }

    boolean isEmpty() {
        return open.isEmpty();
    }

    Subscription onFailure(Consumer<? super RuntimeException> listener) {
        return failureListeners.add(listener);
    }

    /** Reports what has been written since the last call, and what could not be. */
    void report() {
        SaveQueue.Failure failure = queue.takeFailure();
        completeWritten();
        if (failure != null) {
            RuntimeException cause = SaveQueue.unchecked(failure.cause());
            tell(cause, failUpTo(failure.handover(), cause));
        }
        RuntimeException omission = queue.takeOmission();
        if (omission != null) {
            tell(omission, false);
        }
    }

    /** Fails every future whose handover the store does not have. */
    void failAll(RuntimeException cause) {
        completeWritten();
        failUpTo(Long.MAX_VALUE, cause);
    }

    private void tell(RuntimeException cause, boolean taken) {
        if (failureListeners.isEmpty() && !taken) {
            throw cause;
        }
        failureListeners.tell(listener -> listener.accept(cause));
    }

    private void completeWritten() {
        while (!open.isEmpty() && open.getFirst().handover <= queue.written()) {
            open.remove().future.complete(null);
        }
    }

    /** Returns whether any future took the failure. One that a callback asks for is left. */
    private boolean failUpTo(long handover, RuntimeException cause) {
        List<Request> failed = open.stream().filter(one -> one.handover <= handover).toList();
        open.removeAll(failed);
        failed.forEach(request -> request.future.completeExceptionally(cause));
        return !failed.isEmpty();
    }
}
