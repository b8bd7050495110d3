package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.WOOD;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.world.VoxelWorld;

/** Physics under misuse, failure and neglect. */
class RobustnessTest {
    @Test
    void everyCallFromAnotherThreadThrows() throws ReflectiveOperationException {
        try (var lab = new Lab()) {
            RigidBody body = lab.body(lab.crate(8, 3, 8));
            var person = CharacterController.person();
            lab.world.create(Transform.at(4, 2, 4), person);
            Subscription subscription = lab.physics.onContact(_ -> {});
            lab.step();
            Map<Class<?>, Object> arguments =
                    Map.of(
                            double.class,
                            0.1,
                            boolean.class,
                            true,
                            Vector3dc.class,
                            at(1, 1, 1),
                            Blast.class,
                            Blast.at(at(1, 1, 1), 1),
                            VoxelWorld.class,
                            lab.terrain,
                            PhysicsConfig.class,
                            PhysicsConfig.defaults(),
                            Predicate.class,
                            (Predicate<Object>) _ -> true,
                            Consumer.class,
                            (Consumer<Object>) _ -> {});
            assertRefused("close", subscription::close);
            for (Object target : List.of(lab.physics, body, person)) {
                for (Method method : target.getClass().getDeclaredMethods()) {
                    if (Modifier.isPublic(method.getModifiers())
                            && !Modifier.isStatic(method.getModifiers())) {
                        MethodHandle call = MethodHandles.lookup().unreflect(method).bindTo(target);
                        Object[] values =
                                Stream.of(method.getParameterTypes()).map(arguments::get).toArray();
                        assertRefused(method.toString(), () -> call.invokeWithArguments(values));
                    }
                }
            }
        }
    }

    @Test
    void aTileWhoseSourceThrewIsTriedAgainAndIsNotSettledUntilItIsBuilt() {
        var broken = new AtomicBoolean(true);
        var source =
                new Plain() {
                    @Override
                    public void generate(VolumeBuilder out) {
                        if (broken.get()) {
                            throw new UnsupportedOperationException();
                        }
                        super.generate(out);
                    }
                };
        try (var lab = new Lab(new ChunkStreamer(source, Plain.SMALL))) {
            Entity crate = lab.crate(2, 2.5, 2);
            assertThrows(TerrainException.class, () -> lab.run(1));
            for (int round = 0; round < 3; round++) {
                assertFalse(lab.physics.settled());
                assertThrows(TerrainException.class, lab::settle);
            }
            assertTrue(lab.body(crate).isWaiting());

            broken.set(false);
            for (boolean landed = false; !landed; Thread.onSpinWait()) {
                try {
                    lab.physics.step(Lab.STEP);
                    landed = lab.body(crate).isResting();
                } catch (TerrainException _) {
                    // A build had failed before the source was mended.
                }
            }
            assertEquals(2.25, lab.position(crate).y, 0.01);
        }
    }

    @Test
    void waitsThrowOnceTheJobSystemHasClosed() {
        var jobs = new JobSystem(1);
        try (var lab = new Lab(jobs)) {
            lab.fill(8, 2, 8, 9, 6, 9, WOOD);
            lab.settle();
            jobs.close();
            lab.physics.carve(at(8.5, 4, 8.5), 1);
            assertThrows(IllegalStateException.class, lab::settle);
            assertThrows(IllegalStateException.class, lab.physics::flushDebris);
            assertTrue(lab.physics.settled());
        }
    }

    @Test
    void anInterruptEndsASettleButNotAFlush() {
        try (var lab = new Lab()) {
            lab.fill(8, 2, 8, 9, 6, 9, WOOD);
            lab.fill(8, 3, 8, 9, 4, 9, AIR);
            Thread.currentThread().interrupt();
            try {
                assertThrows(IllegalStateException.class, lab::settle);
                lab.physics.flushDebris();
            } finally {
                assertTrue(Thread.interrupted());
            }
            assertEquals(1, lab.physics.stats().piecesStamped());
        }
    }

    @Test
    void aWaitForAJobThatNeverEndsThrows() {
        var gate = new CompletableFuture<Integer>();
        try (var system = new JobSystem(1)) {
            var jobs = new PhysicsJobs(system, 0.01);
            jobs.run(true, gate::join, _ -> {}, () -> {});
            try {
                assertThrows(IllegalStateException.class, jobs::awaitAll);
            } finally {
                gate.complete(0);
            }
        }
    }

    @Test
    void editsThatNeverStopDoNotStarveASearch() {
        try (var lab = new Lab()) {
            lab.fill(8, 2, 8, 8.5, 6, 8.5, WOOD);
            lab.settle();
            lab.fill(8, 3, 8, 9, 4, 9, AIR);
            for (int frame = 0; lab.debris().isEmpty(); frame++) {
                var _ =
                        lab.terrain.setVoxel(
                                8 * 64 + 60, 5 * 64, 8 * 64 + 60, frame % 2 * Lab.WATER);
                lab.physics.update();
                Thread.onSpinWait();
            }
        }
    }

    @Test
    void editsThatPileUpUnsearchedKeepLittleAliveAndAreStillSearched() {
        try (var lab = new Lab()) {
            lab.fill(8, 2, 8, 8.5, 6, 8.5, WOOD);
            lab.fill(8, 3, 8, 9, 3.25, 9, AIR);
            List<WeakReference<Block>> versions = new ArrayList<>();
            for (int edit = 0; edit < 200; edit++) {
                lab.fill(8.75, 3.5, 8.75, 9, 3.75, 9, edit % 2 * Lab.WATER);
                versions.add(new WeakReference<>(lab.scene.chunkAt(0, 0, 0).grid().block(8, 3, 8)));
            }
            System.gc();
            assertTrue(versions.stream().filter(block -> block.get() != null).count() < 10);
            lab.settle();
            assertEquals(1, lab.debris().size());
        }
    }

    @Test
    void bodiesStandAndBlastsDigBelowTheBandOfASourceThatCannotClassify() {
        try (var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL))) {
            var _ = lab.streamer.addFocus(at(8, -70, 8));
            lab.fill(6, -72, 6, 10, -69, 10, AIR);
            lab.settle();
            Entity crate = lab.crate(8, -71, 8);
            lab.rest();
            assertEquals(-71.75, lab.position(crate).y, 0.01);

            // With endless rock above, what finds its place taken must make do with the cave.
            lab.fill(7, -72, 7, 7.25, -69.5, 7.25, WOOD);
            lab.physics.configure(lab.physics.config().withDustCubicMetres(0));
            lab.physics.carve(at(7.125, -70.125, 7.125), 0.25);
            lab.settle();
            Entity piece = lab.onlyPiece();
            long[] expected = lab.withDebris(deepChunk(lab));
            lab.world.set(piece, Transform.at(11, -71, 8));
            lab.physics.flushDebris();
            assertArrayEquals(expected, deepChunk(lab));
        }
    }

    private static long[] deepChunk(Lab lab) {
        long[] counts = new long[Lab.PALETTE.size()];
        Lab.count(lab.terrain.snapshot().read(Region.ofChunk(new ChunkCoord(0, -5, 0), 0)), counts);
        return counts;
    }

    private static void assertRefused(String what, Executable call) {
        var refusal =
                CompletableFuture.supplyAsync(
                        () -> assertThrows(IllegalStateException.class, call, what),
                        job -> new Thread(job).start());
        assertTrue(refusal.join().getMessage().contains("thread"), what);
    }
}
