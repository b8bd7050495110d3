package org.ragnavoxel.bench.ecs;

import java.util.function.Consumer;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.ecs.Fields;
import org.ragnavoxel.ecs.FloatColumn;
import org.ragnavoxel.ecs.Query;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;

/**
 * A frame of six small systems over sparks: gravity, lift, drag, movement, bounds and cooling. The
 * time step is a power of two, which makes fused and plain arithmetic give the same bits.
 */
@State(Scope.Thread)
public class FrameBenchmark {
    private static final float DT = Side.DT;
    private static final float GRAVITY = -10;
    private static final float DRAG = 1 - 1f / 4096;
    private static final float COOLING = -1f / 1024;
    private static final float BOUND = 1000;

    private static final Fields<FloatColumn> POSITION = Fields.ofFloats(Position.class);
    private static final Fields<FloatColumn> VELOCITY = Fields.ofFloats(Velocity.class);
    private static final Field<FloatColumn> RISE = Field.ofFloat(Velocity.class, "y");
    private static final Field<FloatColumn> HEAT = Field.ofFloat(Heat.class, "degrees");

    /** Fused bulk operations; the same in turn; fused updates of records; or arrays. */
    @Param({"fused", "inTurn", "update", "flat"})
    public String name = "fused";

    @Param("1000000")
    public int count;

    private final World world = new World();
    private final Scheduler systems = new Scheduler();

    /** The position's three arrays, the velocity's, and the heat. */
    private float[][] flat = {};

    record Position(float x, float y, float z) {}

    record Velocity(float x, float y, float z) {}

    record Heat(float degrees) {}

    @Setup
    public void create() {
        if (name.equals("flat")) {
            flat = new float[7][count];
        }
        for (int i = 0; i < count; i++) {
            float[] spark = {i % 2001 - 1000, 0, 1, 1, 2, i & 15, i & 31};
            if (name.equals("flat")) {
                for (int field = 0; field < spark.length; field++) {
                    flat[field][i] = spark[field];
                }
            } else {
                world.create(
                        new Position(spark[0], spark[1], spark[2]),
                        new Velocity(spark[3], spark[4], spark[5]),
                        new Heat(spark[6]));
            }
        }
        if (name.equals("update")) {
            addUpdates();
        } else {
            addBulkOperations();
        }
    }

    @TearDown
    public void close() {
        world.close();
    }

    @Benchmark
    public void frame() {
        if (flat.length == 0) {
            systems.run(world, DT);
            return;
        }
        offset(flat[4], GRAVITY * DT);
        fma(flat[4], flat[6]);
        for (int axis = 0; axis < 3; axis++) {
            scale(flat[3 + axis]);
        }
        for (int axis = 0; axis < 3; axis++) {
            fma(flat[axis], flat[3 + axis]);
        }
        for (int axis = 0; axis < 3; axis++) {
            clamp(flat[axis]);
        }
        offset(flat[6], COOLING * DT);
    }

    /** Every field of every spark. */
    float[][] values() {
        if (flat.length > 0) {
            return flat;
        }
        float[][] values = new float[7][count];
        world.query(Position.class, Velocity.class, Heat.class)
                .forEach(
                        (e, p, v, heat) -> {
                            float[] spark = {p.x, p.y, p.z, v.x, v.y, v.z, heat.degrees};
                            for (int field = 0; field < spark.length; field++) {
                                values[field][e.index()] = spark[field];
                            }
                        });
        return values;
    }

    private void addBulkOperations() {
        add("gravity", w -> w.query(Velocity.class), c -> c.add(RISE, GRAVITY * DT));
        add("lift", w -> w.query(Velocity.class, Heat.class), c -> c.fma(RISE, HEAT, DT));
        add("drag", w -> w.query(Velocity.class), c -> c.scale(VELOCITY, DRAG));
        add(
                "move",
                w -> w.query(Position.class, Velocity.class),
                c -> c.fma(POSITION, VELOCITY, DT));
        add("bounds", w -> w.query(Position.class), c -> c.clamp(POSITION, -BOUND, BOUND));
        add("cool", w -> w.query(Heat.class), c -> c.add(HEAT, COOLING * DT));
    }

    private void add(String system, Function<World, Query<?>> query, Consumer<ChunkView> action) {
        if (name.equals("inTurn")) {
            systems.add(system, Stage.UPDATE, (w, _) -> query.apply(w).forEachChunk(action));
        } else {
            systems.addLoop(system, Stage.UPDATE, (w, _) -> query.apply(w).chunkLoop(action));
        }
    }

    private void addUpdates() {
        systems.addLoop(
                "gravity",
                Stage.UPDATE,
                (w, dt) ->
                        w.query(Velocity.class)
                                .updateLoop(v -> new Velocity(v.x, v.y + GRAVITY * dt, v.z)));
        systems.addLoop(
                "lift",
                Stage.UPDATE,
                (w, dt) ->
                        w.query(Velocity.class, Heat.class)
                                .updateLoop(
                                        (v, h) -> new Velocity(v.x, v.y + h.degrees * dt, v.z)));
        systems.addLoop(
                "drag",
                Stage.UPDATE,
                (w, _) ->
                        w.query(Velocity.class)
                                .updateLoop(v -> new Velocity(v.x * DRAG, v.y * DRAG, v.z * DRAG)));
        systems.addLoop(
                "move",
                Stage.UPDATE,
                (w, dt) ->
                        w.query(Position.class, Velocity.class)
                                .updateLoop(
                                        (p, v) ->
                                                new Position(
                                                        p.x + v.x * dt,
                                                        p.y + v.y * dt,
                                                        p.z + v.z * dt)));
        systems.addLoop(
                "bounds",
                Stage.UPDATE,
                (w, _) ->
                        w.query(Position.class)
                                .updateLoop(p -> new Position(bound(p.x), bound(p.y), bound(p.z))));
        systems.addLoop(
                "cool",
                Stage.UPDATE,
                (w, dt) -> w.query(Heat.class).updateLoop(h -> new Heat(h.degrees + COOLING * dt)));
    }

    private static float bound(float value) {
        return Math.min(Math.max(value, -BOUND), BOUND);
    }

    private static void offset(float[] target, float amount) {
        for (int i = 0; i < target.length; i++) {
            target[i] += amount;
        }
    }

    private static void fma(float[] target, float[] source) {
        for (int i = 0; i < target.length; i++) {
            target[i] += source[i] * DT;
        }
    }

    private static void scale(float[] target) {
        for (int i = 0; i < target.length; i++) {
            target[i] *= DRAG;
        }
    }

    private static void clamp(float[] target) {
        for (int i = 0; i < target.length; i++) {
            target[i] = bound(target[i]);
        }
    }
}
