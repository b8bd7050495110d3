package org.ragnavoxel.work.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Runs jobs on the test's own thread, when the test says so. */
public final class ManualWorkers implements Workers {
    private final List<Runnable> jobs = new ArrayList<>();

    @Override
    public int count() {
        return 2;
    }

    @Override
    public void add(Task.Need need, Runnable job) {
        jobs.add(job);
    }

    @Override
    public void wake() {}

    public int queued() {
        return jobs.size();
    }

    public void runAll() {
        while (!jobs.isEmpty()) {
            jobs.removeFirst().run();
        }
    }

    /** Runs about two thirds of the jobs, in any order. */
    public void runSome(Random random) {
        for (int left = (2 * jobs.size() + 2) / 3; left > 0; left--) {
            jobs.remove(random.nextInt(jobs.size())).run();
        }
    }
}
