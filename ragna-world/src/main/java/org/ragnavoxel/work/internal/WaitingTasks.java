package org.ragnavoxel.work.internal;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tasks by their order, which is worked out anew only when one is wanted after a change. */
final class WaitingTasks {
    /** A longer line is ordered anew over several frames, from its front. */
    private static final int TASKS_ORDERED_A_FRAME = 200;

    /** How much of that allowance frames may save up for a later one. */
    private static final int MOST_SAVED = 500;

    private static final Comparator<Task> BY_RANK = Comparator.comparingDouble(task -> task.rank);

    private PriorityQueue<Task> ordered = new PriorityQueue<>(BY_RANK);

    /** The tasks that the reordering under way has not reached, by their earlier ranks. */
    private PriorityQueue<Task> stale = new PriorityQueue<>(BY_RANK);

    private boolean outOfOrder;
    private int allowance;

    /** How many of all are cancelled. They are dropped before they can outnumber the rest. */
    private int cancelled;

    void add(Task task) {
        task.rank = task.order();
        ordered.add(task);
    }

    void noteCancelled() {
        if (++cancelled > size()) {
            ordered.removeIf(task -> task.cancelled);
            stale.removeIf(task -> task.cancelled);
            cancelled = 0;
        }
    }

    void reorder() {
        outOfOrder = !ordered.isEmpty();
    }

    void nextFrame() {
        allowance = Math.min(allowance + TASKS_ORDERED_A_FRAME, MOST_SAVED);
    }

    @Nullable Task poll() {
        if (outOfOrder && stale.isEmpty()) {
            PriorityQueue<Task> empty = stale;
            stale = ordered;
            ordered = empty;
            outOfOrder = false;
        }
        for (; allowance > 0 && !stale.isEmpty(); allowance--) {
            Task task = stale.remove();
            if (task.cancelled) {
                cancelled--;
            } else {
                add(task);
            }
        }
        Task task = pollFirst();
        for (; task != null && task.cancelled; task = pollFirst()) {
            cancelled--;
        }
        return task;
    }

    private @Nullable Task pollFirst() {
        boolean staleFirst =
                !stale.isEmpty()
                        && (ordered.isEmpty() || stale.element().rank < ordered.element().rank);
        return (staleFirst ? stale : ordered).poll();
    }

    int size() {
        return ordered.size() + stale.size() - cancelled;
    }

    boolean anyMatch(Predicate<Task> test) {
        return ordered.stream().anyMatch(test) || stale.stream().anyMatch(test);
    }
}
