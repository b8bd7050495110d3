package org.ragnavoxel.world;

/**
 * A change to something other than voxels that is undone and redone with them, such as an entity
 * that an edit set free. See {@link VoxelWorld#addUndoAction}.
 */
public interface UndoAction {
    /**
     * Takes the change back, after the step's voxels and after the actions that were added later.
     */
    void undo();

    /** Makes the change again, after the step's voxels and the actions that were added earlier. */
    void redo();

    /** Returns about how much heap the action keeps alive. It is asked once. */
    default long bytes() {
        return 64;
    }
}
