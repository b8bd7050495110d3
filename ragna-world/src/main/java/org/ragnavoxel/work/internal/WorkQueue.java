package org.ragnavoxel.work.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.work.internal.Task.Need;

/**
 * Hands tasks to workers in order of need, and takes their results in. Only a few frames' worth of
 * work is handed out at a time, so the rest can still be reordered or dropped as the camera moves.
 * Main thread only.
 */
public final class WorkQueue {
    /** The tasks of one need. */
    private static final class Lane {
        final WaitingTasks waiting = new WaitingTasks();
        final ArrayDeque<Task> ready = new ArrayDeque<>();
        int started;
        double startedMs;
        boolean blocked;
        volatile boolean paused;

        /** The heap taken by the results that have not been taken in. */
        final AtomicLong heldBytes = new AtomicLong();
    }

    /** Each need that has results waiting is sure of this share of the time to take them in. */
    private static final double LEAST_SHARE = 0.2;

    /** A player waits for an edit, so it may take this many times the time that there is. */
    private static final int EDIT_OVERRUN = 4;

    /** A task that threw waits this long, and twice as long each time after, up to the longest. */
    private static final double FIRST_RETRY_SECONDS = 1;

    private static final double LONGEST_RETRY_SECONDS = 8;

    private static final long LONGEST_WAIT_MILLIS = 100;

    /** Waking for each small result would take the waiting thread a good part of a core. */
    private static final long BATCH_MILLIS = 4;

    private final Workers workers;
    private final int maxJobs;
    private final Lane[] lanes = new Lane[Need.values().length];

    /** Handed out, and not yet taken in or dropped. */
    private final Set<Task> started = new LinkedHashSet<>();

    private final BlockingQueue<Task> worked = new LinkedBlockingQueue<>();

    /** A party for the main thread, and one for each task that is running. */
    private final Phaser running = new Phaser(1);

    private final Set<Task> failed = new LinkedHashSet<>();
    private volatile long mostHeldBytes = Long.MAX_VALUE;
    private double nowSeconds;
    private double workerMs;
    private long finishedSinceIdle;

    /** At most {@code maxJobs} tasks are ever handed out at once. */
    public WorkQueue(Workers workers, int maxJobs) {
        this.workers = workers;
        this.maxJobs = maxJobs;
        for (int i = 0; i < lanes.length; i++) {
            lanes[i] = new Lane();
        }
    }

    public Workers workers() {
        return workers;
    }

    /**
     * Has workers put off the tasks of a need while its waiting results take more than some bytes.
     */
    public void limitResults(long bytes) {
        mostHeldBytes = bytes;
    }

    /** Stops or restarts the work on a need. */
    public void pause(Need need, boolean paused) {
        laneOf(need).paused = paused;
    }

    /** Adds a task whose first try is as late as if it had just failed. */
    public void addLater(Task task) {
        task.stage = Task.Stage.FAILED;
        task.retryAt =
                nowSeconds
                        + Math.min(
                                Math.scalb(FIRST_RETRY_SECONDS, task.failures++),
                                LONGEST_RETRY_SECONDS);
        failed.add(task);
    }

    /** Takes the time, in seconds from any zero, and lines up the failed tasks that are due. */
    public void retry(double seconds) {
        nowSeconds = seconds;
        if (!failed.isEmpty()) {
            failed.stream().filter(task -> task.retryAt <= seconds).toList().forEach(this::add);
        }
    }

    public void add(Task task) {
        if (task.stage == Task.Stage.FAILED) {
            failed.remove(task);
        }
        task.stage = Task.Stage.WAITING;
        task.failure = null;
        task.putOff = false;
        laneOf(task.need).waiting.add(task);
    }

    /** Makes sure that a task, if there is one, is never taken in. */
    public void cancel(@Nullable Task task) {
        if (task != null && !task.cancelled) {
            task.cancelled = true;
            if (task.stage == Task.Stage.WAITING) {
                laneOf(task.need).waiting.noteCancelled();
            } else if (task.stage == Task.Stage.FAILED) {
                failed.remove(task);
            }
            task.abandon();
        }
    }

    /** Notes that the order of tasks may have changed. */
    public void reorder() {
        for (Lane lane : lanes) {
            lane.waiting.reorder();
        }
    }

