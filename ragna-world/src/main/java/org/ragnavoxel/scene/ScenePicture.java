package org.ragnavoxel.scene;

import java.util.HashSet;
import java.util.OptionalDouble;
import java.util.Set;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.sections.internal.SectionView;
import org.ragnavoxel.sections.internal.TerrainView;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.work.internal.FrameClock;
import org.ragnavoxel.work.internal.Task;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.WorkQueue;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.internal.WorldCore;

/** Keeps a scene meshed and uploaded for one renderer and camera. */
final class ScenePicture {
    /** The furthest that the camera can be from a part of the scene and still see it. */
    private static final double REACH_METRES = 16_000;

    private static final double BUDGET_MS = 2;
    private static final double WORK_AHEAD_MS = 30;

    final TerrainView view;

    private final WorldCore core;
    private final WorkQueue queue;
    private final FrameClock clock = new FrameClock(System::nanoTime, BUDGET_MS, WORK_AHEAD_MS);
    private boolean synced;

    ScenePicture(WorldCore core, WorkQueue queue, Renderer renderer, Camera camera) {
        this.core = core;
        this.queue = queue;
        var settings =
                new SectionView.Settings(
                        REACH_METRES,
                        _ -> Double.POSITIVE_INFINITY,
                        OptionalDouble.empty(),
                        0.1,
                        4,
                        8 << 20);
        view = new TerrainView(core, renderer, camera, settings, new Viewpoint(1, 16), queue);
    }

    /** Follows the camera and the edits, and uploads what workers have meshed. */
    void draw(VoxelWorld scene) {
        clock.beginUpdate();
        core.beginUpdate();
        view.follow(clock.frameSeconds());
        view.reportImmersion(scene);
        try {
            queue.takeIn(clock.takeInDeadline());
        } finally {
            view.drawChanges();
            queue.retry(clock.nowSeconds());
            queue.start(clock.workAheadMs());
            core.announce();
        }
        synced = scene.isClosed() || hasNothingPending();
    }

    /** Returns whether the last {@link #draw} left nothing to do. */
    boolean isSynced() {
        return synced;
    }

    /** Returns whether that still holds. */
    boolean isSettled() {
        return synced && hasNothingPending();
    }

    /** Counts the chunks within the scene's bounds that wait for a mesh. */
    int waitingChunks(Box bounds) {
        if (synced) {
            return 0;
        }
        Set<ChunkCoord> waiting = new HashSet<>();
        for (Task task : queue.tasksWithin(Double.POSITIVE_INFINITY)) {
            Region region = task.region();
            int x = region.minX() << region.level();
            int y = region.minY() << region.level();
            int z = region.minZ() << region.level();
            if (bounds.contains(x, y, z)) {
                waiting.add(ChunkCoord.ofVoxel(x, y, z));
            }
        }
        return Math.max(1, waiting.size());
    }

    void awaitWork() {
        view.submitUploads();
        queue.awaitResult();
    }

    private boolean hasNothingPending() {
        return queue.pendingCount() == 0 && view.hasStartedOnAll();
    }
}
