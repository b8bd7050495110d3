package org.ragnavoxel.core.random;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class HashTest {
    @Test
    void theValuesNeverChange() {
        assertEquals(new SplittableRandom(5).nextLong(), Hash.mix(5));
        assertEquals(
                List.of(194377325, 2040944927, -736882329),
                List.of(Hash.of(1, 2), Hash.of(1, 2, -3), Hash.of(1, 2, -3, 4)));
    }

    @Test
    void everyInputBitFlipsEveryOutputBitHalfTheTime() {
        List<IntUnaryOperator> hashes =
                List.of(
                        n -> Hash.of(n, 0),
                        n -> Hash.of(0, n),
                        n -> Hash.of(0, n, 0),
                        n -> Hash.of(0, 0, n),
                        n -> Hash.of(0, n, 0, 0),
                        n -> Hash.of(0, 0, n, 0),
                        n -> Hash.of(0, 0, 0, n));
        for (IntUnaryOperator hash : hashes) {
            for (int in = 0; in < 32; in++) {
                int[] flips = new int[32];
                for (int n = 0; n < 4096; n++) {
                    int difference = hash.applyAsInt(n) ^ hash.applyAsInt(n ^ (1 << in));
                    Arrays.setAll(flips, out -> flips[out] + ((difference >>> out) & 1));
                }
                Arrays.stream(flips).forEach(count -> assertEquals(2048, count, 250));
            }
        }
    }

    @Test
    void unitStaysBelowOne() {
        assertEquals(0, Hash.unit(0));
        assertEquals(Math.nextDown(1f), Hash.unit(-1));
    }
}
