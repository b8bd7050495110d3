package org.ragnavoxel.world;

import java.util.List;
import org.ragnavoxel.voxel.chunks.Chunk;

/**
 * Takes the edits and the undo calls of a world that is a {@link VoxelReplica}, in place of that
 * world. It is called on the world's thread, and may predict the result with {@link
 * VoxelReplica#commit}.
 */
public interface EditAuthority {
    /**
     * Takes an edit that is plain data and small to send: a voxel, a box, a sphere, primitives with
     * no grid, or a patch. Every other kind arrives as a patch of the voxels that it would change.
     *
     * @return the chunks that it has changed so far
     */
    List<Chunk> submit(Edit edit);

    /** Takes the start of an undo step. */
    void checkpoint();

    /** Takes an undo, and returns whether there is a step as far as it knows. */
    boolean undo();

    /** Takes a redo, and returns whether there is a step as far as it knows. */
    boolean redo();

    /** Takes the end of the undo history. */
    void clearHistory();
}
