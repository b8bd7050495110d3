package org.ragnavoxel.bench.ecs;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.ragnavoxel.core.random.Pcg32;

/** The workloads of {@link FragmentedSide}. */
public class FragmentedBenchmark {
    static final int COUNT = 100_000;
    static final int KINDS = 200;

    /** A full world, and another random tenth of it for each iteration. */
    @State(Scope.Thread)
    public static class Populated {
        @Param({"ours", "dominion", "artemis"})
        public String name = "ours";

        int[] tenth = {};
        private final Pcg32 random = new Pcg32(1);
        private final int[] order = IntStream.range(0, COUNT).toArray();
        private @Nullable FragmentedSide side;

        @Setup(Level.Trial)
        public void create() {
            side = FragmentedSide.named(name, COUNT, KINDS);
            side.create();
            System.gc();
        }

        @Setup(Level.Iteration)
        public void choose() {
            for (int i = 0; i < COUNT / 10; i++) {
                int other = random.nextInt(i, COUNT);
                int number = order[other];
                order[other] = order[i];
                order[i] = number;
            }
            tenth = Arrays.copyOf(order, COUNT / 10);
        }
    }

    /** A new, empty world for each call. */
    @State(Scope.Thread)
    public static class Empty {
        @Param({"1", "200"})
        public int kinds;

        private @Nullable FragmentedSide side;

        @Setup(Level.Invocation)
        public void replace() {
            if (side != null) {
                side.close();
            }
            side = FragmentedSide.named("ours", COUNT, kinds);
        }
    }

    @Benchmark
    public void move(Populated world) {
        FragmentedSide side = Objects.requireNonNull(world.side);
        side.add(world.tenth);
        side.remove(world.tenth);
    }

    @Benchmark
    public void create(Empty world) {
        Objects.requireNonNull(world.side).create();
    }
}
