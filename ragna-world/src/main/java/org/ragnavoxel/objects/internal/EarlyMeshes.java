package org.ragnavoxel.objects.internal;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;

/** Meshes of cells that are not a model yet. Any thread may call it. */
final class EarlyMeshes {
    private final JobSystem jobs;

    /** Cells that never become a model take their meshes with them. */
    private final Map<Grid, CompletableFuture<ModelMesher.Meshed>> byCells =
            Collections.synchronizedMap(new WeakHashMap<>());

    /** The pieces of one blast share a palette, and so the buffers of one mesher. */
    private @Nullable ModelMesher last;

    private @Nullable Palette lastPalette;

    EarlyMeshes(JobSystem jobs) {
        this.jobs = jobs;
    }

    void start(VoxelVolume cells) {
        ModelMesher mesher = mesherOf(cells.palette());
        var _ = byCells.put(cells.grid(), jobs.submitUrgent(() -> mesh(mesher, cells)));
    }

    private static ModelMesher.Meshed mesh(ModelMesher mesher, VoxelVolume cells) {
        var model = ObjectModel.of(cells, new Vector3d());
        Box solid = ModelBounds.of(model);
        // A little air around a large piece costs less than moving all its cells.
        boolean nearZero =
                isNearZero(solid.minX(), solid.maxX())
                        && isNearZero(solid.minY(), solid.maxY())
                        && isNearZero(solid.minZ(), solid.maxZ());
        return mesher.mesh(model, nearZero ? solid.union(Box.cube(0, 0, 0, 1)) : solid);
    }

    private static boolean isNearZero(int min, int max) {
        return min >= 0 && min < max / 8;
    }

    private synchronized ModelMesher mesherOf(Palette palette) {
        if (last == null || !palette.equals(lastPalette)) {
            last = new ModelMesher(palette, jobs);
            lastPalette = palette;
        }
        return last;
    }

    /** Hands over the meshes of a model whose one frame was started here. */
    @Nullable CompletableFuture<ModelMesher.Meshed> take(ObjectModel model) {
        var early = model.frameCount() == 1 ? byCells.remove(model.frame(0).grid()) : null;
        return early == null
                ? null
                : early.thenApply(
                        meshed ->
                                new ModelMesher.Meshed(
                                        meshed.frames(),
                                        meshed.corner().sub(model.pivot(), new Vector3d()),
                                        meshed.metres(),
                                        meshed.uploads()));
    }
}
