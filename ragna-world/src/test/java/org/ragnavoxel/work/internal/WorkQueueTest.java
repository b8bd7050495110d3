package org.ragnavoxel.work.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.work.internal.Task.Need;

class WorkQueueTest {
    private final ManualWorkers workers = new ManualWorkers();
    private final WorkQueue queue = new WorkQueue(workers, 1000);
    private final Cost cost = new Cost();
    private final List<String> log = new ArrayList<>();

    private class Logged extends Task {
        private final double metres;

        Logged(Need need, double metres) {
            super(need, WorkQueueTest.this.cost);
            this.metres = metres;
        }

        @Override
        protected double distance() {
            return metres;
        }

        @Override
        public Region region() {
            return Region.cube(0, 0, 0, 0, 8);
        }

        @Override
        protected void work() {
            log.add("work " + (int) metres);
        }

        @Override
        protected boolean takeIn() {
            return log.add("take " + (int) metres);
        }
    }

    private Task add(Need need, double metres) {
        var task = new Logged(need, metres);
        queue.add(task);
        return task;
    }

    @Test
    void needComesBeforeNearness() {
        add(Need.THINNING, 1);
        add(Need.DATA, 3);
        add(Need.DATA, 2);
        add(Need.FIRST_PICTURE, 900);
        add(Need.DETAIL, 50);
        queue.start(1000);
        workers.runAll();
        assertEquals(List.of("work 900", "work 50", "work 2", "work 3", "work 1"), log);
    }

    @Test
    void aLongLineIsOrderedAnewOverSeveralFramesAndLosesNoTask() {
        int[] sign = {1};
        List<Task> tasks = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            tasks.add(
                    new Logged(Need.DATA, i) {
                        @Override
                        protected double order() {
                            return sign[0] * distance();
                        }
                    });
        }
        tasks.forEach(queue::add);
        sign[0] = -1;
        queue.reorder();
        for (int frame = 0; frame < 5; frame++) {
            queue.start(1e-9);
            workers.runAll();
            queue.takeIn(System.nanoTime() + Long.MAX_VALUE / 2);
            queue.cancel(tasks.get(500 + frame));
        }
        assertEquals(List.of("take 999", "take 998"), log.subList(log.size() - 2, log.size()));
        int left = queue.pendingCount();
        assertEquals(1000 - 5 - log.size() / 2, left);
        log.clear();
        queue.start(1e9);
        workers.runAll();
        assertEquals(left, log.size());
    }

    @Test
    void handsOutOnlyWhatFitsTheTimeAhead() {
        for (int i = 0; i < 100; i++) {
            add(Need.DATA, i);
        }
        queue.start(5 * cost.expectedMs());
        assertEquals(5 * workers.count(), workers.queued());
    }

    @Test
    void fewerTasksGoOutOnceTheyHaveProvedSlow() {
        for (int i = 0; i < 100; i++) {
            cost.learn(50);
            add(Need.DATA, i);
        }
        queue.start(99);
        assertEquals(2 * workers.count(), workers.queued());

        workers.runAll();
        double slow = cost.expectedMs();
        queue.takeIn(System.nanoTime() + Long.MAX_VALUE / 2);
        assertNotEquals(slow, cost.expectedMs());
    }

    @Test
    void aCancelledTaskIsNeverTakenIn() {
        Task beforeStart = add(Need.DATA, 1);
        Task beforeWork = add(Need.DATA, 2);
        Task afterWork = add(Need.DATA, 3);
        queue.cancel(beforeStart);
        queue.start(1000);
        queue.cancel(beforeWork);
        workers.runAll();
        queue.cancel(afterWork);
        queue.takeIn(System.nanoTime() + Long.MAX_VALUE / 2);
        assertEquals(List.of("work 3"), log);
        assertEquals(0, queue.pendingCount());
    }

    @Test
    void takesInOneTaskWhenTheDeadlineHasPassed() {
        add(Need.DATA, 1);
        add(Need.DATA, 20);
        queue.start(1000);
        workers.runAll();
        assertFalse(queue.isIdleWithin(10));
        queue.takeIn(System.nanoTime());
        assertEquals(List.of("work 1", "work 20", "take 1"), log);
        assertTrue(queue.isIdleWithin(10));
        assertFalse(queue.isIdleWithin(20));
    }

    @Test
    void resultsThatWaitForTimeGoInOrderAndHoldUpNoOtherNeed() {
        for (int i = 0; i < 6; i++) {
            add(Need.DETAIL, i);
        }
        add(Need.DATA, 50);
        queue.start(3 * cost.expectedMs());
        assertEquals(6, workers.queued());
        while (workers.queued() > 0) {
            workers.runSome(new Random(3));
        }
        queue.takeIn(System.nanoTime());
        queue.start(0);
        assertEquals(1, workers.queued());

        log.clear();
        queue.takeIn(System.nanoTime() + Long.MAX_VALUE / 2);
        assertEquals(5, log.size());
        assertEquals(log.stream().sorted().toList(), log);
    }

    @Test
    void anEditPassesTheDetailThatWasHandedOutBeforeIt() {
        // A worker that joined a future would be replaced by another thread.
        var gate = new Semaphore(0);
        var reached = new CompletableFuture<Boolean>();
        try (var jobs = new JobSystem(1)) {
            var _ =
                    jobs.submitUrgent(
                            () -> {
                                reached.complete(true);
                                gate.acquireUninterruptibly();
                            });
            reached.join();
            var real = new WorkQueue(Workers.of(jobs), 1000);
            real.add(new Logged(Need.DETAIL, 1));
            real.start(1000);
            real.add(new Logged(Need.EDIT, 2));
            real.start(1000);
            gate.release();
            while (!real.tasksWithin(9).stream()
                    .allMatch(task -> task.stage() == Task.Stage.WORKED)) {
                Thread.onSpinWait();
            }
            assertEquals(List.of("work 2", "work 1"), log);
        }
    }

    @Test
    void closingWaitsForTheTaskThatIsRunning() {
        var begun = new CompletableFuture<Boolean>();
        var abandoned = new CompletableFuture<Boolean>();
        try (var jobs = new JobSystem(1)) {
            var real = new WorkQueue(Workers.of(jobs), 1000);
            real.add(
                    new Logged(Need.DATA, 1) {
                        @Override
                        protected void work() {
                            begun.complete(true);
                            abandoned.join();
                            super.work();
                        }

                        @Override
                        protected void abandon() {
                            abandoned.complete(true);
                        }
                    });
            real.start(1000);
            begun.join();
            real.close();
            assertEquals(List.of("work 1"), log);
        }
    }
}
