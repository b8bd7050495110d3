package org.ragnavoxel.physics;

import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.world.Edit;

/**
 * Cuts down a post and blasts it in a world of its own, once in a process. Otherwise the JVM loads
 * and links all that code on the game's thread, in the frames of a player's first cut.
 */
final class PhysicsWarmUp implements AutoCloseable {
    private static final AtomicBoolean STARTED = new AtomicBoolean();
    private static final System.Logger LOG = System.getLogger("org.ragnavoxel.physics");

    private CompletableFuture<?> done = CompletableFuture.completedFuture(null);

    /** Starts it, unless that has been done. It has a thread of its own, as it waits for jobs. */
    void start() {
        if (!STARTED.getAndSet(true)) {
            Executor thread = Thread.ofPlatform().name("ragna-warm-up").daemon()::start;
            done =
                    CompletableFuture.supplyAsync(PhysicsWarmUp::run, thread)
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
        done.join();
    }

    /** Returns the figures at its end. */
    static PhysicsStats run() {
        try (var jobs = new JobSystem(1);
                var world = new World();
                var scene = new VoxelScene(Palette.of(Material.of("stone", 0)), 1, 1, 1);
                var physics = new Physics(world, jobs)) {
            physics.attach(scene);
            var _ = scene.submit(slab(0, 360, 1));
            var _ = scene.submit(slab(16, 20, Palette.AIR));
            advance(physics);
            physics.blast(new Vector3d(2, 0.75, 2), 0.2);
            advance(physics);
            return physics.stats();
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
