package org.ragnavoxel.work.internal;

import org.ragnavoxel.core.jobs.JobSystem;

/** Where tasks run. Tests put in one that runs them when and in the order that they choose. */
public interface Workers {
    int count();

    /** Runs a job that throws nothing, some time later. */
    void run(Runnable job, boolean urgent);

    static Workers of(JobSystem jobs) {
        return new Workers() {
            @Override
            public int count() {
                return jobs.workers();
            }

            @Override
            public void run(Runnable job, boolean urgent) {
                var _ = urgent ? jobs.submitUrgent(job) : jobs.submit(job);
            }
        };
    }
}
