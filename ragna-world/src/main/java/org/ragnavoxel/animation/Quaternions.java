package org.ragnavoxel.animation;

/** Arithmetic on quaternions that lie in arrays, with the same bits on every machine. */
final class Quaternions {
    private Quaternions() {}

    static float dot(float[] a, int i, float[] b, int j) {
        return a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2] + a[i + 3] * b[j + 3];
    }

    /** Brings one to unit length. Zeros, which a spline can pass through, become no rotation. */
    static void normalise(float[] q, int at) {
        float squared = dot(q, at, q, at);
        boolean sound = squared > 1e-30f && squared < Float.POSITIVE_INFINITY;
        float factor = sound ? 1 / (float) Math.sqrt(squared) : 0;
        q[at] *= factor;
        q[at + 1] *= factor;
        q[at + 2] *= factor;
        q[at + 3] = sound ? q[at + 3] * factor : 1;
    }

    /** Returns the sine of 0 to a right angle, to within 4e-6. */
    static float sine(float x) {
        float s = x * x;
        return x * (1 + s * (-1f / 6 + s * (1f / 120 + s * (-1f / 5040 + s * (1f / 362_880)))));
    }
}
