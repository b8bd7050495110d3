package org.ragnavoxel.scene;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.query.ChunkBounds;

/** A scene as physics sees it. */
record SceneCells(SceneChunks chunks, ChunkBounds limits, Supplier<@Nullable SceneDrawing> drawing)
        implements LiveCells {
    @Override
    public @Nullable Listener listener() {
        return chunks.listener;
    }

    @Override
    public void setListener(@Nullable Listener listener) {
        chunks.index();
        chunks.listener = listener;
    }

    @Override
    public Cells cells() {
        return chunks.cells();
    }

    @Override
    public long version() {
        return chunks.version();
    }

    @Override
    public @Nullable VoxelVolume resident(ChunkCoord chunk) {
        return chunks.voxels(chunk);
    }

    @Override
    public boolean isBeingEdited(ChunkCoord chunk) {
        return false;
    }

    @Override
    public CompletableFuture<?> paint(Set<ChunkCoord> coords, Consumer<VolumeBuilder> brush) {
        for (ChunkCoord coord : coords) {
            if (Math.min(coord.x(), Math.min(coord.y(), coord.z())) >= 0
                    && coord.x() < limits.maxX()
                    && coord.y() < limits.maxY()
                    && coord.z() < limits.maxZ()) {
                chunks.paint(coord, brush);
            }
        }
        return CompletableFuture.completedFuture(chunks.version());
    }

    @Override
    public long shownVersion() {
        SceneDrawing now = drawing.get();
        return now == null ? Long.MAX_VALUE : now.view.shownVersion();
    }

    @Override
    public void syncScene() {
        SceneDrawing now = drawing.get();
        if (now != null) {
            now.syncAll();
        }
    }

    @Override
    public void hideFrom(long version) {
        SceneDrawing now = drawing.get();
        if (now != null) {
            now.view.hideFrom(version);
        }
    }

    @Override
    public List<Vector3dc> foci() {
        SceneDrawing now = drawing.get();
        return now == null ? List.of() : List.of(now.camera.position());
    }
}
