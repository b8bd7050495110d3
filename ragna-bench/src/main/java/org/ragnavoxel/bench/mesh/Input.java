package org.ragnavoxel.bench.mesh;

import java.util.stream.IntStream;

/** The three patterns of cells that are meshed. Id 0 is air. */
public enum Input {
    /** Steep hills with two thin layers on top. */
    TERRAIN,
    /** One material, a third of it hollow. */
    CAVES,
    /** Every other cell: the most faces that there can be. */
    CHECKER;

    private static final int[] SINES =
            IntStream.range(0, 256)
                    .map(t -> (int) Math.floor(1024 * Math.sin(2 * Math.PI * t / 256) + 0.5))
                    .toArray();

    int at(int x, int y, int z) {
        return switch (this) {
            case TERRAIN -> {
                int h = 32 + ((10 * s(3 * x) + 8 * s(4 * z) + 3 * s(7 * x + 5 * z)) >> 10);
                yield y > h ? 0 : y == h ? 1 : y >= h - 3 ? 2 : 3;
            }
            case CAVES -> s(9 * x + 2 * z) + s(11 * y + 3 * x) + s(7 * z + 4 * y) > 400 ? 0 : 1;
            case CHECKER -> (x + y + z) & 1;
        };
    }

    private static int s(int t) {
        return SINES[t & 255];
    }
}
