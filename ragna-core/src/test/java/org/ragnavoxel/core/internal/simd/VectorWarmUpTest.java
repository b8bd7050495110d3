package org.ragnavoxel.core.internal.simd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class VectorWarmUpTest {
    private static final int SCALAR_NANOS = 10;
    private static final int LARGE = 256;

    private long now = -1000;
    private int races;
    private VectorWarmUp warmUp = new VectorWarmUp(() -> now, new VectorWarmUp.Terms(LARGE, 0, 1));

    private void work(int size, long vectorNanos) {
        warmUp.run(
                () -> {
                    now += SCALAR_NANOS;
                    return size;
                },
                () -> {
                    races++;
                    now += vectorNanos;
                    return size;
                },
                result -> result);
    }

    @Test
    void slowVectorsGetHalfOfTheTimeAndLaterLess() {
        int vectorNanos = 20 * SCALAR_NANOS;
        for (int share = 1; share <= 2; share++) {
            int calls = 0;
            for (; races < share * VectorWarmUp.PATIENCE; calls++) {
                work(LARGE, vectorNanos);
            }
            assertEquals(20L * share, Math.round((double) calls / VectorWarmUp.PATIENCE));
        }
        assertFalse(warmUp.isOver());
    }

    @Test
    void onlyWinsInARowEndIt() {
        for (int vectorNanos : new int[] {9, 9, 10, 9, 9}) {
            work(LARGE, vectorNanos);
        }
        assertEquals(5, races);
        assertFalse(warmUp.isOver());
        work(LARGE, 9);
        assertTrue(warmUp.isOver());
    }

    @Test
    void racesWaitUntilEnoughHasBeenDone() {
        warmUp = new VectorWarmUp(() -> now, new VectorWarmUp.Terms(LARGE, 2L * LARGE, 1));
        for (int expected : new int[] {0, 0, 1}) {
            work(LARGE, 0);
            assertEquals(expected, races);
        }
    }

    @Test
    void smallWorkIsNoRace() {
        work(LARGE - 1, 0);
        assertEquals(0, races);
    }

    @Test
    void thereIsOneRaceAtATimeAndAFailureEndsIt() {
        assertThrows(
                OutOfMemoryError.class,
                () ->
                        warmUp.run(
                                () -> LARGE,
                                () -> {
                                    work(LARGE, 0);
                                    throw new OutOfMemoryError();
                                },
                                result -> result));
        assertEquals(0, races);
        work(LARGE, 0);
        assertEquals(1, races);
    }
}
