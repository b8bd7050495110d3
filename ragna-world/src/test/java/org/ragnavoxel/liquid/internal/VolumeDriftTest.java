package org.ragnavoxel.liquid.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;

class VolumeDriftTest {
    private static final int CELLS = 256;
    private static final int STEPS = 600;

    @Test
    void ripplesThatNeverEndAreNoDrift() {
        long drift = secondMark(VolumeDriftTest::ripple);
        assertTrue(drift < CELLS, drift + " voxels");
    }

    @Test
    void aSlowLeakUnderThemIs() {
        long drift = secondMark((cell, step) -> ripple(cell, step) + step / 100);
        assertEquals(6 * CELLS, (double) drift, CELLS / 2.0);
    }

    @Test
    void liquidThatHasJustStoppedHasNone() {
        assertEquals(0, secondMark((_, step) -> Math.min(step, STEPS / 2)));
    }

    /** They are a fifth of a voxel high. */
    private static int ripple(int cell, int step) {
        return 50_000 + (int) Math.round(50 * Math.sin(cell + step * 0.9));
    }

    private static long secondMark(IntBinaryOperator volumes) {
        var drift = new VolumeDrift(CELLS);
        for (int step = 0; step < 2 * STEPS; step++) {
            if (step == STEPS) {
                assertEquals(Long.MAX_VALUE, drift.mark());
            }
            for (int cell = 0; cell < CELLS; cell++) {
                drift.add(cell, volumes.applyAsInt(cell, step));
            }
        }
        return drift.mark();
    }
}
