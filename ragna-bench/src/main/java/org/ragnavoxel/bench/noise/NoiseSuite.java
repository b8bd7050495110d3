package org.ragnavoxel.bench.noise;

import java.util.stream.IntStream;
import org.ragnavoxel.bench.harness.Jmh;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;

/** {@code scripts/bench noise}. */
public final class NoiseSuite implements Suite {
    private static final String UNIT = "ns a point";

    /** JOML has other gradients, so its values are compared by their spread alone. */
    @Override
    public void check() {
        NoiseBenchmark sides = new NoiseBenchmark();
        Suite.requireSame("2D batch", sides.single2().clone(), sides.batch2());
        Suite.requireSame("3D batch", sides.single3().clone(), sides.batch3());
        Suite.requireSame("2D spread", true, alike(spread(sides.batch2()), spread(sides.joml2())));
        Suite.requireSame("3D spread", true, alike(spread(sides.batch3()), spread(sides.joml3())));
    }

    @Override
    public void measure(Report report, boolean quick) {
        double joml3 = time("joml3", quick);
        report.add("noise.batch", UNIT, time("batch3", quick), "JOML", joml3, 12);
        if (report.wants("noise.single")) {
            report.add("noise.single", UNIT, time("single3", quick), "JOML", joml3);
        }
        if (!report.wants("noise.batch.2d") && !report.wants("noise.single.2d")) {
            return;
        }
        double joml2 = time("joml2", quick);
        report.add("noise.batch.2d", UNIT, time("batch2", quick), "JOML", joml2);
        report.add("noise.single.2d", UNIT, time("single2", quick), "JOML", joml2);
    }

    private static double time(String method, boolean quick) {
        return new Jmh(NoiseBenchmark.class, method, quick).nanos() / NoiseBenchmark.POINTS;
    }

    private static double spread(float[] values) {
        return Math.sqrt(
                IntStream.range(0, values.length)
                        .mapToDouble(i -> (double) values[i] * values[i])
                        .average()
                        .orElseThrow());
    }

    private static boolean alike(double a, double b) {
        return a < 1.5 * b && b < 1.5 * a;
    }
}
