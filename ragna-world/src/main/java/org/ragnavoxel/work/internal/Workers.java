package org.ragnavoxel.work.internal;

import java.util.List;
import org.ragnavoxel.core.jobs.JobSystem;

/** Where tasks run. Tests put in one that runs them when and in the order that they choose. */
public interface Workers {
    int count();

    /** Runs jobs that throw nothing, some time later, starting the urgent ones first. */
    void run(List<Runnable> urgent, List<Runnable> others);

    static Workers of(JobSystem jobs) {
        return new Workers() {
            @Override
            public int count() {
                return jobs.workers();
            }

            @Override
            public void run(List<Runnable> urgent, List<Runnable> others) {
                // Waking a thread is a system call, so the caller wakes one and that one the rest.
                var _ =
                        jobs.submitUrgent(
                                () -> {
                                    for (Runnable job : urgent) {
                                        var _ = jobs.submitUrgent(job);
                                    }
                                    for (Runnable job : others) {
                                        var _ = jobs.submit(job);
                                    }
                                });
            }
        };
    }
}
