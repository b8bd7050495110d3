package org.ragnavoxel.physics;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.core.internal.os.ThreadPriority;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.liquid.internal.MovingLiquids;
import org.ragnavoxel.liquid.internal.SteadyCurrent;
import org.ragnavoxel.objects.ObjectSwap;
import org.ragnavoxel.objects.ObjectSwaps;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Edit;

/**
 * Cuts down a post in a pond, blasts a wall and brings a hut down in a world of its own, once in a
 * process. Otherwise the JVM loads, links and interprets all that code in the frames of a player's
 * first cut or blast.
 */
final class PhysicsWarmUp implements AutoCloseable {
    private static final AtomicBoolean STARTED = new AtomicBoolean();
    private static final System.Logger LOG = System.getLogger("org.ragnavoxel.physics");

    /** With fewer there is no core to spare for more than the post. */
    private static final int FEWEST_WORKERS = 3;

    private static final int BLASTS = 4;
    private static final int HUT_STEPS = 200;
    private static final int HUT_DEBRIS = 110;
    private static final Duration PAUSE = Duration.ofMillis(10);
    private static final int STONE = 1;
    private static final int WATER = 2;
    private static final int BRICK = 3;
    private static final int WOOD = 4;

    private static final Palette PALETTE =
            Palette.of(
                    Material.builder("stone").preset(MaterialPreset.STONE).build(),
                    Material.builder("water").density(1000).kind(Material.Kind.LIQUID).build(),
                    Material.builder("brick").preset(MaterialPreset.BRICK).build(),
                    Material.builder("wood").preset(MaterialPreset.WOOD).build());

    private volatile boolean closing;
    private volatile boolean paused;
    private CompletableFuture<?> done = CompletableFuture.completedFuture(null);

    /**
     * Starts it, unless that has been done. It has a thread of its own, as it waits for jobs.
     *
     * @param onCells gets those of each piece, so that whatever meshes them is warmed up too
     * @param withLoad whether anything in the game can fail under load
     */
    void start(Consumer<VoxelVolume> onCells, boolean withLoad) {
        if (!STARTED.getAndSet(true)) {
            Executor thread = Thread.ofPlatform().name("ragna-warm-up").daemon()::start;
            boolean spare = JobSystem.global().workers() >= FEWEST_WORKERS;
            done =
                    CompletableFuture.supplyAsync(
                                    () -> {
                                        ThreadPriority.lower();
                                        return run(spare ? BLASTS : 0, spare && withLoad, onCells);
                                    },
                                    thread)
                            .exceptionally(
                                    failure -> {
                                        LOG.log(Level.DEBUG, "The warm-up failed", failure);
                                        return null;
                                    });
        }
    }

    /** Has it wait at its next stop, while the game's own physics needs the cores. */
    void setPaused(boolean value) {
        paused = value;
    }

    /** Waits for it, so that the process does not end in the middle of a step of PhysX. */
    @Override
    public void close() {
        closing = true;
        done.join();
    }

    /** Returns the figures at its end. */
    PhysicsStats run(int blasts, boolean withHut, Consumer<VoxelVolume> onCells) {
        try (var jobs = new JobSystem(1);
                var world = new World();
                var scene = new VoxelScene(PALETTE, 1, 1, 1);
                var physics = new Physics(world, jobs)) {
            var moving = new MovingLiquids();
            world.setResource(MovingLiquids.class, moving);
            physics.attach(scene);
            var _ =
                    ObjectSwaps.of(world)
                            .subscribe(
                                    new ObjectSwaps.Listener() {
                                        @Override
                                        public void expected(VoxelVolume cells) {
                                            onCells.accept(cells);
                                        }

                                        @Override
                                        public void swapped(ObjectSwap swap) {}
                                    });
            var _ = scene.submit(Edit.fillBox(new Vector3i(), new Vector3i(256, 64, 256), WATER));
            var _ = scene.submit(slab(0, 360, STONE));
            var _ = scene.submit(slab(16, 20, Palette.AIR));
            advance(physics);
            physics.blast(new Vector3d(2, 0.75, 2), 0.2);
            advance(physics);
            var _ = physics.raycast(new Vector3d(0, 3, 2), new Vector3d(1, 0, 0), 4);

            for (int blast = 0; blast < blasts && goesOn(); blast++) {
                scene.checkpoint();
                var _ =
                        scene.submit(
                                Edit.fillBox(
                                        new Vector3i(260, 0, 362),
                                        new Vector3i(510, 250, 402),
                                        STONE));
                physics.blast(new Vector3d(6, 2, 6), 1.2);
                physics.awaitSettled();
                physics.step(1.0 / 60);
                physics.awaitSettled();
                scene.undo();
            }
            if (withHut && goesOn()) {
                // Some of its rubble lands in a current, and some in still water.
                moving.source =
                        SteadyCurrent.of(scene, WATER, new Box(512, 0, 512, 768, 192, 768), 40, 56);
                var _ = physics.onContact(_ -> {});
                var _ = Destruction.of(physics).onBreak(_ -> {});
                world.create(
                        Transform.at(15.5, 0.65, 14),
                        CharacterController.person().move(new Vector3d(-0.8, 0, -0.4)));
                fellHut(scene, physics);
            }
            PhysicsStats stats = physics.stats();
            // Closing would merge them all.
            physics.awaitSettled();
            world.query(Debris.class).entities().forEach(world::destroy);
            return stats;
        }
    }

    private void fellHut(VoxelScene scene, Physics physics) {
        physics.configure(physics.config().withMaxDebris(HUT_DEBRIS));
        fill(scene, 500, 0, 500, 1020, 40, 1020, STONE);
        fill(scene, 645, 40, 645, 875, 300, 845, BRICK);
        fill(scene, 659, 40, 659, 861, 290, 831, Palette.AIR);
        fill(scene, 650, 200, 650, 870, 204, 760, WOOD);
        fill(scene, 700, 40, 645, 820, 130, 845, Palette.AIR);
        physics.awaitSettled();
        fill(scene, 649, 40, 645, 875, 150, 845, Palette.AIR);
        fill(scene, 645, 40, 649, 875, 150, 845, Palette.AIR);
        fill(scene, 760, 40, 760, 900, 56, 900, WATER);
        for (int step = 0; step < HUT_STEPS && goesOn(); step++) {
            physics.awaitSettled();
            physics.step(1.0 / 60);
        }
    }

    private boolean goesOn() {
        while (paused && !closing) {
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        return !closing;
    }

    private static void fill(
            VoxelScene scene, int x0, int y0, int z0, int x1, int y1, int z1, int id) {
        var _ = scene.submit(Edit.fillBox(new Vector3i(x0, y0, z0), new Vector3i(x1, y1, z1), id));
    }

    private static Edit slab(int bottom, int top, int id) {
        return Edit.fillBox(new Vector3i(120, bottom, 120), new Vector3i(136, top, 136), id);
    }

    private static void advance(Physics physics) {
        for (int step = 0; step < 10; step++) {
            physics.awaitSettled();
            physics.step(1.0 / 60);
        }
    }
}
