package org.ragnavoxel.cells.internal;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.query.ChunkBounds;

/** What physics needs of a streamer or a scene. For the thread that edits it. */
public interface LiveCells {
    /**
     * A change to one chunk.
     *
     * @param chunkBefore the chunk as it was, at any level, if it was in memory
     * @param cellsBefore the world as it was, or null if the change goes back to an earlier state
     * @param version the first {@link #version} that has the change
     */
    record Edit(
            Change change,
            @Nullable VoxelVolume chunkBefore,
            @Nullable Cells cellsBefore,
            long version) {}

    /** The colliders in one chunk. */
    record Colliders(int tiles, int triangles, int building) {
        public static final Colliders NONE = new Colliders(0, 0, 0);
    }

    /** Follows a world. */
    interface Listener {
        /** Called in the middle of an edit, perhaps on another thread, so it only takes a note. */
        void changed(Edit edit);

        /** Called while the world can still be edited and saved. */
        void closing();

        Colliders collidersIn(ChunkCoord chunk);
    }

    /** Lets the engine reach the live cells of a public type that has no public method for it. */
    abstract class Holder {
        private final Function<Holder, LiveCells> access;

        protected Holder(Function<Holder, LiveCells> access) {
            this.access = access;
        }
    }

    /** Returns the live cells of a streamer or a scene, and throws if that is closed. */
    static LiveCells of(Holder holder) {
        return holder.access.apply(holder);
    }

    @Nullable Listener listener();

    void setListener(@Nullable Listener listener);

    /** Returns the world as it is now, once the listener has heard of all that led to it. */
    Cells cells();

    /** Returns a number that rises with every change to {@link #cells}. */
    long version();

    /** Returns a chunk that is in memory in full detail. */
    @Nullable VoxelVolume resident(ChunkCoord chunk);

    /** Returns the box that edits are clipped to, if there is one. Its floor holds things up. */
    @Nullable ChunkBounds limits();

    /** Returns whether an edit of a chunk is under way on a worker. */
    boolean isBeingEdited(ChunkCoord chunk);

    /** Edits chunks: at once if they are at hand, and else on workers. */
    CompletableFuture<?> paint(Set<ChunkCoord> chunks, Consumer<VolumeBuilder> brush);

    /** Makes at once the edits that are left to workers. */
    default void finishEdits() {}

    /** Returns the newest version that is drawn, or the greatest long if nothing is. */
    long shownVersion();

    /** Returns whether a renderer shows it. */
    default boolean isDrawn() {
        return shownVersion() != Long.MAX_VALUE;
    }

    /** Waits until a scene is drawn as far as it may be. A streamer is left to its updates. */
    default void syncScene() {}

    /** Keeps a version and all after it out of the picture, until it is called with a later one. */
    void hideFrom(long version);

    /** Returns live views of the camera's position and the foci's. */
    List<Vector3dc> foci();
}
