package org.ragnavoxel.work.internal;

import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.work.internal.Task.Need;

/** Where tasks run. Tests put in one that runs them when and in the order that they choose. */
public interface Workers {
    int count();

    /** Queues a job that throws nothing, behind those of its need and of more urgent ones. */
    void add(Need need, Runnable job);

    /** Makes sure that all the jobs added so far will run. */
    void wake();

    /** Runs a body for each number below a count, and returns when all are done. */
    default void parallelFor(int count, IntConsumer body) {
        IntStream.range(0, count).forEach(body);
    }

    static Workers of(JobSystem jobs) {
        return new PooledWorkers(jobs);
    }
}
