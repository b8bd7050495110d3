package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.ragnavoxel.ecs.game.Parts.POSITION;
import static org.ragnavoxel.ecs.game.Parts.VELOCITY;
import static org.ragnavoxel.ecs.game.Parts.X;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.DoubleColumn;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Fields;
import org.ragnavoxel.ecs.FloatColumn;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Position;
import org.ragnavoxel.ecs.game.Parts.Velocity;

/** The build runs this with and without the vector module, against the same plain arithmetic. */
class BulkTest {
    private static final float[] EXTREMES = {
        0f, -0f, Float.NaN, Float.MIN_VALUE, Float.MAX_VALUE, Float.NEGATIVE_INFINITY
    };
    private static final Fields<DoubleColumn> PLACE = Fields.ofDoubles(Orbit.class, "x", "y");
    private static final Fields<DoubleColumn> PACE = Fields.ofDoubles(Orbit.class, "dx", "dy");

    @AutoClose private final World world = new World();
    private final Pcg32 random = new Pcg32(1);

    /** The order of the fields makes PLACE neighbours and PACE not. */
    record Orbit(double dy, double x, double y, double dx) {}

    @ParameterizedTest
    @ValueSource(ints = {1, 15, 16, 17, 575, 576, 577, 1500})
    void floatsMatchPlainArithmetic(int count) {
        world.createMany(count, at(0), new Velocity(0, 0, 0));
        checkFloats(c -> c.add(POSITION, VELOCITY), (p, v) -> (float) p + (float) v);
        checkFloats(c -> c.add(POSITION, 0.1), (p, _) -> (float) p + 0.1f);
        checkFloats(c -> c.scale(POSITION, 0.1), (p, _) -> (float) p * 0.1f);
        checkFloats(
                c -> c.fma(POSITION, VELOCITY, 0.1),
                (p, v) -> Math.fma((float) v, 0.1f, (float) p));
        checkFloats(c -> c.fill(POSITION, -0.0), (_, _) -> -0.0);
        checkFloats(c -> c.copy(POSITION, VELOCITY), (_, v) -> v);
        checkFloats(c -> c.clamp(POSITION, 0, 2), (p, _) -> Math.clamp(p, 0, 2));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 9, 1500})
    void doublesMatchPlainArithmetic(int count) {
        world.createMany(count, new Orbit(0, 0, 0, 0));
        checkDoubles(c -> c.add(PLACE, PACE), (p, v) -> p + v);
        checkDoubles(c -> c.add(PLACE, 0.1), (p, _) -> p + 0.1);
        checkDoubles(c -> c.scale(PLACE, 0.1), (p, _) -> p * 0.1);
        checkDoubles(c -> c.fma(PLACE, PACE, 0.1), (p, v) -> Math.fma(v, 0.1, p));
        checkDoubles(c -> c.fill(PLACE, 0.1), (_, _) -> 0.1);
        checkDoubles(c -> c.copy(PLACE, PACE), (_, v) -> v);
        checkDoubles(c -> c.clamp(PLACE, 0, 2), (p, _) -> Math.clamp(p, 0, 2));
    }

    @Test
    void mixesWithColumnsAndLeavesNewRowsAlone() {
        Entity e = world.create(new Position(1, 1, 1), new Velocity(0, 0, 0));
        List<Entity> created = new ArrayList<>();
        world.query(Position.class)
                .forEachChunk(
                        chunk -> {
                            created.add(world.create(at(9), new Velocity(0, 0, 0)));
                            chunk.scale(POSITION, 2);
                            FloatColumn x = chunk.column(X);
                            x.set(0, x.get(0) + 1);
                            chunk.copy(VELOCITY, POSITION);
                            chunk.add(POSITION, VELOCITY);
                            x.set(0, x.get(0) + 1);
                        });
        assertEquals(new Position(7, 4, 4), world.get(e, Position.class));
        assertEquals(at(9), world.get(created.getFirst(), Position.class));
    }

    private void checkFloats(Consumer<ChunkView> operation, DoubleBinaryOperator model) {
        Map<Entity, List<Object>> expected = new HashMap<>();
        for (Entity e : world.query(Position.class).entities()) {
            Position p = new Position(next(), next(), next());
            Velocity v = new Velocity(next(), next(), next());
            world.set(e, p);
            world.set(e, v);
            float x = (float) model.applyAsDouble(p.x(), v.x());
            float y = (float) model.applyAsDouble(p.y(), v.y());
            float z = (float) model.applyAsDouble(p.z(), v.z());
            expected.put(e, List.of(new Position(x, y, z), v));
        }
        world.query(Position.class).forEachChunk(operation);
        expected.forEach(
                (e, parts) ->
                        assertEquals(
                                parts,
                                List.of(
                                        world.get(e, Position.class),
                                        world.get(e, Velocity.class))));
    }

    private void checkDoubles(Consumer<ChunkView> operation, DoubleBinaryOperator model) {
        Map<Entity, Orbit> expected = new HashMap<>();
        for (Entity e : world.query(Orbit.class).entities()) {
            Orbit o = new Orbit(next(), next(), next(), next());
            world.set(e, o);
            expected.put(
                    e,
                    new Orbit(
                            o.dy,
                            model.applyAsDouble(o.x, o.dx),
                            model.applyAsDouble(o.y, o.dy),
                            o.dx));
        }
        world.query(Orbit.class).forEachChunk(operation);
        expected.forEach((e, orbit) -> assertEquals(orbit, world.get(e, Orbit.class)));
    }

    private float next() {
        return random.nextInt(4) == 0
                ? EXTREMES[random.nextInt(EXTREMES.length)]
                : random.nextFloat() * 8 - 4;
    }
}
