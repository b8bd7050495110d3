package org.ragnavoxel.net;

import java.util.Optional;
import org.ragnavoxel.world.Edit;

/** Has the last word on the clients' edits. It is called on the server's thread. */
@FunctionalInterface
public interface EditHook {
    /**
     * Returns why an edit is refused, or nothing to have it made. It is asked just before the edit
     * would be submitted, so it sees the terrain as earlier edits have left it, but for those that
     * a streamer has left to its workers.
     *
     * @param edit by the player's author. Its operation is a voxel, a box, a sphere, primitives
     *     with no grid, or a patch.
     * @param verdict what the {@link EditRules} say, which is nothing if they allow it
     */
    Optional<EditRefusal> judge(NetPlayer player, Edit edit, Optional<EditRefusal> verdict);

    /** The same for an undo, or else a redo. By default the verdict stands. */
    default Optional<EditRefusal> judgeUndo(
            NetPlayer player, boolean undo, Optional<EditRefusal> verdict) {
        return verdict;
    }
}
