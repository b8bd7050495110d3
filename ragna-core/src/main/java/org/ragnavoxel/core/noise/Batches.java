package org.ragnavoxel.core.noise;

/** The check of a batch's arguments, made before anything is written. */
final class Batches {
    private Batches() {}

    static void check(double[] x, double[] y, double[] z, float[] out, int count) {
        int shortest = Math.min(Math.min(x.length, y.length), Math.min(z.length, out.length));
        if (count < 0 || count > shortest) {
            throw new IllegalArgumentException(
                    "count is " + count + ", but the shortest array has " + shortest + " elements");
        }
    }
}
