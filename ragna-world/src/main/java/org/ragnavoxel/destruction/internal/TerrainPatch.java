package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.VoxelRanges;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.UndoAction;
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
    private boolean rewound;

    private @Nullable Cause cause;
    private @Nullable Runnable whenMade;
    private @Nullable CompletableFuture<?> outcome;

    /** Starts with the snapshot, and must be told of every change from then on. */
    TerrainPatch(VoxelWorld terrain) {
        this.terrain = terrain;
    }

    void setBlocks(List<VoxelVolume> cells) {
        blocks = cells;
        for (VoxelVolume block : cells) {
            Box voxels = VoxelRanges.of(block.region());
            voxels.touched(Units.CHUNK_LEVEL)
                    .forEach((x, y, z) -> boxesIn(written, new ChunkCoord(x, y, z)).add(voxels));
        }
    }

    @SuppressWarnings("ReferenceEquality") // Its own edit has a cause of its own.
    void changed(ChangeSet changes) {
        if (changes.cause() == cause) {
            made();
        } else if (outcome == null) {
            rewound |= changes.cause().equals(Cause.UNDO) || changes.cause().equals(Cause.REDO);
            changes.chunks().forEach(chunk -> note(chunk.coord(), VoxelRanges.changedBy(chunk)));
        }
    }

    void reloaded(ChunkCoord chunk) {
        note(chunk, VoxelRanges.of(chunk));
    }

    /** An undo may have mended the damage without touching the blocks that it loosened. */
    boolean isOutdated() {
        terrain.publish();
        for (var chunk : written.entrySet()) {
            for (Box changed : changedSince.getOrDefault(chunk.getKey(), List.of())) {
                if (chunk.getValue().stream().anyMatch(changed::overlaps)) {
                    return true;
                }
            }
        }
        return rewound;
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

    /**
     * Makes the edit: at once where its chunks are at hand, and else in a later update.
     *
     * @param action is undone and redone with the edit, or neither is
     * @param then runs in the very call in which the terrain changes
     */
    void submit(Cause kind, Author author, UndoAction action, Runnable then) {
        whenMade = then;
        outcome = CompletableFuture.completedFuture(null);
        if (blocks.isEmpty()) {
            terrain.addUndoAction(kind, author, action);
            made();
            return;
        }
        cause = new Cause(kind.name(), kind.isConsequence());
        outcome = terrain.submit(new Edit(new Edit.Replace(blocks), cause, author), action);
    }

    /** Throws if a worker could not make the edit, and the terrain then has none of it. */
    void followUp() {
        if (outcome != null && outcome.isCompletedExceptionally()) {
            throw new IllegalStateException(
                    "Physics could not edit the terrain", outcome.exceptionNow());
        }
        // No change set tells of an edit that has changed nothing.
        if (outcome != null && outcome.isDone() && whenMade != null) {
            made();
        }
    }

    private void made() {
        Runnable then = Objects.requireNonNull(whenMade);
        whenMade = null;
        cause = null;
        then.run();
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