    /**
     * Hands out the most needed tasks, until each worker has about {@code aheadMs} of work. Work
     * that is less needed does not count against a task.
     */
    public void start(double aheadMs) {
        int count = 0;
        double ms = 0;
        for (Lane lane : lanes) {
            lane.waiting.nextFrame();
            while (!lane.paused
                    && lane.heldBytes.get() <= mostHeldBytes
                    && started.size() < maxJobs
                    && (count + lane.started < workers.count()
                            || ms + lane.startedMs < aheadMs * workers.count())) {
                Task task = lane.waiting.poll();
                if (task == null) {
                    break;
                }
                start(task, lane);
            }
            // Results that wait for the main thread hold up their own need, but keep no worker
            // busy.
            int atWork = lane.started - lane.ready.size();
            count += atWork;
            ms += atWork == 0 ? 0 : lane.startedMs * atWork / lane.started;
        }
        workers.wake();
    }

    private void start(Task task, Lane lane) {
        task.stage = Task.Stage.WITH_A_WORKER;
        task.expectedMs = task.cost.expectedMs();
        lane.started++;
        lane.startedMs += task.expectedMs;
        started.add(task);
        workers.add(task.need, () -> work(task, lane));
    }

    private void work(Task task, Lane lane) {
        // Registering fails once close() has ended the phaser.
        if (running.register() >= 0) {
            long start = System.nanoTime();
            try {
                task.putOff = lane.paused || lane.heldBytes.get() > mostHeldBytes;
                if (!task.cancelled && !task.putOff) {
                    task.work();
                    task.heldBytes = task.resultBytes();
                    lane.heldBytes.addAndGet(task.heldBytes);
                }
            } catch (Throwable failure) {
                task.failure = failure;
            }
            task.workNanos = System.nanoTime() - start;
            running.arriveAndDeregister();
        }
        task.stage = Task.Stage.WORKED;
        worked.add(task);
    }

    /**
     * Takes in finished tasks until a deadline by {@link System#nanoTime}, which only edits may
     * overrun. Each need gets one task even so, and a share of the time, so that none starves. If a
     * task threw, that is thrown here.
     */
    public void takeIn(long deadline) {
        boolean behind = laneOf(Need.DETAIL).ready.size() > 1;
        for (Task task = worked.poll(); task != null; task = worked.poll()) {
            laneOf(task.need).ready.add(task);
        }
        if (behind) {
            putInOrder(laneOf(Need.DETAIL).ready);
        }
        long nanos =
                Math.clamp(deadline - System.nanoTime(), 0, Long.MAX_VALUE / (2 * EDIT_OVERRUN));
        for (Lane lane : lanes) {
            if (!lane.ready.isEmpty()) {
                double share = lane.equals(laneOf(Need.EDIT)) ? EDIT_OVERRUN : LEAST_SHARE;
                lane.blocked = !takeIn(lane, System.nanoTime() + (long) (share * nanos));
            }
        }
        for (Lane lane : lanes) {
            if (!lane.ready.isEmpty() && !lane.blocked && System.nanoTime() - deadline < 0) {
                takeIn(lane, deadline);
            }
        }
    }

    /** With more results than time, those that the camera needs most by now go first. */
    private static void putInOrder(ArrayDeque<Task> ready) {
        Task[] tasks = ready.toArray(Task[]::new);
        for (Task task : tasks) {
            task.rank = task.cancelled ? -1 : task.order();
        }
        Arrays.sort(tasks, Comparator.comparingDouble(task -> task.rank));
        ready.clear();
        Collections.addAll(ready, tasks);
    }

    /** Returns false if a task has to wait for the next frame. */
    private boolean takeIn(Lane lane, long deadline) {
        do {
            Task task = lane.ready.element();
            boolean wanted = !task.cancelled;
            if (wanted && !task.putOff && task.failure == null && !task.takeIn()) {
                return false;
            }
            retire(task, lane, wanted);
        } while (!lane.ready.isEmpty() && System.nanoTime() - deadline < 0);
        return true;
    }

