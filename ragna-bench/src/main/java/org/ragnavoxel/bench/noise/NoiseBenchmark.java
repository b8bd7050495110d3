package org.ragnavoxel.bench.noise;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.ragnavoxel.core.noise.Simplex;

/** Noise at the points of a 16³ grid, a sixth of a wavelength apart, as a terrain source asks. */
@State(Scope.Thread)
public class NoiseBenchmark {
    static final int POINTS = 4096;
    private static final int WARM_UP_BATCHES = 50_000;

    private final Simplex noise = new Simplex(1);
    private final double[][] doubles = new double[3][POINTS];
    private final float[][] floats = new float[3][POINTS];
    private final float[] out = new float[POINTS];

    public NoiseBenchmark() {
        for (int axis = 0; axis < 3; axis++) {
            for (int i = 0; i < POINTS; i++) {
                floats[axis][i] = 37.3f * (axis + 1) + ((i >> (4 * axis)) & 15) / 6f;
                doubles[axis][i] = floats[axis][i];
            }
        }
    }

    /** Batches keep to scalar code until the vector code is compiled, which outlasts a warm-up. */
    @Setup
    public void warmUp(BenchmarkParams run) {
        for (int i = 0; i < WARM_UP_BATCHES && run.getBenchmark().endsWith("batch3"); i++) {
            batch3();
        }
    }

    @Benchmark
    public float[] batch3() {
        noise.fill(doubles[0], doubles[1], doubles[2], out, POINTS);
        return out;
    }

    @Benchmark
    public float[] batch2() {
        noise.fill(doubles[0], doubles[1], out, POINTS);
        return out;
    }

    @Benchmark
    public float[] single3() {
        double[] x = doubles[0];
        double[] y = doubles[1];
        double[] z = doubles[2];
        for (int i = 0; i < POINTS; i++) {
            out[i] = noise.at(x[i], y[i], z[i]);
        }
        return out;
    }

    @Benchmark
    public float[] single2() {
        double[] x = doubles[0];
        double[] y = doubles[1];
        for (int i = 0; i < POINTS; i++) {
            out[i] = noise.at(x[i], y[i]);
        }
        return out;
    }

    @Benchmark
    public float[] joml3() {
        float[] x = floats[0];
        float[] y = floats[1];
        float[] z = floats[2];
        for (int i = 0; i < POINTS; i++) {
            out[i] = org.joml.SimplexNoise.noise(x[i], y[i], z[i]);
        }
        return out;
    }

    @Benchmark
    public float[] joml2() {
        float[] x = floats[0];
        float[] y = floats[1];
        for (int i = 0; i < POINTS; i++) {
            out[i] = org.joml.SimplexNoise.noise(x[i], y[i]);
        }
        return out;
    }
}
