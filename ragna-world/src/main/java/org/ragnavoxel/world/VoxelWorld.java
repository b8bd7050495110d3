package org.ragnavoxel.world;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.joml.Vector3dc;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.voxel.CellMapper;
import org.ragnavoxel.voxel.CellPredicate;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.VoxelPatch;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveSlot;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.voxel.query.VoxelReader;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.work.PendingWork;
import org.ragnavoxel.world.internal.hooks.WorldView;

/**
 * Voxels that can be read, edited, undone and followed: a {@code VoxelScene} or a {@code
 * ChunkStreamer}. Code that is written for this interface works on both, with or without a
 * renderer.
 *
 * <p>An edit is made whole or not at all, and the edits of a chunk are made in the order submitted.
 * A scene makes each before it returns. A streamer does so for a small edit on chunks in full
 * detail, and leaves the rest to workers. Boxes are {@code [min, max)} in voxels; where {@link
 * #finestLevel} is above 0, they take each cell that they touch.
 *
 * <p>One thread edits a world, and any other that tries gets an {@link IllegalStateException}.
 * Other threads may run the queries of {@link VoxelReader} while that one waits for them, and may
 * read a {@link #snapshot()} at any time. Games do not implement this interface.
 */
@SuppressWarnings("exports") // No caller needs Error Prone's annotation, or what is hidden.
public interface VoxelWorld extends VoxelReader, AutoCloseable {
    /** Returns the level of full detail: 0 for voxels, and 6 in a world of 1 m cubes. */
    int finestLevel();

    /** Returns the chunks that edits are clipped to, or nothing if the world is endless. */
    Optional<ChunkBounds> limits();

    /** Returns the id of one of the palette's materials. */
    default int voxelOf(Material material) {
        return palette().idOf(material);
    }

    /**
     * Makes an edit, now or later.
     *
     * @return the chunks that changed, or the failure on a worker after which none did. It is done
     *     on return or completes in an update. Joining it on the world's thread makes all pending
     *     edits there and then. Cancelling it stops nothing.
     * @throws IllegalArgumentException if it has an id that the palette lacks, reaches past the end
     *     of an endless world, or spans more than 4,096 chunks of one
     * @throws IllegalStateException if the result would not fit in memory, or the call comes from
     *     within the function of another edit
     */
    @CanIgnoreReturnValue
    CompletableFuture<List<Chunk>> submit(Edit edit);

    /**
     * Submits an edit that is tied to an action, such as one that turns the voxels it removes into
     * an entity. The two are undone and redone whole or not at all: if the action refuses, or
     * another author has changed one of the edit's voxels, both stay as they are and leave the
     * history.
     */
    @CanIgnoreReturnValue
    CompletableFuture<List<Chunk>> submit(Edit edit, UndoAction action);

    /** Submits the bytes of a {@link ChangeSet} or an {@link Edit} from another world. */
    @CanIgnoreReturnValue
    default CompletableFuture<List<Chunk>> apply(byte[] bytes) {
        return submit(Edit.fromBytes(bytes, palette()));
    }

    /**
     * Sets one voxel. Queries see it at once. Subscribers hear of all such voxels together, when
     * they are {@linkplain #publish published}.
     */
    @CanIgnoreReturnValue
    CompletableFuture<List<Chunk>> setVoxel(int x, int y, int z, int id);

    /** Fills a box. */
    @CanIgnoreReturnValue
    default CompletableFuture<List<Chunk>> fillBox(Vector3ic minVoxel, Vector3ic maxVoxel, int id) {
        return submit(Edit.fillBox(minVoxel, maxVoxel, id));
    }

    /** Fills the voxels whose centres lie within a radius of a voxel's centre. */
    @CanIgnoreReturnValue
    default CompletableFuture<List<Chunk>> fillSphere(
            Vector3ic centreVoxel, double radiusVoxels, int id) {
        return submit(Edit.of(new Edit.FillSphere(centreVoxel, radiusVoxels, id)));
    }

    /**
     * Fills the voxels of a box that pass a test, which workers ask about every one of them. To
     * look at a streamer, the test must read a {@link #snapshot()}.
     */
    @CanIgnoreReturnValue
    default CompletableFuture<List<Chunk>> fillWhere(
            Vector3ic minVoxel, Vector3ic maxVoxel, int id, CellPredicate test) {
        return submit(Edit.of(new Edit.FillWhere(minVoxel, maxVoxel, id, test)));
    }

    /** Fills each column of a box from the box's floor up to a height. */
    @CanIgnoreReturnValue
    default CompletableFuture<List<Chunk>> fillColumns(
            Vector3ic minVoxel, Vector3ic maxVoxel, int id, ColumnHeight height) {
        return fillColumns(minVoxel, maxVoxel, Layers.of(id), height);
    }

