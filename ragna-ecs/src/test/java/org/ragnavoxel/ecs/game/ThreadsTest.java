package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.ecs.game.Parts.X;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.FloatColumn;
import org.ragnavoxel.ecs.Lookup;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.Removals;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Bag;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ThreadsTest {
    @AutoClose private final JobSystem jobs = new JobSystem(3);
    @AutoClose private final World world = new World(jobs);

    @Test
    void twoThreadsThatChangeAtOnceLoseNoEntity() {
        CyclicBarrier start = new CyclicBarrier(2);
        AtomicInteger refusals = new AtomicInteger();
        List<CompletableFuture<List<Entity>>> both =
                Stream.of(1, 2)
                        .map(
                                points ->
                                        jobs.submit(
                                                () -> createUntilRefused(points, start, refusals)))
                        .toList();
        List<Entity> first = both.getFirst().join();
        List<Entity> second = both.getLast().join();
        assertEquals(first.size() + second.size(), world.query(Health.class).count());
        first.forEach(entity -> assertEquals(1, world.get(entity, Health.class).points));
        second.forEach(entity -> assertEquals(2, world.get(entity, Health.class).points));
    }

    @Test
    void threadsMayTakeTurns() {
        for (int turn = 0; turn < 50; turn++) {
            Entity entity = jobs.submit(() -> world.create(at(1))).join();
            world.add(entity, new Frozen());
        }
        assertEquals(50, world.query(Position.class, Frozen.class).count());
    }

    @Test
    void aStrangerIsRefusedDuringAnIteration() {
        List<Executable> calls = everyCall();
        world.query(Position.class)
                .forEachChunk(
                        chunk -> {
                            FloatColumn x = chunk.column(X);
                            refuse("Another thread", calls);
                            refuse(
                                    "another thread",
                                    List.of(
                                            chunk::count,
                                            () -> x.get(0),
                                            () -> x.set(0, 1),
                                            () -> chunk.add(X, 1)));
                        });
    }

    @Test
    void aStrangerCannotWriteDuringParallelWork() {
        Entity entity = world.create(at(0));
        world.query(Position.class)
                .parallelForEachChunk(
                        _ ->
                                refuse(
                                        "Another thread",
                                        List.of(
                                                () -> world.set(entity, at(1)),
                                                () -> world.create(at(1)))));
    }

    @Test
    void aConfinedWorldRefusesStrangersButForCommandsAndResources() {
        List<Executable> calls = everyCall();
        world.confine();
        refuse("belongs to thread", calls);
        jobs.submit(
                        () -> {
                            world.commands().create(at(5), new Frozen());
                            world.setResource(new Name("any"));
                        })
                .join();
        world.flush();
        world.query(Position.class)
                .parallelForEachChunk(chunk -> world.set(chunk.entity(0), at(2)));
        assertEquals(2, world.query(Position.class).count());
        jobs.submit(
                        () -> {
                            world.confine();
                            world.close();
                        })
                .join();
    }

    @Test
    void parallelWorkInsideAnInitialiserEnds() {
        world.create(at(0));
        world.create(at(0), new Frozen());
        Query1<Position> places = world.query(Position.class);
        CyclicBarrier both = new CyclicBarrier(2);
        AtomicInteger counted = new AtomicInteger();
        world.createMany(
                1,
                _ ->
                        places.parallelForEachChunk(
                                _ -> {
                                    meet(both);
                                    counted.addAndGet(places.count());
                                }),
                new Health(1));
        assertEquals(4, counted.get());

        places.parallelForEachChunk(
                _ ->
                        world.createMany(
                                1,
                                _ ->
                                        places.parallelForEachChunk(
                                                _ -> counted.addAndGet(places.count())),
                                new Health(1)));
        assertEquals(12, counted.get());
    }

    @Test
    void aCommandThatRepeatsItselfForEverIsRefused() {
        world.commands().custom(ThreadsTest::repeat);
        assertFails(IllegalStateException.class, "would never end", world::flush);
    }

    @Test
    void aWorldIsBorrowedFromAThreadThatWaitsInsideAnIteration() {
        Entity entity = world.create(new Health(1));
        world.confine();
        Runnable heal = () -> world.set(entity, new Health(2));
        world.query(Health.class)
                .forEach(
                        _ ->
                                jobs.submit(
                                                () -> {
                                                    while (!world.borrow(heal)) {
                                                        Thread.onSpinWait();
                                                    }
                                                })
                                        .join());
        assertEquals(2, world.get(entity, Health.class).points);
        refuse("belongs to thread", List.of(heal::run));
        world.close();
    }

    @Test
    void closingTellsEveryListenerWhileTheWorldIsWhole() {
        List<Integer> counts = new ArrayList<>();
        world.onClose(() -> counts.add(world.stats().entities()));
        world.onClose(() -> world.destroy(Entity.NONE));
        world.onClose(world::create);
        assertFails(IllegalStateException.class, "not alive", world::close);
        assertEquals(List.of(1), counts);
        assertTrue(world.isClosed());
    }

    private static void repeat(World world) {
        world.commands().custom(ThreadsTest::repeat);
    }

    private List<Entity> createUntilRefused(
            int points, CyclicBarrier start, AtomicInteger refusals) {
        List<Entity> made = new ArrayList<>();
        meet(start);
        while (made.size() < 300_000 && refusals.get() < 5000) {
            try {
                made.add(world.create(new Health(points)));
            } catch (IllegalStateException refusal) {
                assertTrue(refusal.getMessage().contains("Another thread"));
                refusals.incrementAndGet();
            }
        }
        return made;
    }

    private List<Executable> everyCall() {
        Entity entity = world.create(at(0), new Bag());
        Query1<Position> query = world.query(Position.class);
        Lookup<Position> lookup = world.lookup(Position.class);
        Removals removals = world.removals(Position.class);
        return List.of(
                () -> world.create(at(0)),
                () -> world.createMany(2, at(0)),
                () -> world.destroy(entity),
                () -> world.add(entity, new Frozen()),
                () -> world.remove(entity, Bag.class),
                () -> world.set(entity, at(1)),
                () -> world.ref(entity, Bag.class),
                () -> world.get(entity, Bag.class),
                () -> world.has(entity, Bag.class),
                () -> world.alive(entity),
                () -> world.components(entity),
                () -> world.children(entity),
                () -> world.removeParent(entity),
                () -> lookup.get(entity),
                () -> query.forEach(_ -> {}),
                () -> removals.forEach(_ -> {}),
                () -> new Scheduler().run(world, 0),
                query::count,
                world::reserve,
                world::flush,
                world::stats,
                world::close);
    }

    private void refuse(String words, List<Executable> calls) {
        jobs.submit(
                        () ->
                                calls.forEach(
                                        call ->
                                                assertFails(
                                                        IllegalStateException.class, words, call)))
                .join();
    }

    private static void meet(CyclicBarrier barrier) {
        try {
            barrier.await();
        } catch (InterruptedException | java.util.concurrent.BrokenBarrierException failure) {
            throw new AssertionError(failure);
        }
    }
}
