package org.ragnavoxel.world;

import java.util.List;
import java.util.Optional;
import org.ragnavoxel.voxel.VoxelPatch;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * What one edit changed. Immutable, and safe to share between threads. It keeps both versions of
 * its chunks alive, so a long log should keep its {@linkplain #toBytes bytes} instead.
 *
 * @param version the first {@link VoxelWorld#version} that has the change
 * @param cause why it was made
 * @param author who made it
 * @param chunks the chunks that differ, at least one
 * @param operation what turned the chunks into their later versions, if one operation did. An undo
 *     and single voxels have none.
 */
public record ChangeSet(
        long version,
        Cause cause,
        Author author,
        List<ChunkChange> chunks,
        Optional<Edit.Operation> operation) {

    /** Checks that something has changed. */
    public ChangeSet {
        chunks = List.copyOf(chunks);
        if (chunks.isEmpty()) {
            throw new IllegalArgumentException("A change set needs at least one chunk");
        }
    }

    /** Returns an edit that sets just the voxels that changed, with the same cause and author. */
    public Edit toEdit() {
        VoxelVolume first = chunks.getFirst().after().voxels();
        var patch = VoxelPatch.builder(first.palette(), first.region().level());
        chunks.forEach(chunk -> patch.addChanges(chunk.before().voxels(), chunk.after().voxels()));
        return new Edit(new Edit.Patch(patch.build()), cause, author);
    }

    /** Returns {@link #toEdit} as bytes, for {@link VoxelWorld#apply} on another world. */
    public byte[] toBytes() {
        return toEdit().toBytes();
    }
}
