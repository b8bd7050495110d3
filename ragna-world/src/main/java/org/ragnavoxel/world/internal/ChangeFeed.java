package org.ragnavoxel.world.internal;

import java.util.ArrayDeque;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.world.ChangeListener;

/**
 * Brings a world's news to its subscribers. It waits for a moment at which they may call the world,
 * and tells each piece of news to all of them before the next.
 */
final class ChangeFeed {
    private final Listeners<ChangeListener> listeners = new Listeners<>();
    private final ArrayDeque<Consumer<ChangeListener>> news = new ArrayDeque<>();
    private final ArrayDeque<Runnable> tiedActions = new ArrayDeque<>();
    private boolean delivering;
    private @Nullable RuntimeException failure;

    Subscription subscribe(ChangeListener listener) {
        Optional<String> role = listener.exclusiveRole();
        listeners.tell(
                other -> {
                    if (role.isPresent() && role.equals(other.exclusiveRole())) {
                        throw new IllegalStateException(
                                "The streamer or scene is already attached to other " + role.get());
                    }
                });
        return listeners.add(listener);
    }

    void post(Consumer<ChangeListener> call) {
        if (!listeners.isEmpty()) {
            news.add(call);
        }
    }

    /** Has the action of a tied edit run at the next delivery, ahead of all news. */
    void postFirst(Runnable action) {
        tiedActions.add(action);
    }

    boolean anyHasFollowUps() {
        return listeners.anyMatch(ChangeListener::hasFollowUps);
    }

    boolean isDelivering() {
        return delivering;
    }

    /** Returns whether every subscriber has heard all there is. */
    boolean isIdle() {
        return !delivering && news.isEmpty() && tiedActions.isEmpty();
    }

    /**
     * Tells all the news, unless that is under way, and then throws the first that any listener
     * did.
     */
    void deliver() {
        RuntimeException first = null;
        while (!tiedActions.isEmpty()) {
            first = attempt(tiedActions.remove(), first);
        }
        if (!delivering && !news.isEmpty()) {
            first = attempt(this::tellNews, first);
        }
        if (first != null) {
            throw first;
        }
    }

    private void tellNews() {
        delivering = true;
        try {
            while (!news.isEmpty()) {
                tell(news.remove());
            }
            if (failure != null) {
                throw failure;
            }
        } finally {
            delivering = false;
            failure = null;
        }
    }

    /** Tells all listeners one thing, even within a delivery, and throws the first that any did. */
    void tellNow(Consumer<ChangeListener> call) {
        RuntimeException outer = failure;
        failure = null;
        try {
            tell(call);
            if (failure != null) {
                throw failure;
            }
        } finally {
            failure = outer;
        }
    }

    private void tell(Consumer<ChangeListener> call) {
        listeners.tell(listener -> failure = attempt(() -> call.accept(listener), failure));
    }

    /** Runs work, and returns the first failure so far, with any later one suppressed in it. */
    @SuppressWarnings("ReferenceEquality") // A throwable cannot suppress itself.
    static @Nullable RuntimeException attempt(Runnable work, @Nullable RuntimeException first) {
        try {
            work.run();
        } catch (RuntimeException thrown) {
            if (first == null) {
                return thrown;
            } else if (first != thrown) {
                first.addSuppressed(thrown);
            }
        }
        return first;
    }
}