    /** Fills each column of a box from the box's floor up to a height, with layers from the top. */
    @CanIgnoreReturnValue
    default CompletableFuture<List<Chunk>> fillColumns(
            Vector3ic minVoxel, Vector3ic maxVoxel, Layers layers, ColumnHeight height) {
        return submit(Edit.of(new Edit.FillColumns(minVoxel, maxVoxel, layers, height)));
    }

    /** Stamps a primitive, which is placed in world metres. */
    @CanIgnoreReturnValue
    default CompletableFuture<List<Chunk>> stamp(Primitive shape) {
        return submit(Edit.stamp(shape));
    }

    /** Stamps primitives, which are placed in world metres. */
    @CanIgnoreReturnValue
    default CompletableFuture<List<Chunk>> stamp(PrimitiveSet shapes) {
        return submit(Edit.stamp(shapes));
    }

    /**
     * Gives each voxel of a box the id that a function returns, on this thread and in no set order.
     * The function may read the world as it was, and may not edit it. If it throws, nothing
     * changes. Where the finest level is above 0, it is asked once for each cell, with its lowest
     * voxel.
     *
     * @return the chunks that changed
     * @throws IllegalStateException unless {@link #canEdit} holds
     */
    @CanIgnoreReturnValue
    default List<Chunk> edit(Vector3ic minVoxel, Vector3ic maxVoxel, CellMapper function) {
        return submit(Edit.of(new Edit.MapVoxels(minVoxel, maxVoxel, function))).join();
    }

    /** Returns whether every chunk in a box is at hand in full detail, with no edit pending. */
    boolean canEdit(Vector3ic minVoxel, Vector3ic maxVoxel);

    /** Returns whether any edit waits for workers. */
    boolean hasPendingEdits();

    /** Returns whether an edit of a chunk waits for workers. */
    boolean hasPendingEdits(ChunkCoord chunk);

    /** Makes every pending edit now, {@linkplain #publish publishes}, and completes the futures. */
    void flushEdits();

    /**
     * Makes every pending edit, and waits until the world's store has every change, or throws and
     * keeps them. A scene that does not {@linkplain #autosaveTo autosave} only waits for the saves
     * that it has begun.
     */
    void flushSaves();

    /**
     * Makes one {@link ChangeSet} of the single voxels that were set since the last. An update does
     * this, and so does any other edit, a snapshot, a checkpoint and a save.
     */
    void publish();

    /** Returns a number that rises by one with each {@link ChangeSet} and each reloaded chunk. */
    long version();

    /**
     * Tells a listener of every later change, after the listeners that subscribed before it.
     *
     * @throws IllegalStateException if another has its {@linkplain ChangeListener#exclusiveRole
     *     exclusive role}
     */
    Subscription subscribe(ChangeListener listener);

    /** Publishes, and returns the whole world as it is now, without the pending edits. */
    WorldSnapshot snapshot();

    /**
     * Publishes, and returns a chunk if it is at hand in full detail, for any thread to work from.
     */
    Optional<Chunk> snapshot(ChunkCoord chunk);

    /**
     * Has queries, edits and copies see moving liquid, or with null only what is stored. Snapshots
     * and saves have what is stored. The liquids' plugin calls it.
     */
    void setLiquidOverlay(@Nullable LiquidOverlay overlay);

    /** Returns where moving liquid is now, or nothing if none moves. */
    Optional<LiquidOverlay> liquidOverlay();

    /**
     * Swaps in cells that were prepared from a snapshot.
     *
     * @return false, with nothing changed, if the chunk has changed or left full detail since the
     *     snapshot, or an edit of it is pending
     */
    default boolean replace(Chunk snapshot, VoxelVolume cells) {
        VoxelVolume after = snapshot.with(cells).voxels();
        ChunkCoord coord = snapshot.coord();
        if (snapshot(coord).filter(now -> now.voxels().equals(snapshot.voxels())).isEmpty()
                || hasPendingEdits(coord)) {
            return false;
        }
        if (liquidOverlay().isPresent()) {
            // The snapshot has liquid where it last rested, and must not put it back there.
            var changes = VoxelPatch.builder(palette(), finestLevel());
            submit(Edit.of(new Edit.Patch(changes.addChanges(snapshot.voxels(), after).build())));
        } else {
            submit(Edit.of(new Edit.Replace(List.of(after))));
        }
        return true;
    }

    /** Starts an undo step of {@link Author#GAME}. */
    default void checkpoint() {
        checkpoint(Author.GAME);
    }

    /**
     * Starts an undo step, which takes in an author's edits up to their next checkpoint, and the
     * consequences of those. Nothing is kept before the first call. Then the last 256 steps are, as
     * far as they fit in the history's share of the memory budget.
     */
    void checkpoint(Author author);

    /** Takes back the last step of {@link Author#GAME}, and returns whether there was one. */
    default boolean undo() {
        return undo(Author.GAME);
    }

