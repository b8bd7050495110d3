package org.ragnavoxel.work.internal;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntConsumer;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.work.internal.Task.Need;

/**
 * Runs jobs on a job system. That gets one turn for each, and a turn runs whichever job is the most
 * needed by then, so an edit passes all the detail that was handed out before it.
 */
final class PooledWorkers implements Workers {
    private static final Need[] NEEDS = Need.values();

    private final JobSystem jobs;
    private final Map<Need, Queue<Runnable>> queues = new EnumMap<>(Need.class);
    private final Runnable turn = this::runMostNeeded;
    private int urgentTurns;
    private int otherTurns;

    PooledWorkers(JobSystem jobs) {
        this.jobs = jobs;
        for (Need need : NEEDS) {
            queues.put(need, new ConcurrentLinkedQueue<>());
        }
    }

    @Override
    public int count() {
        return jobs.workers();
    }

    @Override
    public void add(Need need, Runnable job) {
        queueOf(need).add(job);
        if (need.compareTo(Need.DATA) < 0) {
            urgentTurns++;
        } else {
            otherTurns++;
        }
    }

    @Override
    public void wake() {
        int urgent = urgentTurns;
        int others = otherTurns;
        if (urgent + others > 0) {
            urgentTurns = 0;
            otherTurns = 0;
            // Waking a thread is a system call, so the caller wakes one and that one the rest.
            var _ = jobs.submitUrgent(() -> submitTurns(urgent, others));
        }
    }

    @Override
    public void parallelFor(int count, IntConsumer body) {
        jobs.parallelFor(count, 1, body);
    }

    private void submitTurns(int urgent, int others) {
        for (int i = 0; i < urgent + others; i++) {
            var _ = i < urgent ? jobs.submitUrgent(turn) : jobs.submit(turn);
        }
    }

    private void runMostNeeded() {
        // There is a job for every turn, but other turns can make this one miss it.
        while (true) {
            for (Need need : NEEDS) {
                Runnable job = queueOf(need).poll();
                if (job != null) {
                    job.run();
                    return;
                }
            }
        }
    }

    private Queue<Runnable> queueOf(Need need) {
        return Objects.requireNonNull(queues.get(need));
    }
}
