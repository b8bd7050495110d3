package org.ragnavoxel.scene;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.query.VoxelFilter;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.LiquidOverlay;
import org.ragnavoxel.world.UndoAction;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.WorldSnapshot;
import org.ragnavoxel.world.internal.WorldCore;

/**
 * The calls that a scene and a streamer both pass on to their core. It is for the engine's own use,
 * and is exported so that reflection can call its methods. Javadoc lists them under the subclasses.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows the tag on a class.
public abstract class AbstractVoxelWorld implements VoxelWorld {
    private final WorldCore core;

    @SuppressWarnings("exports") // No game can make a core, and so none can extend this class.
    protected AbstractVoxelWorld(WorldCore core) {
        this.core = core;
    }

    @Override
    public final CompletableFuture<List<Chunk>> submit(Edit edit) {
        return core.editor.submit(edit);
    }

    @Override
    public final CompletableFuture<List<Chunk>> submit(Edit edit, UndoAction action) {
        return core.editor.submit(edit, action);
    }

    @Override
    public final CompletableFuture<List<Chunk>> setVoxel(int x, int y, int z, int id) {
        return core.editor.setVoxel(x, y, z, id, Cause.EDIT, Author.GAME);
    }

    /** Copies a box of up to 255 m a side; see {@link VoxelClip#copy}. */
    public final VoxelClip copy(Vector3ic minVoxel, Vector3ic maxVoxel) {
        return VoxelClip.copy(this, minVoxel, maxVoxel);
    }

    /** Pastes a clip, air included, with its lowest corner at a voxel. */
    @CanIgnoreReturnValue
    @SuppressWarnings("exports") // The annotation is for Error Prone alone.
    public final CompletableFuture<List<Chunk>> paste(VoxelClip clip, Vector3ic at) {
        return submit(clip.at(at));
    }

    @Override
    public final boolean canEdit(Vector3ic minVoxel, Vector3ic maxVoxel) {
        return core.editor.canEdit(minVoxel, maxVoxel);
    }

    @Override
    public final boolean hasPendingEdits() {
        return core.hasPendingEdits();
    }

    @Override
    public final boolean hasPendingEdits(ChunkCoord chunk) {
        return core.hasPendingEdits(chunk);
    }

    @Override
    public final void flushEdits() {
        core.flushEdits();
    }

    @Override
    public final void publish() {
        core.publish();
    }

    @Override
    public final long version() {
        return core.version();
    }

    @Override
    public final Subscription subscribe(ChangeListener listener) {
        return core.subscribe(listener);
    }

    @Override
    public final WorldSnapshot snapshot() {
        return core.snapshot();
    }

    @Override
    public final Optional<Chunk> snapshot(ChunkCoord chunk) {
        return core.snapshot(chunk);
    }

    @Override
    public final void checkpoint(Author author) {
        core.undos.checkpoint(author);
    }

    @Override
    public final boolean undo(Author author) {
        return core.undos.undo(author);
    }

    @Override
    public final boolean redo(Author author) {
        return core.undos.redo(author);
    }

    @Override
    public final CompletableFuture<Boolean> undoInBackground(Author author) {
        return core.undos.moveInBackground(author, true);
    }

    @Override
    public final CompletableFuture<Boolean> redoInBackground(Author author) {
        return core.undos.moveInBackground(author, false);
    }

    @Override
    public final boolean addUndoAction(Cause cause, Author author, UndoAction action) {
        return core.undos.addUndoAction(cause, author, action);
    }

    @Override
    public final void clearHistory(Author author) {
        core.undos.clearHistory(author);
    }

    @Override
    public final boolean isReplica() {
        return core.isReplica();
    }

    @Override
    public final Palette palette() {
        return core.changed.cells().palette();
    }

    @Override
    public final int finestLevel() {
        return core.changed.cells().finestLevel();
    }

    @Override
    public final boolean isClosed() {
        return core.guard.isClosed();
    }

    @Override
    public final @Nullable VoxelVolume chunkAt(int chunkX, int chunkY, int chunkZ) {
        return chunkAt(chunkX, chunkY, chunkZ, VoxelFilter.ANY);
    }

    @Override
    public final void setLiquidOverlay(@Nullable LiquidOverlay overlay) {
        core.guard.requireOwner();
        core.lookup.overlay = overlay;
    }

    @Override
    public final Optional<LiquidOverlay> liquidOverlay() {
        return Optional.ofNullable(core.lookup.overlay);
    }
}
