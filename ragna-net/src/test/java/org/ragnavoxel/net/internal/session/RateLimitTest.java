package org.ragnavoxel.net.internal.session;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

final class RateLimitTest {
    /** A player's pushes to themselves have this rate in a world with no gravity. */
    @Test
    void aRateOfZeroGivesItsBurstOnce() {
        var limit = new RateLimit(0, 15);
        assertEquals(10, limit.takeUpTo(10, 1));
        assertEquals(5, limit.takeUpTo(10, 2));
        assertFalse(limit.take(1, 1000));
    }

    @Test
    void anInfiniteRateRefusesNothing() {
        var limit = new RateLimit(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        assertTrue(limit.take(1e300, -5));
        assertTrue(limit.take(1e300, -5));
        assertEquals(3, limit.takeUpTo(3, 0));
    }
}
