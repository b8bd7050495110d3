package org.ragnavoxel.work.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class FrameClockTest {
    @Test
    void shortFramesGetTheirShareOfTheBudgetUntilWorkPilesUp() {
        assertEquals(1, FrameClock.shareOf(1.0 / 30, 0));
        assertEquals(0.5, FrameClock.shareOf(1.0 / 120, 0), 1e-9);
        assertEquals(0.4, FrameClock.shareOf(0, 0));
        assertEquals(0.6, FrameClock.shareOf(0, 10), 1e-9);
        assertEquals(1, FrameClock.shareOf(0, 1000));
    }
}
