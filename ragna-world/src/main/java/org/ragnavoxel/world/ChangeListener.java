package org.ragnavoxel.world;

import java.util.Optional;
import java.util.function.Consumer;
import org.joml.Vector3ic;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VolumeBuilder;

/**
 * Follows a {@link VoxelWorld}, on the thread that edits it. That thread may be inside an ECS
 * query, so a listener that wants to create or destroy entities takes a note and does it later.
 */
@FunctionalInterface
public interface ChangeListener {
    /**
     * Called when voxels have changed. It may edit: every listener hears this change before any
     * hears the next. If it throws, the change stands, the other listeners still hear it, and the
     * exception then reaches the caller of the edit or the update.
     */
    void changed(ChangeSet changes);

    /**
     * Called for an edit that reaches into moving liquid, unless the edit holds a function. It
     * comes before the edit's change, and also if no stored voxel changes.
     *
     * @param minVoxel the lowest of a box around the edit
     * @param maxVoxel the corner just past that box
     * @param brush paints the edit into any region of the finest level, on any thread
     */
    default void painted(Vector3ic minVoxel, Vector3ic maxVoxel, Consumer<VolumeBuilder> brush) {}

    /** Called when a chunk is read anew from its store or source, and may differ anywhere. */
    default void reloaded(ChunkCoord chunk) {}

    /**
     * Returns whether it is still working out edits that follow from what has happened, as
     * destruction does after a cut. A save then waits a moment for them.
     */
    default boolean hasFollowUps() {
        return false;
    }

    /** Makes those edits now, for a save that cannot wait. It may come within any other call. */
    default void flushFollowUps() {}

    /** Called once as the world closes, while it can still be edited and saved. */
    default void closing() {}

    /**
     * Returns the name of a job that only one listener of a world can have, such as "physics". A
     * world refuses a second subscriber with the same. By default there is none.
     */
    default Optional<String> exclusiveRole() {
        return Optional.empty();
    }
}
