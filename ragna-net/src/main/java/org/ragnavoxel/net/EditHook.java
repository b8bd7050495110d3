package org.ragnavoxel.net;

import java.util.Optional;
import org.ragnavoxel.world.Edit;

/**
 * Has the last word on all that clients do to the terrain: edits, damage, undo and redo. It is
 * called on the server's thread.
 */
@FunctionalInterface
public interface EditHook {
    /**
     * Returns why an edit is refused, or nothing to have it made. It is asked just before the edit
     * would be submitted, so it sees the terrain as earlier edits have left it, but for those that
     * a streamer has left to its workers.
     *
     * <p>Damage that {@link ServerDamage} has allowed is shown as a sphere of air around all that
     * it may break, with the cause {@code DestructionCauses.BLAST} or {@code DAMAGE}.
     *
     * @param edit by the player's author. Its operation is a voxel, a box, a sphere, primitives
     *     with no grid, or a patch.
     * @param verdict what the {@link EditRules} say, which is nothing if they allow it
     */
    Optional<EditRefusal> judge(NetPlayer player, Edit edit, Optional<EditRefusal> verdict);

    /**
     * The same for an undo, or else a redo. By default they are refused, since a player could take
     * back an edit and keep what {@link #judge} has paid for it. Return the verdict to allow them.
     */
    default Optional<EditRefusal> judgeUndo(
            NetPlayer player, boolean undo, Optional<EditRefusal> verdict) {
        return Optional.of(EditRefusal.DENIED);
    }
}
