package org.ragnavoxel.net.internal.prediction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InputQueueTest {
    private static final double TICK = 1.0 / 30;

    @Test
    void noRateOfInputsGainsOrStopsTime() {
        for (double step : new double[] {1.0 / 144, 1.0 / 60, 1.0 / 50, 1.0 / 30, 0.1}) {
            for (double rate : new double[] {0, 0.3, 1, 1.2, 10}) {
                var random = new SplittableRandom(1);
                var queue = new InputQueue<Integer>(step);
                List<Integer> taken = new ArrayList<>();
                int sent = 0;
                int missing = 0;
                for (int tick = 1; tick <= 3000; tick++) {
                    while (sent < rate * (tick - random.nextInt(4)) * TICK / step) {
                        queue.add(sent++);
                    }
                    missing += queue.take(TICK, taken);
                    assertTrue(
                            (taken.size() + missing) * step <= 1.001 * tick * TICK + 1e-3,
                            "rate " + rate);
                }
                assertTrue((taken.size() + missing) * step > 94, "rate " + rate + " at " + step);
                if (rate == 1) {
                    assertEquals(
                            IntStream.range(0, taken.size()).boxed().toList(),
                            taken,
                            "step " + step);
                    assertEquals(0, missing);
                    assertTrue((sent - taken.size()) * step < 0.2);
                }
            }
        }
    }
}
