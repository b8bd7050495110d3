package org.ragnavoxel.physics;

import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.ObjectSwap;
import org.ragnavoxel.objects.ObjectSwaps;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.Edit;

/**
 * Cuts down a post in a pond and blasts a wall in a world of its own, once in a process. Otherwise
 * the JVM loads, links and interprets all that code in the frames of a player's first cut or blast.
 */
final class PhysicsWarmUp implements AutoCloseable {
    private static final AtomicBoolean STARTED = new AtomicBoolean();
    private static final System.Logger LOG = System.getLogger("org.ragnavoxel.physics");

    /** With under three workers there is no core to spare for these. */
    private static final int BLASTS = 4;

    private static final Palette PALETTE =
            Palette.of(
                    Material.builder("stone").preset(MaterialPreset.STONE).build(),
                    Material.builder("water").density(1000).kind(Material.Kind.LIQUID).build());

    private volatile boolean closing;
    private CompletableFuture<?> done = CompletableFuture.completedFuture(null);

    /**
     * Starts it, unless that has been done. It has a thread of its own, as it waits for jobs.
     *
     * @param onCells gets those of each piece, so that whatever meshes them is warmed up too
     */
    void start(Consumer<VoxelVolume> onCells) {
        if (!STARTED.getAndSet(true)) {
            Executor thread = Thread.ofPlatform().name("ragna-warm-up").daemon()::start;
            int blasts = JobSystem.global().workers() < 3 ? 0 : BLASTS;
            done =
                    CompletableFuture.supplyAsync(
                                    () -> run(blast -> blast < blasts && !closing, onCells), thread)
                            .exceptionally(
                                    failure -> {
                                        LOG.log(Level.DEBUG, "The warm-up failed", failure);
                                        return null;
                                    });
        }
    }

    /** Waits for it, so that the process does not end in the middle of a step of PhysX. */
    @Override
    public void close() {
        closing = true;
        done.join();
    }

    /** Returns the figures after the post has been blasted. */
    static PhysicsStats run(IntPredicate wantsBlast, Consumer<VoxelVolume> onCells) {
        try (var jobs = new JobSystem(1);
                var world = new World();
                var scene = new VoxelScene(PALETTE, 1, 1, 1);
                var physics = new Physics(world, jobs)) {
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
            var _ = scene.submit(Edit.fillBox(new Vector3i(), new Vector3i(256, 64, 256), 2));
            var _ = scene.submit(slab(0, 360, 1));
            var _ = scene.submit(slab(16, 20, Palette.AIR));
            advance(physics);
            physics.blast(new Vector3d(2, 0.75, 2), 0.2);
            advance(physics);
            var _ = physics.raycast(new Vector3d(0, 3, 2), new Vector3d(1, 0, 0), 4);
            PhysicsStats stats = physics.stats();
            for (int blast = 0; wantsBlast.test(blast); blast++) {
                scene.checkpoint();
                var _ =
                        scene.submit(
                                Edit.fillBox(
                                        new Vector3i(260, 0, 362), new Vector3i(510, 250, 402), 1));
                physics.blast(new Vector3d(6, 2, 6), 1.2);
                physics.awaitSettled();
                physics.step(1.0 / 60);
                physics.awaitSettled();
                scene.undo();
            }
            return stats;
        }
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
