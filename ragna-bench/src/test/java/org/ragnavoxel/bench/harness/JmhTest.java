package org.ragnavoxel.bench.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Mode;

class JmhTest {
    @Test
    void aBenchmarkRunsInOneMode() {
        assertEquals(List.of(Mode.AverageTime), modes(new Jmh(Object.class, "any", true)));
        assertEquals(
                List.of(Mode.SingleShotTime),
                modes(new Jmh(Object.class, "any", true).singleShots()));
    }

    private static List<Mode> modes(Jmh benchmark) {
        return List.copyOf(benchmark.options().getBenchModes());
    }
}
