package org.ragnavoxel.bench.ecs;

import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;

/**
 * Keeps an array in step with the positions, of which a random hundredth is set before each call.
 */
@State(Scope.Thread)
public class ChangedBenchmark {
    @Param({"changed", "scan"})
    public String name = "changed";

    @Param("1000000")
    public int count;

    float[] sums = {};
    private final World world = new World();
    private final Pcg32 random = new Pcg32(1);
    private List<Entity> entities = List.of();
    private Query1<Position> query = world.query(Position.class);

    record Position(float x, float y, float z) {}

    record Velocity(float x, float y, float z) {}

    @Setup
    public void create() {
        sums = new float[count];
        entities = world.createMany(count, new Position(1, 2, 3), new Velocity(0, 0, 0));
        if (name.equals("changed")) {
            query = query.changed(Position.class);
        }
        read();
    }

    @Setup(Level.Invocation)
    public void change() {
        for (int i = 0; i < count / 100; i++) {
            world.set(entities.get(random.nextInt(count)), new Position(random.nextFloat(), 2, 3));
        }
    }

    @TearDown
    public void close() {
        world.close();
    }

    @Benchmark
    public void read() {
        float[] target = sums;
        query.forEach((entity, p) -> target[entity.index()] = p.x + p.y + p.z);
    }
}
