package org.ragnavoxel.bench.ecs;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.DoubleColumn;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.ecs.Fields;
import org.ragnavoxel.ecs.FloatColumn;
import org.ragnavoxel.ecs.IntColumn;
import org.ragnavoxel.ecs.Lookup;
import org.ragnavoxel.ecs.Query2;
import org.ragnavoxel.ecs.World;

/** Ragnavoxel, with package-private components, long handles and a query made in each step. */
final class OurSide implements Side {
    /** The ways to use it. */
    enum Style {
        /** Bulk operations, createMany and Lookup.get. */
        BULK,
        /** The same, reading in batches. */
        BATCH,
        /** forEach, create and World.get. */
        ENTITY,
        /** The same, with update over records. */
        UPDATE,
        /** A loop of one's own over columns. */
        PLAIN
    }

    private static final Fields<FloatColumn> POSITION = Fields.ofFloats(Position.class);
    private static final Fields<FloatColumn> VELOCITY = Fields.ofFloats(Velocity.class);
    private static final Field<FloatColumn> X = Field.ofFloat(Position.class, "x");
    private static final Field<FloatColumn> Y = Field.ofFloat(Position.class, "y");
    private static final Field<FloatColumn> Z = Field.ofFloat(Position.class, "z");
    private static final Field<FloatColumn> VX = Field.ofFloat(Velocity.class, "x");
    private static final Field<FloatColumn> VY = Field.ofFloat(Velocity.class, "y");
    private static final Field<FloatColumn> VZ = Field.ofFloat(Velocity.class, "z");

    private final World world = new World();
    private final Style style;
    private final long[] handles;

    static final class Position {
        float x;
        float y;
        float z;

