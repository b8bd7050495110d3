package org.ragnavoxel.world.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.world.UndoAction;

/**
 * What a step takes back in one commit: a run of edits and actions, or one edit tied to its action.
 */
final class UndoPart {
    /** An action, and the size that it gave when it was added. */
    record Action(UndoAction action, long bytes) {
        Action(UndoAction action) {
            this(action, Math.max(action.bytes(), 0));
        }
    }

    /** Whether it is taken back whole or not at all. */
    final boolean tied;

    final Map<ChunkCoord, BlockChanges> changes = new LinkedHashMap<>();
    final List<Action> actions = new ArrayList<>();
    long bytes;

    UndoPart(boolean tied) {
        this.tied = tied;
    }

    boolean isEmpty() {
        return changes.isEmpty() && actions.isEmpty();
    }

    /** Joins a chunk's changes to the earlier ones, and returns by how many bytes it has grown. */
    long add(ChunkCoord coord, BlockChanges later) {
        BlockChanges earlier = changes.remove(coord);
        BlockChanges both = earlier == null ? later : earlier.then(later);
        if (!both.isEmpty()) {
            changes.put(coord, both);
        }
        return (both.isEmpty() ? 0 : both.bytes()) - (earlier == null ? 0 : earlier.bytes());
    }

    /** Returns whether the edits that revert it do so for every voxel. */
    boolean isRevertedWholeBy(List<ChunkEdit> edits) {
        return edits.size() == changes.size()
                && edits.stream()
                        .allMatch(
                                edit ->
                                        Objects.requireNonNull(changes.get(edit.coord()))
                                                .standsIn(
                                                        edit.before().voxels().grid(),
                                                        edit.before().voxels().palette().fluids()));
    }
}
