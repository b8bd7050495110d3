package org.ragnavoxel.world;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;

/**
 * The controls of a world whose voxels are decided elsewhere, as a client's are by its server. They
 * come from {@link VoxelWorld#replicate}, and belong to the world's thread. Games do not implement
 * this interface.
 *
 * <p>A replica holds the changed chunks that it is given, in full detail or coarse, until it is
 * told to unload them. It stores none and keeps no undo history. The calls here tell no subscriber
 * by themselves: {@link VoxelWorld#publish} does, and must also come before them if single voxels
 * have been set.
 */
public interface VoxelReplica {
    /**
     * New cells for a chunk in full detail.
     *
     * @param generated what {@link #generated} gave for it, which counts if it is not held yet
     * @param cells made from what it holds, or else from {@code generated}
     */
    record Update(VoxelVolume generated, VoxelVolume cells) {}

    /** An operation that has been checked against the world. Any thread may use it. */
    interface Brush {
        /** Returns the chunks that it may change. */
        Set<ChunkCoord> chunks();

        /** Returns a chunk's cells in full detail after the operation. */
        VoxelVolume paint(VoxelVolume chunk);
    }

    /** Returns the changed chunks, at whatever level they are held. */
    List<ChunkCoord> chunks();

    /** Returns the cells of a changed chunk that is held in full detail. */
    Optional<VoxelVolume> held(ChunkCoord chunk);

    /**
     * Returns a chunk in full detail as the source makes it. Its blocks are generated when they are
     * first read, and its edited versions share those that are still to come.
     */
    VoxelVolume generated(ChunkCoord chunk);

    /**
     * Checks an operation and changes nothing.
     *
     * @throws IllegalArgumentException as {@link VoxelWorld#submit(Edit)} does
     */
    Brush brush(Edit.Operation operation);

    /**
     * Makes one {@link ChangeSet} of the chunks whose cells differ, if any do, and returns those.
     *
     * @throws IllegalStateException if they would not fit in memory, or one is held coarse
     */
    List<Chunk> commit(List<Update> updates, Cause cause, Author author);

    /**
     * Holds a chunk at any level from the finest to 6 in place of what was there. Subscribers hear
     * that it is {@linkplain ChangeListener#reloaded reloaded}.
     *
     * @throws IllegalArgumentException if it lies outside the world
     * @throws IllegalStateException if it would not fit in memory
     */
    void load(Chunk chunk);

    /** Lets a chunk be as the source makes it. */
    void unload(ChunkCoord chunk);
}
