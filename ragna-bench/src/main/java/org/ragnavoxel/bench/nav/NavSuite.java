package org.ragnavoxel.bench.nav;

import java.util.Arrays;
import java.util.Locale;
import org.ragnavoxel.bench.harness.BestTimes;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;

/** {@code scripts/bench nav}. */
public final class NavSuite implements Suite {
    @Override
    public void check() {
        new Woods(12, 8).close();
    }

    @Override
    public void measure(Report report, boolean quick) {
        paths(report, quick);
        breach(report, quick);
        crowd(report, quick);
    }

    static void paths(Report report, boolean quick) {
        try (var woods = new Woods(200, 64)) {
            for (int round = 0; round < 1500; round++) {
                woods.timeOurs();
            }
            BestTimes times = BestTimes.of(quick ? 30 : 150, woods::timeOurs, woods::timeTheirs);
            report.add("nav.path", "µs a path", times.ours(), "A* over 25 cm", times.theirs(), 20);
            report.note(
                    String.format(
                            Locale.ROOT,
                            "Our paths are %.3f times as long. A tile took %.1f ms on all workers, with its voxels.",
                            woods.lengthRatio(),
                            woods.tileMillis));
        }
    }

    static void breach(Report report, boolean quick) {
        try (var breach = new Breach()) {
            double[] millis = new double[quick ? 9 : 33];
            Arrays.setAll(millis, breach::millis);
            double first = millis[0];
            Arrays.sort(millis, 1, millis.length);
            report.note(
                    String.format(
                            Locale.ROOT,
                            "From a breach to a path through it: %.0f ms, at worst %.0f, and %.0f the first time; the target is 100.",
                            millis[millis.length / 2],
                            millis[millis.length - 1],
                            first));
        }
    }

    static void crowd(Report report, boolean quick) {
        try (var town = new Town(1000)) {
            town.walk(240);
            double[] millis = town.walk(quick ? 360 : 3600);
            Arrays.sort(millis);
            report.note(
                    String.format(
                            Locale.ROOT,
                            "A step of 1,000 agents: %.2f ms, and %.2f at p99; the target is 2. They go %.1f of 3 m/s, and %d have arrived.",
                            millis[millis.length / 2],
                            millis[millis.length * 99 / 100],
                            town.speed(),
                            town.arrivals));
        }
    }
}
