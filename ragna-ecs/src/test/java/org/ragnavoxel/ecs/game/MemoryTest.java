package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.ecs.game.Parts.POSITION;
import static org.ragnavoxel.ecs.game.Parts.VELOCITY;
import static org.ragnavoxel.ecs.game.Parts.X;
import static org.ragnavoxel.ecs.game.Parts.at;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.FloatColumn;
import org.ragnavoxel.ecs.Lookup;
import org.ragnavoxel.ecs.ObjectColumn;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;
import org.ragnavoxel.ecs.game.Parts.Velocity;

class MemoryTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Less than one object for each of the 400 and more chunks. */
    private static final long BYTES_A_FRAME = 4096;

    @AutoClose private final World world = new World();

    @Test
    void aSteadyFrameByChunkAllocatesNothingARowOrAChunk() {
        world.createMany(250_000, at(0), new Velocity(1, 1, 1), new Name("n"));
        Scheduler scheduler = new Scheduler();
        scheduler.add(
                "bulk",
                Stage.UPDATE,
                (w, dt) ->
                        w.query(Position.class, Velocity.class)
                                .forEachChunk(c -> c.add(POSITION, VELOCITY)));
        scheduler.add(
                "loop",
                Stage.UPDATE,
                (w, dt) ->
                        w.query(Position.class)
                                .changed(Position.class)
                                .forEachChunk(
                                        chunk -> {
                                            FloatColumn x = chunk.column(X);
                                            ObjectColumn<Name> names = chunk.column(Name.class);
                                            for (int row = 0; row < chunk.count(); row++) {
                                                x.set(
                                                        row,
                                                        x.get(row)
                                                                + dt
                                                                        * names.get(row)
                                                                                .text()
                                                                                .length());
                                            }
                                        }));
        awaitSteady(() -> scheduler.run(world, 0.1f));
    }

    @Test
    void aSteadyFrameByEntityAllocatesNothingARowOrAChunk() {
        world.createMany(250_000, at(0), new Velocity(1, 1, 1), new Health(0));
        awaitSteady(
                () ->
                        world.query(Position.class, Velocity.class, Health.class)
                                .update(
                                        (e, p, v, h) -> {
                                            h.points += e.index();
                                            return at(p.x() + v.x());
                                        }));
    }

    @Test
    void aLookupInALoopAllocatesNothingARow() {
        long target = world.create(new Velocity(1, 2, 3)).bits();
        world.createMany(250_000, at(0));
        Lookup<Velocity> velocities = world.lookup(Velocity.class);
        awaitSteady(
                () ->
                        world.query(Position.class)
                                .update(
                                        p ->
                                                at(
                                                        p.x()
                                                                + velocities
                                                                        .get(Entity.ofBits(target))
                                                                        .x())));
    }

    @Test
    void getAndSetAllocateNothing() {
        List<Entity> entities = world.createMany(10_000, at(0), new Velocity(1, 2, 3));
        // A game also calls them in loops, so the JIT compiles their other branches too.
        for (int i = 0; i < 20; i++) {
            world.query(Position.class)
                    .forEach((e, _) -> world.set(e, world.get(e, Velocity.class)));
        }
        awaitSteady(
                () -> {
                    for (int i = 0; i < entities.size(); i++) {
                        Entity e = entities.get(i);
                        world.set(
                                e,
                                at(
                                        world.get(e, Position.class).x()
                                                + world.get(e, Velocity.class).x()));
                    }
                });
    }

    @Test
    void aMillionMovingEntitiesTakeAtMost48BytesEach() {
        world.create(at(0), new Velocity(0, 0, 0));
        Object[] components = {at(0), new Velocity(0, 0, 0)};
        long before = usedHeap();
        for (int i = 1; i < 1_000_000; i++) {
            world.create(components);
        }
        world.query(Position.class).forEachChunk(chunk -> chunk.column(X).set(0, 1));
        long bytes = usedHeap() - before + world.stats().nativeBytes();
        assertTrue(bytes <= 48_000_000, bytes + " bytes");
    }

    /** Vectors and gathered components are objects until the JIT has compiled their loops. */
    private static void awaitSteady(Runnable frame) {
        long bytes = Long.MAX_VALUE;
        for (int i = 0; i < 2000 && bytes > BYTES_A_FRAME; i++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            frame.run();
            bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
        }
        assertTrue(bytes <= BYTES_A_FRAME, bytes + " bytes a frame");
    }

    private static long usedHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
