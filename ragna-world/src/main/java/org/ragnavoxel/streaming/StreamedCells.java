package org.ragnavoxel.streaming;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.query.ChunkBounds;

/** A streamer as physics sees it. */
record StreamedCells(Pipeline pipeline) implements LiveCells {
    @Override
    public @Nullable Listener listener() {
        return pipeline.changed.listener;
    }

    @Override
    public void setListener(@Nullable Listener listener) {
        pipeline.changed.listener = listener;
    }

    @Override
    public Cells cells() {
        return pipeline.changed.cells();
    }

    @Override
    public long version() {
        return pipeline.changed.version();
    }

    @Override
    public @Nullable VoxelVolume resident(ChunkCoord chunk) {
        Chunk held = pipeline.changed.held(chunk);
        return held != null ? held.voxels() : pipeline.rings.fullDetail(chunk);
    }

    @Override
    public @Nullable ChunkBounds limits() {
        return null;
    }

    @Override
    public boolean isBeingEdited(ChunkCoord chunk) {
        return pipeline.edits.isWaitedFor(chunk);
    }

    @Override
    public CompletableFuture<?> paint(Set<ChunkCoord> chunks, Consumer<VolumeBuilder> brush) {
        return pipeline.edits.firstNotAtHand(chunks) == null
                ? CompletableFuture.completedFuture(pipeline.edits.makeNow(chunks, brush))
                : pipeline.edits.makeLater(chunks, brush);
    }

    @Override
    public void finishEdits() {
        pipeline.edits.finishAll();
    }

    @Override
    public long shownVersion() {
        return pipeline.view == null ? Long.MAX_VALUE : pipeline.view.shownVersion();
    }

    @Override
    public void hideFrom(long version) {
        if (pipeline.view != null) {
            pipeline.view.hideFrom(version);
        }
    }

    @Override
    public List<Vector3dc> foci() {
        List<Vector3dc> foci = new ArrayList<>();
        for (int i = 0; i < pipeline.foci.size(); i++) {
            foci.add(pipeline.foci.get(i).position());
        }
        return foci;
    }
}
