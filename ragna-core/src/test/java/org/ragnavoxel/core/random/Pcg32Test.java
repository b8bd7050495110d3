package org.ragnavoxel.core.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class Pcg32Test {
    /** The first round of the reference implementation's pcg32-demo, seeded with 42 and 54. */
    @Test
    void matchesThePublishedOutputs() {
        Pcg32 random = new Pcg32(42, 54);
        for (int expected :
                new int[] {
                    0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293, 0xbfa4784b, 0xcbed606e
                }) {
            assertEquals(expected, random.nextInt());
        }
        StringBuilder coins = new StringBuilder();
        for (int i = 0; i < 65; i++) {
            coins.append(random.nextInt(2) == 1 ? 'H' : 'T');
        }
        assertEquals(
                "HHTTTHTHHHTHTTTHHHHHTTTHHHTHTHTHTTHTTTHHHHHHTTTTHHTTTTTHTTTTTTTHT",
                coins.toString());
    }

    @Test
    void boundedNumbersAreEvenAndInRange() {
        Pcg32 random = new Pcg32(1);
        int low = 0;
        for (int i = 0; i < 30_000; i++) {
            // Three quarters of all ints: a plain remainder would favour the first third.
            int n = random.nextInt(Integer.MIN_VALUE, 1 << 30);
            assertTrue(n < 1 << 30);
            low += n < -(1 << 30) ? 1 : 0;
            assertEquals(0, Math.floor(random.nextFloat()));
            assertEquals(0, Math.floor(random.nextDouble()));
        }
        assertEquals(10_000, low, 400);
        assertThrows(IllegalArgumentException.class, () -> random.nextInt(0));
        assertThrows(IllegalArgumentException.class, () -> random.nextInt(3, 3));
    }
}
