package org.ragnavoxel.scene;

import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.Immersion;
import org.ragnavoxel.sections.internal.SectionView;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.VoxelReader;
import org.ragnavoxel.work.internal.FrameClock;
import org.ragnavoxel.work.internal.Phases;
import org.ragnavoxel.work.internal.Task;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.WorkQueue;
import org.ragnavoxel.work.internal.Workers;

/**
 * Draws a scene as its chunks laid over a world of air, the way a streamer draws edited terrain.
 */
final class SceneDrawing {
    /** The furthest that the camera can be from a part of the scene and still see it. */
    static final double REACH_METRES = 16_000;

    private static final double BUDGET_MS = 2;
    private static final double WORK_AHEAD_MS = 30;
    private static final int MAX_JOBS = 4096;

    record Air(Palette palette) implements TerrainSource {
        @Override
        public void generate(VolumeBuilder out) {}

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(1, 1);
        }

        @Override
        public int classify(Region region) {
            return Palette.AIR;
        }
    }

    final Thread thread = Thread.currentThread();
    final Phases phases = new Phases();
    final SectionView view;
    final Camera camera;

    private final SceneChunks chunks;
    private final CheckedTerrain air;
    private final WorkQueue queue;
    private final FrameClock clock = new FrameClock(System::nanoTime, BUDGET_MS, WORK_AHEAD_MS);

    SceneDrawing(
            Palette palette,
            SceneChunks chunks,
            Workers workers,
            Renderer renderer,
            Camera camera) {
        this.chunks = chunks;
        this.camera = camera;
        air = new CheckedTerrain(new Air(palette));
        queue = new WorkQueue(workers, MAX_JOBS);
        var settings =
                new SectionView.Settings(
                        REACH_METRES,
                        _ -> Double.POSITIVE_INFINITY,
                        OptionalDouble.empty(),
                        0.1,
                        4,
                        8 << 20);
        chunks.changes.drain();
        view = new SectionView(renderer, settings, cells(), new Viewpoint(1, 16), queue, phases);
        view.change(cells(), List.of(), chunks.version());
    }

    /** Does one frame's work, and returns whether all is drawn as it should be. */
    boolean sync() {
        clock.beginUpdate();
        view.follow(camera, clock.frameSeconds());
        queue.takeIn(clock.takeInDeadline());
        if (!chunks.changes.isEmpty()) {
            view.change(cells(), chunks.changes.drain(), chunks.version());
        }
        queue.start(clock.workAheadMs());
        return queue.pendingCount() == 0;
    }

    void syncAll() {
        while (!sync()) {
            view.renderer().terrainTarget().submitUploads();
            queue.awaitResult();
        }
    }

    void reportImmersion(VoxelReader scene) {
        Immersion.report(scene, camera, view.renderer().terrainTarget().sections());
    }

    /** Counts the scene's chunks that pending sections start in, but at least 1. */
    int waitingChunks(Box voxels) {
        Set<ChunkCoord> waiting = new HashSet<>();
        for (Task task : queue.tasksWithin(Double.POSITIVE_INFINITY)) {
            Region region = task.region();
            int x = region.minX() << region.level();
            int y = region.minY() << region.level();
            int z = region.minZ() << region.level();
            if (voxels.contains(x, y, z)) {
                waiting.add(ChunkCoord.ofVoxel(x, y, z));
            }
        }
        return Math.max(1, waiting.size());
    }

    void close() {
        queue.close();
        view.clear();
    }

    private Cells cells() {
        return new Cells(air, chunks.index(), phases);
    }
}
