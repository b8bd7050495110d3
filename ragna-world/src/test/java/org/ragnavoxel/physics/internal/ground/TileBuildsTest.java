package org.ragnavoxel.physics.internal.ground;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

class TileBuildsTest {
    private static final Palette PALETTE = Palette.of(Material.of("rock", 0x808080));

    @Test
    void aBusyServerBuildsTheGroundOfCharactersBeforeThatOfEarlierDebris() {
        var go = new Semaphore(0);
        try (var workers = new JobSystem(1);
                var scene = new VoxelScene(PALETTE, 2, 1, 2)) {
            var jobs = new PhysicsJobs(workers, 600);
            var ground = new GroundColliders(scene, jobs, new PhysicsMaterials(PALETTE, 0));
            pause(workers, go).join();
            TileLease shard = hold(ground, 6, true);
            TileLease player = hold(ground, 24, false);
            CompletableFuture<Boolean> urgentDone = pause(workers, go);
            go.release();
            try {
                urgentDone.join();
                jobs.takeIn();
                ground.builds.swap(_ -> {});
                assertTrue(ground.isReady(player, 0));
                assertFalse(ground.isReady(shard, 0));
            } finally {
                go.release();
            }
            jobs.awaitAll();
            ground.builds.swap(_ -> {});
            assertTrue(ground.isReady(shard, 0));
        }
    }

    /**
     * Holds the worker until a permit comes, and tells when it has got there. A worker that joined
     * a future would be replaced by another thread.
     */
    private static CompletableFuture<Boolean> pause(JobSystem workers, Semaphore go) {
        var reached = new CompletableFuture<Boolean>();
        var _ =
                workers.submitUrgent(
                        () -> {
                            reached.complete(true);
                            go.acquireUninterruptibly();
                        });
        return reached;
    }

    /** Waits for the tiles around a place, as a step does. */
    private static TileLease hold(GroundColliders ground, double x, boolean debris) {
        var lease = new TileLease();
        lease.forBodies = false;
        lease.forDebris = debris;
        var at = new Vector3d(x, 8, 8);
        var still = new Vector3d();
        ground.holdPath(lease, null, at, at, 1, still, 0);
        assertFalse(ground.await(lease, at, at, 1, still, 0, 0));
        ground.builds.start(false);
        return lease;
    }
}
