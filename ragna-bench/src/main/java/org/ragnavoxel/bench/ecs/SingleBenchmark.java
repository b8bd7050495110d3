package org.ragnavoxel.bench.ecs;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;

/** Calls on single entities that are in the cache, in a world that has seen other components. */
@State(Scope.Thread)
public class SingleBenchmark {
    static final int COUNT = 10_000;

    private final World world = new World();
    private final long[] handles = new long[COUNT];

    record Position(float x, float y, float z) {}

    record Velocity(float x, float y, float z) {}

    @Setup
    public void create() {
        try (Side other = Side.named("entity", 0)) {
            other.warmOtherQueries();
        }
        for (int i : EcsBenchmark.shuffled(COUNT)) {
            handles[i] = world.create(new Position(1, 2, 3), new Velocity(0, 0, 0)).bits();
        }
    }

    @TearDown
    public void close() {
        world.close();
    }

    @Benchmark
    public float get() {
        float sum = 0;
        for (long handle : handles) {
            Position p = world.get(Entity.ofBits(handle), Position.class);
            sum += p.x + p.y + p.z;
        }
        return sum;
    }

    @Benchmark
    public void set() {
        for (int i = 0; i < COUNT; i++) {
            world.set(Entity.ofBits(handles[i]), new Position((float) i, 2, 3));
        }
    }

    @Benchmark
    public void createAndDestroy() {
        for (int i = 0; i < COUNT; i++) {
            world.destroy(world.create(new Position((float) i, 2, 3), new Velocity(0, 0, 0)));
        }
    }
}
