package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/**
 * New cells for some blocks, on their way from a worker's snapshot into the terrain. They go in
 * only if no edit has touched those blocks since the snapshot.
 */
final class TerrainPatch {
    private static final int MOST_BOXES_IN_A_CHUNK = 16;

    private final VoxelWorld terrain;
    private final Map<ChunkCoord, List<Box>> changedSince = new HashMap<>();
    private final Map<ChunkCoord, List<Box>> written = new HashMap<>();
    private List<VoxelVolume> blocks = List.of();
    private long heardVersion;
    private boolean rewound;
    private @Nullable CompletableFuture<?> outcome;

    /** Starts with the snapshot, and must be told of every change from then on. */
    TerrainPatch(VoxelWorld terrain) {
        this.terrain = terrain;
        heardVersion = terrain.version();
    }

    void setBlocks(List<VoxelVolume> cells) {
        blocks = cells;
        for (VoxelVolume block : cells) {
            Box voxels = VoxelBoxes.voxelsOf(block.region());
            voxels.touched(Units.CHUNK_LEVEL)
                    .forEach((x, y, z) -> boxesIn(written, new ChunkCoord(x, y, z)).add(voxels));
        }
    }

    void changed(ChangeSet changes) {
        heardVersion = Math.max(heardVersion, changes.version());
        if (outcome == null) {
            rewound |= changes.cause().equals(Cause.UNDO) || changes.cause().equals(Cause.REDO);
            changes.chunks().forEach(chunk -> note(chunk.coord(), VoxelBoxes.changedBy(chunk)));
        }
    }

    void reloaded(ChunkCoord chunk) {
        heardVersion++;
        note(chunk, VoxelBoxes.voxelsOf(chunk));
    }

    /**
     * An undo may have mended the damage without touching the blocks that it loosened, and a change
     * that is still being delivered may be anywhere.
     */
    boolean isOutdated() {
        terrain.publish();
        for (var chunk : written.entrySet()) {
            for (Box changed : changedSince.getOrDefault(chunk.getKey(), List.of())) {
                if (chunk.getValue().stream().anyMatch(changed::overlaps)) {
                    return true;
                }
            }
        }
        return rewound || heardVersion < terrain.version();
    }

    /** Returns whether an edit has touched a region since the snapshot. */
    boolean hasChanged(Region region) {
        Box voxels = VoxelBoxes.voxelsOf(region);
        boolean[] changed = {false};
        voxels.touched(Units.CHUNK_LEVEL)
                .forEach(
                        (x, y, z) ->
                                changed[0] |=
                                        changedSince
                                                .getOrDefault(new ChunkCoord(x, y, z), List.of())
                                                .stream()
                                                .anyMatch(voxels::overlaps));
        return changed[0];
    }

    /** Returns whether it waits for the terrain's workers, to make earlier edits or its own. */
    boolean awaitsWorkers() {
        return outcome == null
                ? written.keySet().stream().anyMatch(terrain::hasPendingEdits)
                : !outcome.isDone();
    }

    boolean isSubmitted() {
        return outcome != null;
    }

    /** Makes the edit: at once where its chunks are at hand, and else in a later update. */
    void submit(Cause cause, Author author, Transfer transfer) {
        // It counts as submitted even if an observer or a subscriber throws.
        outcome = CompletableFuture.completedFuture(null);
        outcome = terrain.submit(new Edit(new Edit.Replace(blocks), cause, author), transfer);
    }

    /** Throws if a worker could not make the edit. The terrain then has none of it. */
    void throwFailure() {
        if (outcome != null && outcome.isCompletedExceptionally()) {
            throw new IllegalStateException(
                    "Physics could not edit the terrain", outcome.exceptionNow());
        }
    }

    private void note(ChunkCoord chunk, Box voxels) {
        List<Box> boxes = boxesIn(changedSince, chunk);
        boxes.add(voxels);
        if (boxes.size() > MOST_BOXES_IN_A_CHUNK) {
            Box all = boxes.stream().reduce(voxels, Box::union);
            boxes.clear();
            boxes.add(all);
        }
    }

    private static List<Box> boxesIn(Map<ChunkCoord, List<Box>> byChunk, ChunkCoord chunk) {
        return byChunk.computeIfAbsent(chunk, _ -> new ArrayList<>());
    }
}