        Position(float x, float y, float z) {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    record Point(float x, float y, float z) {}

    record Velocity(float x, float y, float z) {}

    record Health(int points) {}

    record Spin(float angle, float rate) {}

    record Age(double seconds) {}

    record Name(String text) {}

    OurSide(Style style, int count) {
        this.style = style;
        handles = new long[count];
    }

    /** The heap and the native memory that entities take once they have been iterated. */
    static double bytesAnEntity(int count) {
        try (OurSide side = new OurSide(Style.PLAIN, count)) {
            long before = usedHeap();
            side.create(false);
            side.iterate();
            return (double) (usedHeap() - before + side.world.stats().nativeBytes()) / count;
        }
    }

    private static long usedHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    @Override
    public void warmOtherQueries() {
        Field<FloatColumn> angle = Field.ofFloat(Spin.class, "angle");
        Field<FloatColumn> rate = Field.ofFloat(Spin.class, "rate");
        Field<DoubleColumn> seconds = Field.ofDouble(Age.class, "seconds");
        Field<IntColumn> points = Field.ofInt(Health.class, "points");
        try (World other = new World()) {
            other.createMany(100, new Spin(0, 1), new Age(0), new Health(1), new Name("n"));
            for (int round = 0; round < 3000; round++) {
                Entity e = other.create(new Spin(0, 1), new Age(0), new Health(1));
                other.add(e, new Name(other.get(e, Health.class).points() > 0 ? "a" : "b"));
                other.set(e, other.get(e, Spin.class));
                other.set(e, other.get(e, Age.class));
                other.set(e, other.lookup(Spin.class).get(e));
                other.set(e, other.lookup(Age.class).get(e));
                other.set(e, other.lookup(Health.class).get(e));
                other.lookup(Spin.class).forEach(List.of(e), (s, _) -> other.set(e, s));
                other.lookup(Age.class).forEach(List.of(e), (a, _) -> other.set(e, a));
                other.lookup(Health.class).forEach(List.of(e), (h, _) -> other.set(e, h));
                other.remove(e, Spin.class);
                other.destroy(e);
                other.query(Spin.class).update(s -> new Spin(s.angle + s.rate, s.rate));
                other.query(Age.class).update((_, a) -> new Age(a.seconds + DT));
                other.query(Health.class, Name.class)
                        .update((h, n) -> new Health(h.points + n.text.length()));
                other.query(Spin.class).forEachChunk(c -> c.fma(angle, rate, DT));
                other.query(Age.class).forEachChunk(c -> c.add(seconds, DT));
                other.query(Spin.class).forEachChunk(c -> c.column(rate).set(0, 1));
                other.query(Health.class)
                        .forEachChunk(c -> c.column(points).set(0, (int) c.column(seconds).get(0)));
            }
        }
    }

    @Override
    public void create(boolean keepHandles) {
        if (style == Style.BULK || style == Style.BATCH) {
            createInBulk(keepHandles);
            return;
        }
        if (style == Style.UPDATE) {
            Arrays.setAll(
                    handles,
                    i ->
                            world.create(new Point((float) i, 0, 0), new Velocity(1, 2, i & 15))
                                    .bits());
            return;
        }
        for (int i = 0; i < handles.length; i++) {
            Entity entity = world.create(new Position((float) i, 0, 0), new Velocity(1, 2, i & 15));
            if (keepHandles) {
                handles[i] = entity.bits();
            }
        }
    }

    private void createInBulk(boolean keepHandles) {
        List<Entity> made =
                world.createMany(
                        handles.length,
                        OurSide::initialise,
                        new Position(0, 0, 0),
                        new Velocity(1, 2, 0));
        if (keepHandles) {
            Arrays.setAll(handles, i -> made.get(i).bits());
        }
    }

    private static void initialise(ChunkView chunk) {
        FloatColumn x = chunk.column(X);
        FloatColumn vz = chunk.column(VZ);
        int first = chunk.entity(0).index();
        for (int row = 0; row < chunk.count(); row++) {
            x.set(row, (float) (first + row));
            vz.set(row, (first + row) & 15);
        }
    }

    @Override
    public void iterate() {
        step(DT);
    }

    private void step(float dt) {
        switch (style) {
            case BULK, BATCH -> movers().forEachChunk(chunk -> chunk.fma(POSITION, VELOCITY, dt));
            case PLAIN -> movers().forEachChunk(chunk -> ownLoop(chunk, dt));
            case UPDATE ->
                    world.query(Point.class, Velocity.class)
                            .update(
                                    (p, v) ->
                                            new Point(
                                                    p.x + v.x * dt,
                                                    p.y + v.y * dt,
                                                    p.z + v.z * dt));
            case ENTITY ->
                    movers().forEach(
                                    (p, v) -> {
                                        p.x += v.x * dt;
                                        p.y += v.y * dt;
                                        p.z += v.z * dt;
                                    });
        }
    }

    private Query2<Position, Velocity> movers() {
        return world.query(Position.class, Velocity.class);
    }

    private static void ownLoop(ChunkView chunk, float dt) {
        FloatColumn x = chunk.column(X);
        FloatColumn y = chunk.column(Y);
        FloatColumn z = chunk.column(Z);
        FloatColumn vx = chunk.column(VX);
        FloatColumn vy = chunk.column(VY);
        FloatColumn vz = chunk.column(VZ);
        for (int row = 0; row < chunk.count(); row++) {
            x.set(row, x.get(row) + vx.get(row) * dt);
            y.set(row, y.get(row) + vy.get(row) * dt);
            z.set(row, z.get(row) + vz.get(row) * dt);
        }
    }

    @Override
    public void add() {
        for (long handle : handles) {
            world.add(Entity.ofBits(handle), new Health(100));
        }
        settle();
    }

    @Override
    public void remove() {
        for (long handle : handles) {
            world.remove(Entity.ofBits(handle), Health.class);
        }
        settle();
    }

    @Override
    public double get(int[] order) {
        return switch (style) {
            case BULK -> getByLookup(order);
            case BATCH -> getInBatches(order);
            case UPDATE ->
                    Arrays.stream(order)
                            .mapToObj(i -> world.get(Entity.ofBits(handles[i]), Point.class))
                            .mapToDouble(p -> p.x + p.y + p.z)
                            .sum();
            case ENTITY, PLAIN -> getFromWorld(order);
        };
    }

    private double getInBatches(int[] order) {
        Lookup<Position> positions = world.lookup(Position.class);
        double[] sum = {0};
        long[] batch = new long[1024];
        for (int from = 0; from < order.length; from += batch.length) {
            int count = Math.min(batch.length, order.length - from);
            for (int i = 0; i < count; i++) {
                batch[i] = handles[order[from + i]];
            }
            positions.forEach(batch, count, (p, _) -> sum[0] += p.x + p.y + p.z);
        }
        return sum[0];
    }

    private double getByLookup(int[] order) {
        Lookup<Position> positions = world.lookup(Position.class);
        double sum = 0;
        for (int i : order) {
            Position p = positions.get(Entity.ofBits(handles[i]));
            sum += p.x + p.y + p.z;
        }
        return sum;
    }

    private double getFromWorld(int[] order) {
        double sum = 0;
        for (int i : order) {
            Position p = world.get(Entity.ofBits(handles[i]), Position.class);
            sum += p.x + p.y + p.z;
        }
        return sum;
    }

    @Override
    public void destroy() {
        for (long handle : handles) {
            world.destroy(Entity.ofBits(handle));
        }
        settle();
    }

    /** The next query fills the rows that entities left, so it is part of the work. */
    private void settle() {
        world.query(Health.class).count();
    }

    @Override
    public List<Integer> counts() {
        return List.of(world.query(Velocity.class).count(), world.query(Health.class).count());
    }

    @Override
    public void close() {
        world.close();
    }
}