    private void retire(Task task, Lane lane, boolean wanted) {
        lane.ready.remove();
        started.remove(task);
        lane.startedMs = --lane.started == 0 ? 0 : lane.startedMs - task.expectedMs;
        workerMs += task.workNanos / 1e6;
        lane.heldBytes.addAndGet(-task.heldBytes);
        task.heldBytes = 0;
        if (!wanted) {
            return;
        }
        if (task.putOff) {
            add(task);
            return;
        }
        task.cost.learn(task.workNanos / 1e6);
        finishedSinceIdle = pendingCount() == 0 ? 0 : finishedSinceIdle + 1;
        Throwable failure = task.failure;
        if (failure != null) {
            if (task.retryAfterFailure() && !task.cancelled) {
                addLater(task);
            }
            switch (failure) {
                case Error error -> throw error;
                case RuntimeException exception -> throw exception;
                default -> throw new IllegalStateException("A worker failed: " + failure, failure);
            }
        }
    }

    /**
     * Waits a short while for a task to finish, unless one already has or none is with the workers.
     * With nothing else to do, the failed tasks need not wait any longer.
     */
    public void awaitResult() {
        for (Lane lane : lanes) {
            if (!lane.ready.isEmpty()) {
                return;
            }
        }
        try {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (hasWorkFor(4 * BATCH_MILLIS)) {
                Thread.sleep(BATCH_MILLIS);
            }
            Task task =
                    started.isEmpty()
                            ? null
                            : worked.poll(LONGEST_WAIT_MILLIS, TimeUnit.MILLISECONDS);
            if (task != null) {
                laneOf(task.need).ready.add(task);
            } else if (pendingCount() == failed.size()) {
                List.copyOf(failed).forEach(this::add);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for a worker", e);
        }
    }

    /** Returns whether the tasks that are handed out keep every worker busy for a time. */
    private boolean hasWorkFor(double ms) {
        double total = 0;
        for (Lane lane : lanes) {
            total += lane.startedMs;
        }
        return started.size() > 2 * workers.count() && total > ms * workers.count();
    }

    /** Returns whether no wanted task lies within a distance in metres. */
    public boolean isIdleWithin(double metres) {
        return !anyWithin(metres, _ -> true);
    }

    /** Returns the wanted tasks within a distance in metres. */
    public List<Task> tasksWithin(double metres) {
        List<Task> tasks = new ArrayList<>();
        anyWithin(metres, task -> !tasks.add(task));
        return tasks;
    }

    /** Returns whether no wanted task would add to what the camera sees. */
    public boolean isIdleInView() {
        return !any(Task::isMissedInView);
    }

    private boolean anyWithin(double metres, Predicate<Task> stopAt) {
        return any(task -> task.distance() <= metres && stopAt.test(task));
    }

    private boolean any(Predicate<Task> stopAt) {
        if (pendingCount() == 0) {
            return false;
        }
        Predicate<Task> test =
                task ->
                        !task.cancelled
                                && (task.need != Need.PREFETCH || task.stage == Task.Stage.FAILED)
                                && stopAt.test(task);
        if (started.stream().anyMatch(test) || failed.stream().anyMatch(test)) {
            return true;
        }
        for (Lane lane : lanes) {
            if (lane.waiting.anyMatch(test)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the share that is finished of the tasks since there last were none, below 1. */
    public double progress() {
        return finishedSinceIdle / (finishedSinceIdle + pendingCount() + 1.0);
    }

    public int pendingCount() {
        int count = failed.size() - pendingCount(Need.PREFETCH);
        for (Lane lane : lanes) {
            count += lane.waiting.size() + lane.started;
        }
        return count;
    }

    public int pendingCount(Need need) {
        return laneOf(need).waiting.size() + laneOf(need).started;
    }

    /** Returns the time that workers spent on all tasks so far. */
    public double workerMs() {
        return workerMs;
    }

    /** Cancels everything, and waits for the tasks that are running at this moment. */
    public void close() {
        try {
            started.forEach(this::cancel);
        } finally {
            started.clear();
            failed.clear();
            for (int i = 0; i < lanes.length; i++) {
                lanes[i] = new Lane();
            }
            running.awaitAdvance(running.arriveAndDeregister());
            worked.clear();
        }
    }

    @SuppressWarnings("EnumOrdinal") // The lanes are in the order of the needs.
    private Lane laneOf(Need need) {
        return lanes[need.ordinal()];
    }
}
