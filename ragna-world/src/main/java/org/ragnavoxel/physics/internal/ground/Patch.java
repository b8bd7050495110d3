package org.ragnavoxel.physics.internal.ground;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/** New cells for some blocks, worked out from a version of the world. */
public final class Patch {
    final long basis;
    final List<Box> voxels = new ArrayList<>();
    final Map<ChunkCoord, List<VoxelVolume>> byChunk = new HashMap<>();

    private long version = -1;
    private boolean started;
    private @Nullable Throwable failure;

    /** Takes the blocks that differ from those of a snapshot. */
    public Patch(TerrainSnapshot basis, List<VoxelVolume> blocks) {
        this.basis = basis.version();
        blocks.forEach(this::add);
    }

    public boolean isEmpty() {
        return byChunk.isEmpty();
    }

    public boolean isStarted() {
        return started;
    }

    public boolean isApplied() {
        return version >= 0;
    }

    /** Returns whether it has been started, and has neither been applied nor failed. */
    public boolean isUnderWay() {
        return started && !isApplied() && failure == null;
    }

    /** Returns the version of the world that has it, once it is applied. */
    public long version() {
        return version;
    }

    /** Throws if a worker could not apply it. The world then has none of it. */
    public void throwFailure() {
        if (failure != null) {
            throw new IllegalStateException("Physics could not edit the terrain", failure);
        }
    }

    void start(LiveCells cells) {
        CompletableFuture<?> painted =
                cells.paint(byChunk.values().stream().flatMap(List::stream).toList());
        started = true;
        var _ =
                painted.whenComplete(
                        (_, thrown) -> {
                            failure = thrown;
                            version = thrown == null ? cells.version() : -1;
                        });
    }

    private void add(VoxelVolume block) {
        Region cells = block.region();
        Box box =
                Box.cube(cells.minX(), cells.minY(), cells.minZ(), cells.sizeX())
                        .scaled(1 << cells.level());
        voxels.add(box);
        box.touched(Units.CHUNK_LEVEL).forEach((x, y, z) -> add(new ChunkCoord(x, y, z), block));
    }

    private void add(ChunkCoord chunk, VoxelVolume block) {
        byChunk.computeIfAbsent(chunk, _ -> new ArrayList<>()).add(block);
    }
}
