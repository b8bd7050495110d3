package org.ragnavoxel.bench.jobs;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.core.random.Hash;

/** A parallel loop whose body hashes for a number of rounds and stores the result. */
@State(Scope.Thread)
public class JobsBenchmark {
    private static final int BATCH = 64;
    private static final int ROUNDS = 8;

    @Param("100000")
    public int count;

    /** Whether the last tenth of the indices costs twenty times as much as the rest. */
    @Param("false")
    public boolean uneven;

    private long[] out = new long[0];
    private final IntConsumer body = this::work;

    /** A game has many loops, so neither side may count on one class of body. */
    @Setup
    public void prepare() {
        out = new long[count];
        List<IntConsumer> others = List.of(i -> out[i]++, i -> out[i]--, i -> out[i] ^= i, body);
        for (int round = 0; round < 100; round++) {
            for (IntConsumer other : others) {
                JobSystem.global().parallelFor(1000, BATCH, other);
                IntStream.range(0, 1000).parallel().forEach(other);
            }
        }
        Arrays.fill(out, 0);
    }

    @Benchmark
    public long[] ours() {
        JobSystem.global().parallelFor(count, BATCH, body);
        return out;
    }

    @Benchmark
    public long[] stream() {
        IntStream.range(0, count).parallel().forEach(body);
        return out;
    }

    private void work(int index) {
        int rounds = uneven && index >= count - count / 10 ? 20 * ROUNDS : ROUNDS;
        long value = index;
        for (int round = 0; round < rounds; round++) {
            value = Hash.mix(value);
        }
        out[index] = value;
    }
}
