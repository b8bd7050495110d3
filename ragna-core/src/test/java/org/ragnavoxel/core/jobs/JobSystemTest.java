package org.ragnavoxel.core.jobs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobSystemTest {
    @AutoClose private final JobSystem one = new JobSystem(1);
    @AutoClose private final JobSystem three = new JobSystem(3);

    @Test
    void urgentJobsGoFirstAndEachKindInOrder() {
        List<String> order = new ArrayList<>();
        CountDownLatch gate = occupy(one);
        for (int i = 0; i < 3; i++) {
            String number = Integer.toString(i);
            var _ = one.submit(() -> order.add("n" + number));
            var _ = one.submitUrgent(() -> order.add("u" + number));
        }
        var last = one.submit(() -> {});
        gate.countDown();
        last.join();
        assertEquals(List.of("u0", "u1", "u2", "n0", "n1", "n2"), order);
    }

    @Test
    void aJobCancelledBeforeItStartsNeverRuns() {
        AtomicBoolean ran = new AtomicBoolean();
        CountDownLatch gate = occupy(one);
        one.submit(() -> ran.set(true)).cancel(false);
        gate.countDown();
        assertEquals(7, one.submit(() -> 7).join());
        assertFalse(ran.get());
    }

    @Test
    void whateverAJobThrowsReachesItsFuture() {
        var checked =
                one.submit(
                        () -> {
                            throw new IOException();
                        });
        var error =
                one.submitUrgent(
                        () -> {
                            throw new StackOverflowError();
                        });
        assertInstanceOf(
                IOException.class, assertThrows(ExecutionException.class, checked::get).getCause());
        assertInstanceOf(
                StackOverflowError.class,
                assertThrows(ExecutionException.class, error::get).getCause());
    }

    @Test
    void aJobMayWaitForAnother() {
        assertEquals(2, one.submit(() -> one.submit(() -> 1).join() + 1).join());
    }

    @Test
    void aJobsInterruptDoesNotReachTheNext() {
        CountDownLatch gate = occupy(one);
        var _ = one.submit(() -> Thread.currentThread().interrupt());
        var next = one.submit(() -> Thread.currentThread().isInterrupted());
        gate.countDown();
        assertFalse(next.join());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 64, 9999, Integer.MAX_VALUE})
    void aLoopVisitsEachIndexOnce(int batch) {
        for (int count : new int[] {0, 1, 63, 10_000, RangeLoops.INDICES_BEFORE_COPYING + 1}) {
            int[] visits = new int[count];
            three.parallelFor(count, batch, i -> visits[i]++);
            assertTrue(Arrays.stream(visits).allMatch(n -> n == 1));
        }
    }

    @Test
    void aWorkerThatLooksOutForLoopsMissesNone() {
        for (int round = 0; round < 300; round++) {
            Phaser all = new Phaser(4);
            three.parallelFor(4, 1, _ -> all.arriveAndAwaitAdvance());
            assertEquals(1, all.getPhase());
            if (round % 3 == 0) {
                assertEquals(7, three.submit(() -> 7).join());
            }
        }
    }

    @Test
    void theCallerAndEveryWorkerTakePart() {
        Phaser all = new Phaser(4);
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        three.parallelFor(
                4,
                1,
                _ -> {
                    threads.add(Thread.currentThread());
                    all.arriveAndAwaitAdvance();
                });
        assertEquals(4, threads.size());
        assertTrue(threads.contains(Thread.currentThread()));
    }

    @Test
    void loopsNestInLoopsAndInJobs() {
        for (JobSystem jobs : List.of(one, three)) {
            AtomicInteger calls = new AtomicInteger();
            Runnable nest =
                    () ->
                            jobs.parallelFor(
                                    20,
                                    1,
                                    _ ->
                                            jobs.parallelFor(
                                                    20,
                                                    1,
                                                    _ ->
                                                            jobs.parallelFor(
                                                                    20,
                                                                    1,
                                                                    _ -> calls.incrementAndGet())));
            var job = jobs.submit(nest);
            nest.run();
            job.join();
            assertEquals(2 * 20 * 20 * 20, calls.get());
        }
    }

    @Test
    void aLoopIsNotHeldUpByLongJobs() {
        CountDownLatch gate = occupy(one);
        AtomicInteger calls = new AtomicInteger();
        for (int frame = 0; frame < 100; frame++) {
            one.parallelFor(100, 1, _ -> calls.incrementAndGet());
        }
        gate.countDown();
        assertEquals(10_000, calls.get());
    }

    /** So it is when a loop's body exits the JVM, whose hooks then wait for the job. */
    @Test
    void aJobRunsThoughAWorkerOnItsWayToItIsStuckInALoop() {
        Thread caller = Thread.currentThread();
        var stuck = new Semaphore(0);
        var release = new Semaphore(0);
        try (var two = new JobSystem(2)) {
            CountDownLatch first = occupy(two);
            CountDownLatch second = occupy(two);
            var job = two.submit(() -> 7);
            two.parallelFor(
                    2,
                    1,
                    _ -> {
                        if (!caller.equals(Thread.currentThread())) {
                            stuck.release();
                            release.acquireUninterruptibly();
                            return;
                        }
                        first.countDown();
                        stuck.acquireUninterruptibly();
                        second.countDown();
                        try {
                            assertEquals(7, job.orTimeout(30, TimeUnit.SECONDS).join());
                        } finally {
                            release.release();
                        }
                    });
        }
    }

    @Test
    void aLoopThrowsOnlyWhenItsOtherBatchesHaveEnded() {
        AtomicInteger running = new AtomicInteger();
        for (int round = 0; round < 200; round++) {
            assertThrows(
                    ArithmeticException.class,
                    () ->
                            three.parallelFor(
                                    1000,
                                    1,
                                    i -> {
                                        if (i == 500) {
                                            throw new ArithmeticException();
                                        }
                                        running.incrementAndGet();
                                        Thread.onSpinWait();
                                        running.decrementAndGet();
                                    }));
            assertEquals(0, running.get());
        }
    }

    @Test
    void closingFinishesQueuedJobsAndRefusesMore() {
        AtomicInteger done = new AtomicInteger();
        var fromInside = one.submit(one::close);
        for (int i = 0; i < 100; i++) {
            var _ = one.submit(done::incrementAndGet);
        }
        one.close();
        assertEquals(100, done.get());
        assertInstanceOf(IllegalStateException.class, fromInside.exceptionNow());
        assertThrows(IllegalStateException.class, () -> one.submit(() -> 1).join());
    }

    @Test
    void anInterruptedCloseLeavesNoFutureHanging() {
        occupy(one);
        var queued = one.submit(() -> 1);
        Thread.currentThread().interrupt();
        one.close();
        assertTrue(Thread.interrupted());
        assertTrue(queued.isDone());
    }

    @Test
    void theGlobalSystemHasDaemonWorkersAndStaysOpen() {
        JobSystem.global().close();
        assertTrue(JobSystem.global().submit(() -> Thread.currentThread().isDaemon()).join());
        assertEquals(
                List.of(1, 2, 2, 15),
                IntStream.of(1, 2, 3, 16).mapToObj(JobSystem::defaultWorkers).toList());
    }

    @Test
    void refusesBadNumbers() {
        assertThrows(IllegalArgumentException.class, () -> new JobSystem(0));
        assertThrows(IllegalArgumentException.class, () -> one.parallelFor(-1, 1, _ -> {}));
        assertThrows(IllegalArgumentException.class, () -> one.parallelFor(1, 0, _ -> {}));
    }

    /** Keeps the only worker busy until the latch is counted down. */
    private static CountDownLatch occupy(JobSystem jobs) {
        CountDownLatch gate = new CountDownLatch(1);
        CompletableFuture<Void> started = new CompletableFuture<>();
        var _ =
                jobs.submit(
                        () -> {
                            started.complete(null);
                            gate.await();
                            return null;
                        });
        started.join();
        return gate;
    }
}
