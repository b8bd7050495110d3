package org.ragnavoxel.work.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tasks by their order, which is worked out anew only when one is wanted after a change. */
final class WaitingTasks {
    /** A longer line is ordered anew only every few frames, so that this is the cost of one. */
    private static final int TASKS_ORDERED_A_FRAME = 200;

    private final PriorityQueue<Task> heap =
            new PriorityQueue<>(Comparator.comparingDouble(task -> task.rank));
    private final List<Task> scratch = new ArrayList<>();
    private boolean outOfOrder;
    private long allowance;

    /** How many in the heap are cancelled. They are dropped before they can outnumber the rest. */
    private int cancelled;

    void add(Task task) {
        task.rank = task.order();
        heap.add(task);
    }

    void noteCancelled() {
        if (++cancelled > heap.size() / 2) {
            heap.removeIf(task -> task.cancelled);
            cancelled = 0;
        }
    }

    void reorder() {
        outOfOrder = !heap.isEmpty();
    }

    void nextFrame() {
        allowance += TASKS_ORDERED_A_FRAME;
    }

    @Nullable Task poll() {
        if (outOfOrder && allowance >= size()) {
            allowance = 0;
            scratch.addAll(heap);
            heap.clear();
            for (Task task : scratch) {
                if (!task.cancelled) {
                    add(task);
                }
            }
            scratch.clear();
            cancelled = 0;
            outOfOrder = false;
        }
        Task task = heap.poll();
        for (; task != null && task.cancelled; task = heap.poll()) {
            cancelled--;
        }
        return task;
    }

    int size() {
        return heap.size() - cancelled;
    }

    boolean anyMatch(Predicate<Task> test) {
        return heap.stream().anyMatch(test);
    }
}
