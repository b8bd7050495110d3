package org.ragnavoxel.world;

/**
 * A change to something other than voxels that is undone and redone with them, such as an entity
 * that an edit set free. See {@link VoxelWorld#addUndoAction}.
 */
public interface UndoAction {
    /**
     * Takes the change back, after the voxels that came with it and all that came later in its
     * step.
     */
    void undo();

    /**
     * Makes the change again, after the voxels that came with it and all that came earlier in its
     * step.
     */
    void redo();

    /**
     * Called once an edit that is {@linkplain VoxelWorld#submit(Edit, UndoAction) tied to it} has
     * been made, whether or not a history keeps it. Like {@link #undo} and {@link #redo} of such an
     * action, it comes before any subscriber or save sees the voxels.
     *
     * @param version the first that has the edit
     */
    default void committed(long version) {}

    /** Is asked just before {@link #undo}. With false, the change stays and leaves the history. */
    default boolean canUndo() {
        return true;
    }

    /**
     * Is asked just before {@link #redo}. With false, the change stays undone and leaves the
     * history.
     */
    default boolean canRedo() {
        return true;
    }

    /** Returns about how much heap the action keeps alive. It is asked once. */
    default long bytes() {
        return 64;
    }
}
