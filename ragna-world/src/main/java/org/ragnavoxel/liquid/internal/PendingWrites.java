package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.LiquidOverlay;
import org.ragnavoxel.world.VoxelWorld;

/**
 * The edits that turn tiles back into voxels, until they are made or a later change outdates them.
 */
final class PendingWrites {
    private final VoxelWorld terrain;
    private final List<Write> writes = new ArrayList<>();
    private final List<Write> ended = new ArrayList<>();

    PendingWrites(VoxelWorld terrain) {
        this.terrain = terrain;
    }

    void addAll(List<Write> due) {
        writes.addAll(due);
    }

    boolean isEmpty() {
        return writes.isEmpty();
    }

    /** Returns those that have been made or given up since the last call. */
    List<Write> takeEnded() {
        List<Write> all = List.copyOf(ended);
        ended.clear();
        return all;
    }

    /** Submits some of those whose chunks wait for no other edit. */
    void submit(int mostEdits) {
        for (int made = 0, i = 0; made < mostEdits && i < writes.size(); ) {
            terrain.publish();
            if (i < writes.size() && isFree(writes.get(i))) {
                submit(writes.remove(i));
                made++;
            } else {
                i++;
            }
        }
    }

    private boolean isFree(Write write) {
        return write.patch().chunks().stream().noneMatch(terrain::hasPendingEdits);
    }

    private void submit(Write write) {
        var edit =
                new Edit(
                        new Edit.Patch(write.patch()),
                        LiquidOverlay.CAUSE,
                        Write.authorOf(write.id()));
        CompletableFuture<?> made = CompletableFuture.completedFuture(write);
        try {
            made = terrain.submit(edit);
        } finally {
            var _ = made.whenComplete((_, _) -> ended.add(write));
        }
    }

    void giveUpUnder(StepInput input) {
        giveUpUnder(input.changes(), input.reloads());
    }

    void giveUpUnder(List<ChangeSet> changed, List<ChunkCoord> reloaded) {
        changed.forEach(this::giveUpUnder);
        if (!reloaded.isEmpty()) {
            giveUpAll();
        }
    }

    /** A write would undo what a later change has built. Its tile makes another. */
    void giveUpUnder(ChangeSet change) {
        writes.removeIf(
                write ->
                        !change.author().equals(Write.authorOf(write.id()))
                                && change.chunks().stream()
                                        .anyMatch(
                                                chunk ->
                                                        VoxelBoxes.changedBy(chunk)
                                                                .overlaps(write.voxels()))
                                && ended.add(write));
    }

    void giveUpAll() {
        ended.addAll(writes);
        writes.clear();
    }
}
