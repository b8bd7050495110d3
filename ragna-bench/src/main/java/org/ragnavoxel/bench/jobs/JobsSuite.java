package org.ragnavoxel.bench.jobs;

import java.util.List;
import org.ragnavoxel.bench.harness.BestTimes;
import org.ragnavoxel.bench.harness.Jmh;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;

/** {@code scripts/bench jobs}. */
public final class JobsSuite implements Suite {
    private static final int TURNS = 3;
    private static final List<Workload> WORKLOADS =
            List.of(
                    new Workload("jobs.parallelFor", 100_000, false, 1),
                    new Workload("jobs.parallelFor.small", 2000, false, 1),
                    new Workload("jobs.parallelFor.uneven", 100_000, true, 0));

    private record Workload(String name, int count, boolean uneven, double target) {
        JobsBenchmark prepared() {
            JobsBenchmark benchmark = new JobsBenchmark();
            benchmark.count = count;
            benchmark.uneven = uneven;
            benchmark.prepare();
            return benchmark;
        }

        double micros(String side, boolean quick) {
            return new Jmh(JobsBenchmark.class, side, quick)
                            .with("count", count)
                            .with("uneven", uneven)
                            .nanos()
                    / 1000;
        }
    }

    @Override
    public void check() {
        for (Workload work : WORKLOADS) {
            Suite.requireSame(work.name, work.prepared().stream(), work.prepared().ours());
        }
    }

    @Override
    public void measure(Report report, boolean quick) {
        for (Workload work : WORKLOADS) {
            if (!report.wants(work.name)) {
                continue;
            }
            var best =
                    BestTimes.of(
                            TURNS,
                            () -> work.micros("ours", quick),
                            () -> work.micros("stream", quick));
            report.add(
                    work.name,
                    "us a loop",
                    best.ours(),
                    "parallel IntStream",
                    best.theirs(),
                    work.target);
        }
    }
}