    /**
     * Takes back an author's last step that changed anything, and returns whether there was one. A
     * voxel that another author has changed since stays as it is. It is done on return at any
     * distance, so it waits for the pending edits that it depends on, and for the store.
     */
    boolean undo(Author author);

    /** Takes back an undo of {@link Author#GAME}, and returns whether there was one. */
    default boolean redo() {
        return redo(Author.GAME);
    }

    /**
     * Takes back an undo that no edit of the author has followed, and returns whether there was
     * one.
     */
    boolean redo(Author author);

    /**
     * Does what {@link #undo(Author)} does without waiting: workers first finish the edits that it
     * depends on, and read its chunks. With nothing to wait for, it is done on return. It takes
     * back the step that is the last by then, so the author should not edit until the future
     * completes.
     */
    CompletableFuture<Boolean> undoInBackground(Author author);

    /** The same for {@link #redo(Author)}. */
    CompletableFuture<Boolean> redoInBackground(Author author);

    /**
     * Adds an action to the step that an edit with this cause and author would join now.
     *
     * @return false if there is no such step, so that the action is not kept
     */
    @CanIgnoreReturnValue
    boolean addUndoAction(Cause cause, Author author, UndoAction action);

    /** Forgets an author's steps, and keeps no more until their next checkpoint. */
    void clearHistory(Author author);

    /**
     * Makes this world a replica for the rest of its life, and returns the controls through which
     * its voxels change from now on. A streamer starts from generated terrain, and leaves its own
     * edits to its store. A scene keeps its voxels, and can no longer be saved. A later call gives
     * it another authority.
     *
     * <p>Edits and the calls of undo then go to the authority, whoever their author is. Their
     * futures are done on return. An edit whose cause is a consequence is dropped, since the world
     * that decides makes its own.
     *
     * @throws IllegalStateException for a streamer with a durable store
     */
    VoxelReplica replicate(EditAuthority authority);

    /** Returns whether it has been made a {@linkplain #replicate replica}. */
    boolean isReplica();

    /**
     * Does one frame's or tick's work without waiting: publishes, takes in what workers have
     * finished, and follows the foci and any camera. Call it outside any query, always with the
     * same ECS world. An engine calls it for its own terrain.
     */
    void update(World world);

    /** Returns whether the last update left nothing to load, edit or draw. */
    boolean settled();

    /**
     * Returns the share that is finished of the jobs since it was last idle, which is 1 only when
     * it is {@link #settled}. The share can fall, since a job may bring up others.
     */
    double progress();

    /**
     * Waits until the next update can get further, but for at most a tenth of a second.
     *
     * @throws IllegalStateException if the thread is interrupted, whose flag stays set
     */
    void awaitWork();

    /**
     * Updates and waits until the world is {@link #settled}.
     *
     * @throws IllegalStateException past the time limit of {@link PendingWork}, or on an interrupt
     */
    default void awaitSettled(World world) {
        new PendingWork()
                .add(
                        "Terrain",
                        BackgroundWork.of(() -> update(world), this::settled, this::awaitWork))
                .awaitSettled();
    }

    /** Returns live views of the positions that it is kept or drawn around, in world metres. */
    List<Vector3dc> foci();

    /**
     * Returns the state of its picture, or nothing if no renderer draws it.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag") // Javadoc allows the tag on a method.
    Optional<WorldView> view();

    /**
     * Has an ECS world's {@linkplain org.ragnavoxel.ecs.data.Saved saved} entities stored and
     * loaded with these voxels, as the first {@link #update} does.
     *
     * @return false if they are not, because the store keeps no records or another terrain has them
     */
    boolean keepEntitiesOf(World world);

    /**
     * Saves in the background, and keeps that commit as one of the store's {@linkplain
     * ChunkStore#slots slots}.
     *
     * @param store for a streamer, its own
     * @param thumbnail makes the slot's picture, or no bytes, on the thread that writes
     */
    CompletableFuture<SaveSlot> saveSlot(ChunkStore store, String name, Supplier<byte[]> thumbnail);

    /**
     * Has a scene keep a store up to date as a streamer does: every two seconds, on {@link
     * #flushSaves}, on closing and when the JVM exits. The scene then belongs to this thread, and
     * has the store to itself until it closes. {@code ActiveTerrain.open} calls it. A streamer
     * ignores it, since it has its own store.
     *
     * @throws IllegalStateException if the store is in use, or holds a world that this scene has
     *     neither been loaded from nor saved over
     */
    default void autosaveTo(ChunkStore store) {}

    /** Returns whether closing it saves, as a streamer does and a scene that autosaves. */
    default boolean savesOnClose() {
        return true;
    }

    /** Returns whether it has been closed. Any thread may ask. */
    boolean isClosed();

    /** Tells the subscribers, finishes pending edits and saves, and frees it. Twice is harmless. */
    @Override
    void close();
}
