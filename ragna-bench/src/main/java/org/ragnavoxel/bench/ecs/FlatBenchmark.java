package org.ragnavoxel.bench.ecs;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The limit: an array for each field, and a loop for each axis, which the JIT vectorises. */
@State(Scope.Thread)
public class FlatBenchmark {
    @Param("10000")
    public int count;

    private float[][] position = {};
    private float[][] velocity = {};

    @Setup
    public void create() {
        position = new float[3][count];
        velocity = new float[3][count];
        for (int i = 0; i < count; i++) {
            position[0][i] = (float) i;
            velocity[0][i] = 1;
            velocity[1][i] = 2;
            velocity[2][i] = i & 15;
        }
    }

    @Benchmark
    public void iterate() {
        for (int axis = 0; axis < 3; axis++) {
            float[] p = position[axis];
            float[] v = velocity[axis];
            for (int i = 0; i < p.length; i++) {
                p[i] += v[i] * Side.DT;
            }
        }
    }

    double get(int[] order) {
        double sum = 0;
        for (int i : order) {
            sum += position[0][i] + position[1][i] + position[2][i];
        }
        return sum;
    }
}
