package org.ragnavoxel.work.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import org.jspecify.annotations.Nullable;

/**
 * Hands tasks to workers in order of need, and takes their results in. Only a few frames' worth of
 * work is handed out at a time, so the rest can still be reordered or dropped as the camera moves.
 * Main thread only.
 */
public final class WorkQueue {
    private static final Comparator<Task> BEST_LAST =
            (a, b) -> a.need != b.need ? b.need.compareTo(a.need) : Double.compare(b.rank, a.rank);

    private final Workers workers;
    private final Viewpoint viewpoint;
    private final List<Task> waiting = new ArrayList<>();

    /** Handed out, and not yet taken in or dropped. */
    private final Set<Task> started = new LinkedHashSet<>();

    private final BlockingQueue<Task> worked = new LinkedBlockingQueue<>();
    private final ArrayDeque<Task> ready = new ArrayDeque<>();

    /** A party for the main thread, and one for each task that is running. */
    private final Phaser running = new Phaser(1);

    private double startedMs;
    private double workerMs;

    public WorkQueue(Workers workers, Viewpoint viewpoint) {
        this.workers = workers;
        this.viewpoint = viewpoint;
    }

    public void add(Task task) {
        waiting.add(task);
    }

    /** Makes sure that a task, if there is one, is never taken in. */
    public void cancel(@Nullable Task task) {
        if (task != null && !task.cancelled) {
            task.cancelled = true;
            task.abandon();
        }
    }

    /** Hands out the most needed tasks, until each worker has about {@code aheadMs} of work. */
    public void start(double aheadMs) {
        if (waiting.isEmpty()) {
            return;
        }
        waiting.removeIf(task -> task.cancelled);
        if (!hasRoom(aheadMs)) {
            return;
        }
        for (Task task : waiting) {
            task.rank = task.order(viewpoint);
        }
        waiting.sort(BEST_LAST);
        while (!waiting.isEmpty() && hasRoom(aheadMs)) {
            Task task = waiting.getLast();
            workers.run(() -> work(task), task.need.compareTo(Task.Need.DATA) < 0);
            waiting.removeLast();
            task.expectedMs = task.cost.expectedMs();
            startedMs += task.expectedMs;
            started.add(task);
        }
    }

    private boolean hasRoom(double aheadMs) {
        return started.size() < workers.count() || startedMs < aheadMs * workers.count();
    }

    private void work(Task task) {
        // Registering fails once close() has ended the phaser.
        if (running.register() >= 0) {
            long start = System.nanoTime();
            try {
                if (!task.cancelled) {
                    task.work();
                }
            } catch (Throwable failure) {
                task.failure = failure;
            }
            task.workNanos = System.nanoTime() - start;
            running.arriveAndDeregister();
        }
        worked.add(task);
    }

    /**
     * Takes in at least one finished task, if there is one, and more until a deadline by {@link
     * System#nanoTime}. If a task threw, it is dropped and that is thrown here.
     */
    public void takeIn(long deadline) {
        for (Task task = worked.poll(); task != null; task = worked.poll()) {
            ready.add(task);
        }
        for (Task task = ready.peek(); task != null; task = ready.peek()) {
            boolean wanted = !task.cancelled;
            if (wanted && task.failure == null && !task.takeIn()) {
                return;
            }
            ready.remove();
            started.remove(task);
            startedMs = started.isEmpty() ? 0 : startedMs - task.expectedMs;
            workerMs += task.workNanos / 1e6;
            if (wanted) {
                task.cost.learn(task.workNanos / 1e6);
                throwFailure(task.failure);
            }
            if (System.nanoTime() - deadline >= 0) {
                return;
            }
        }
    }

    private static void throwFailure(@Nullable Throwable failure) {
        switch (failure) {
            case null -> {}
            case Error error -> throw error;
            case RuntimeException exception -> throw exception;
            default -> throw new IllegalStateException("A worker failed: " + failure, failure);
        }
    }

    /** Waits for a task to finish, unless one already has or none is with the workers. */
    public void awaitResult() throws InterruptedException {
        if (ready.isEmpty() && !started.isEmpty()) {
            ready.add(worked.take());
        }
    }

    /** Returns whether no wanted task lies within a distance in metres. */
    public boolean isIdleWithin(double metres) {
        return noneWithin(started, metres) && noneWithin(waiting, metres);
    }

    private boolean noneWithin(Iterable<Task> tasks, double metres) {
        for (Task task : tasks) {
            if (!task.cancelled && task.distance(viewpoint) <= metres) {
                return false;
            }
        }
        return true;
    }

    public int pendingCount() {
        return waiting.size() + started.size();
    }

    /** Returns the time that workers spent on all tasks so far. */
    public double workerMs() {
        return workerMs;
    }

    /** Cancels everything, and waits for the tasks that are running at this moment. */
    public void close() {
        waiting.clear();
        try {
            started.forEach(this::cancel);
        } finally {
            started.clear();
            ready.clear();
            worked.clear();
            running.awaitAdvance(running.arriveAndDeregister());
        }
    }
}
