package org.ragnavoxel.bench.ecs;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.ragnavoxel.core.random.Pcg32;

/** The workloads of {@link Side}. Each JVM runs one of them on one side. */
public class EcsBenchmark {
    /** A side's world, and the order in which to get its entities. */
    @State(Scope.Thread)
    public abstract static class Fixture {
        @Param("entity")
        public String name = "";

        @Param("10000")
        public int count;

        int[] order = {};
        private @Nullable Side side;

        Side side() {
            return Objects.requireNonNull(side);
        }

        void replaceSide(boolean populate) {
            boolean first = side == null;
            if (side != null) {
                side.close();
            }
            side = Side.named(name, count);
            if (first) {
                order = shuffled(count);
                side.warmOtherQueries();
            }
            if (populate) {
                side.create(true);
            }
            // Leaves the peers' objects packed in the order they were made, which is their best
            // case.
            System.gc();
        }
    }

    /** A world full of entities, for the whole run. */
    public static class Populated extends Fixture {
        @Setup(Level.Trial)
        public void setUp() {
            replaceSide(true);
        }
    }

    /** A new, empty world for each iteration. */
    public static class Empty extends Fixture {
        @Setup(Level.Iteration)
        public void setUp() {
            replaceSide(false);
        }
    }

    /** A new, full world for each iteration. */
    public static class Repopulated extends Fixture {
        @Setup(Level.Iteration)
        public void setUp() {
            replaceSide(true);
        }
    }

    @Benchmark
    public void iterate(Populated world) {
        world.side().iterate();
    }

    @Benchmark
    public double get(Populated world) {
        return world.side().get(world.order);
    }

    @Benchmark
    public void move(Populated world) {
        world.side().add();
        world.side().remove();
    }

    @Benchmark
    public void create(Empty world) {
        world.side().create(false);
    }

    @Benchmark
    public void destroy(Repopulated world) {
        world.side().destroy();
    }

    static int[] shuffled(int count) {
        Pcg32 random = new Pcg32(1);
        int[] order = new int[count];
        for (int i = 0; i < count; i++) {
            int other = random.nextInt(i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        return order;
    }
}
