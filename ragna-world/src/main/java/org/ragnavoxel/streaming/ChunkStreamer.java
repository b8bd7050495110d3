package org.ragnavoxel.streaming;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.joml.Vector3dc;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.terrain.TerrainIdentity;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.CellMapper;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.voxel.query.VoxelReader;
import org.ragnavoxel.work.internal.Workers;

/**
 * Keeps an endless, editable world generated and drawn around a camera and any other {@link Focus}.
 * Workers generate and mesh; {@link #update} takes their results in without waiting.
 *
 * <p>Each resident chunk is an entity with a {@link ChunkCoord}, a {@link ChunkVoxelsRef}, a {@link
 * ChunkMeshRef}, a {@link ChunkCollider} and a {@link ChunkRender}. Chunks that the source
 * classifies as uniform have none. Queries see each chunk at the level that it is resident at, and
 * nothing past the last ring.
 *
 * <p>One thread calls it: the one that runs the application. {@code Application.stream} makes a
 * streamer that is updated and closed for you; whoever calls a constructor does both.
 */
@SuppressWarnings("exports") // The superclass has no member that a game could use.
public final class ChunkStreamer extends LiveCells.Holder implements VoxelReader, AutoCloseable {
    private final Thread owner = Thread.currentThread();
    private final CheckedTerrain terrain;
    private final StreamingConfig config;
    private final Pipeline pipeline;
    private final Editor editor;
    private final StreamingStats stats;
    private @Nullable World world;
    private boolean updated;
    private boolean closed;

    /** Makes a streamer that keeps changed chunks in memory and uses the shared job system. */
    public ChunkStreamer(TerrainSource source, StreamingConfig config) {
        this(source, config, ChunkStore.inMemory());
    }

    /** Makes a streamer on a store, which the caller closes after it, and the shared job system. */
    public ChunkStreamer(TerrainSource source, StreamingConfig config, ChunkStore store) {
        this(source, config, store, JobSystem.global());
    }

    /**
     * Makes a streamer on a store and a job system, which the caller closes after it. A store that
     * was saved with another seed or generator throws.
     */
    public ChunkStreamer(
            TerrainSource source, StreamingConfig config, ChunkStore store, JobSystem jobs) {
        this(
                source,
                config,
                store,
                Workers.of(Objects.requireNonNull(jobs, "jobs")),
                System::nanoTime);
    }

    ChunkStreamer(
            TerrainSource source,
            StreamingConfig config,
            ChunkStore store,
            Workers workers,
            LongSupplier nanos) {
        super(self -> ((ChunkStreamer) self).liveCells());
        terrain = new CheckedTerrain(Objects.requireNonNull(source, "source"));
        this.config = Objects.requireNonNull(config, "config");
        Objects.requireNonNull(store, "store").bind(TerrainIdentity.of(source, store));
        pipeline = new Pipeline(terrain, config, store, workers, nanos);
        editor = new Editor(terrain, pipeline.edits, pipeline.lookup);
        stats = new LiveStats(pipeline);
    }

    /**
     * Follows the camera and the foci, takes in finished work within the budget, and starts more.
     * Call it once a frame, outside any query, always with the same world and renderer.
     *
     * @throws org.ragnavoxel.terrain.TerrainException if the source threw on a worker. That place
     *     is left as it was, and later updates go on with the rest. What the store throws comes out
     *     here too; the chunks then stay in memory, and are offered to it again.
     */
    public void update(World world, Renderer renderer, Camera camera) {
        Objects.requireNonNull(camera, "camera");
        attach(world, renderer);
        updated = true;
        pipeline.update(world, camera);
    }

    /**
     * Updates with no renderer, as a server does: the rings follow the foci, and nothing is meshed.
     */
    public void update(World world) {
        attach(world);
        if (pipeline.view != null) {
            throw new IllegalStateException(
                    "This streamer draws, so every update needs its renderer and camera");
        }
        updated = true;
        pipeline.update(world, null);
    }

    /** Updates with no renderer, and waits, until the world is {@link #settled()}. */
    public void awaitSettled(World world) {
        for (update(world); !settled(); update(world)) {
            awaitWork();
        }
    }

    /** Keeps the rings around one more point, in world metres, until the focus is closed. */
    public Focus addFocus(Vector3dc position) {
        requireOpen();
        updated = false;
        return pipeline.addFocus(position);
    }

    /**
     * Returns whether all that the last update wanted is in memory, meshed and uploaded. It is
     * false until an update has seen every focus.
     */
    public boolean settled() {
        return settled(Double.POSITIVE_INFINITY);
    }

    /** Returns whether that holds for everything within a distance of the camera and the foci. */
    public boolean settled(double radiusMetres) {
        requireRadius(radiusMetres);
        return updated
                && pipeline.changed.isPublished()
                && pipeline.entities.isFlushed()
                && !pipeline.rings.isBehind()
                && pipeline.queue.isIdleWithin(radiusMetres);
    }

    /** Lists what keeps the world within a distance from being settled. */
    public List<Holdout> unsettled(double radiusMetres) {
        requireRadius(radiusMetres);
        return pipeline.queue.tasksWithin(radiusMetres).stream().map(Holdout::of).toList();
    }

    /**
     * Waits until the next update has a result to take in; returns at once if no job is running.
     *
     * @throws IllegalStateException if the thread is interrupted, whose flag stays set
     */
    public void awaitWork() {
        requireOpen();
        pipeline.queue.awaitResult();
    }

    /** Brings each chunk's {@link ChunkRender} up to date with the renderer's origin at once. */
    public void applyOrigin(World world, Renderer renderer) {
        attach(world, renderer);
        pipeline.entities.setOrigin(world, renderer.origin());
    }

    @Override
    public Palette palette() {
        return terrain.palette();
    }

    /** Other threads may call this while the streamer's own waits for them. */
    @Override
    public @Nullable VoxelVolume chunkAt(int chunkX, int chunkY, int chunkZ) {
        requireNotClosed();
        return pipeline.lookup.anyDetail(new ChunkCoord(chunkX, chunkY, chunkZ));
    }

    @Override
    public ChunkBounds chunkBounds() {
        return pipeline.bounds();
    }

    /**
     * Returns a voxel's id as far as it is known, and air if it is not; {@link #sample} says which.
     */
    @Override
    public int voxelAt(int x, int y, int z) {
        return sample(x, y, z).id();
    }

    /** Reads a voxel from its resident chunk, or else from how the source classifies the chunk. */
    public VoxelSample sample(int x, int y, int z) {
        requireNotClosed();
        return pipeline.lookup.sample(x, y, z);
    }

    /** Stamps one shape; see {@link #stamp(PrimitiveSet)}. */
    public CompletableFuture<List<Chunk>> stamp(Primitive shape) {
        return stamp(PrimitiveSet.of(shape));
    }

    /**
     * Stamps shapes at any distance. A small stamp on chunks in full detail is made before this
     * returns; otherwise workers bring the chunks in and make it. Edits of a chunk apply in the
     * order made, and each appears whole in one frame.
     *
     * @return the chunks that changed, or the failure after which none did. It completes in an
     *     update; to join it, or a future derived from it, on the streamer's thread makes all
     *     pending edits there and then. One that merely waits for it, as that of {@code allOf}
     *     does, must not be joined there. Cancelling it stops nothing.
     */
    public CompletableFuture<List<Chunk>> stamp(PrimitiveSet shapes) {
        requireOpen();
        return editor.stamp(shapes);
    }

    /**
     * Sets one voxel, as {@link #fillBox} does. In a world of 1 m cubes it sets that voxel's cube.
     */
    public CompletableFuture<List<Chunk>> setVoxel(int x, int y, int z, int id) {
        requireOpen();
        return editor.fill(Box.cube(x, y, z, 1), id);
    }

    /**
     * Fills the box {@code [min, max)} of voxels at any distance, in the manner of a {@linkplain
     * #stamp(PrimitiveSet) stamp}. With a {@link TerrainSource#finestLevel} above 0 it fills each
     * cell that the box touches.
     */
    public CompletableFuture<List<Chunk>> fillBox(Vector3ic minVoxel, Vector3ic maxVoxel, int id) {
        requireOpen();
        return editor.fill(VoxelBoxes.between(minVoxel, maxVoxel), id);
    }

    /**
     * Gives each voxel of the box {@code [min, max)} the id that a function returns, on this
     * thread. If the function throws, nothing changes. For a source with a {@link
     * TerrainSource#finestLevel} above 0, the function is asked once for each cell that the box
     * touches, with its lowest voxel.
     *
     * @return the chunks that changed
     * @throws IllegalStateException unless {@link #canEdit} holds
     */
    public List<Chunk> edit(Vector3ic minVoxel, Vector3ic maxVoxel, CellMapper function) {
        requireOpen();
        return editor.map(
                VoxelBoxes.between(minVoxel, maxVoxel),
                Objects.requireNonNull(function, "function"));
    }

    /** Returns whether every chunk in a box is at hand in full detail, with no stamp pending. */
    public boolean canEdit(Vector3ic minVoxel, Vector3ic maxVoxel) {
        requireOpen();
        return editor.canMap(VoxelBoxes.between(minVoxel, maxVoxel));
    }

    /**
     * Returns a chunk as it is now, if it is at hand in full detail, for any thread to work from.
     */
    public Optional<Chunk> snapshot(ChunkCoord coord) {
        requireOpen();
        return Optional.ofNullable(pipeline.lookup.fullDetail(coord));
    }

    /**
     * Swaps in cells that were prepared from a snapshot.
     *
     * @return false, with nothing changed, if the chunk has changed or left full detail since the
     *     snapshot, or a stamp is pending on it
     */
    public boolean replace(Chunk snapshot, VoxelVolume cells) {
        requireOpen();
        return editor.replace(snapshot, cells);
    }

    /**
     * Starts a step for {@link #undo}. It takes in every change up to the next checkpoint, those of
     * physics too. Nothing is kept before the first call, and then the last 256 steps are.
     */
    public void checkpoint() {
        requireOpen();
        pipeline.edits.history.checkpoint();
    }

    /**
     * Takes back the last step that changed anything, and returns whether there was one. Like a
     * stamp it works at any distance, after the earlier edits. Debris whose voxels return vanishes.
     */
    public boolean undo() {
        requireOpen();
        return pipeline.edits.make(pipeline.edits.history.undo());
    }

    /** Takes back an undo that no edit has followed, and returns whether there was one. */
    public boolean redo() {
        requireOpen();
        return pipeline.edits.make(pipeline.edits.history.redo());
    }

    /**
     * Reads a chunk anew from the store or the source, after they have changed behind the
     * streamer's back. A chunk whose edits the store has yet to take keeps them.
     */
    public void invalidate(ChunkCoord coord) {
        requireOpen();
        pipeline.invalidate(coord);
    }

    /** Returns what saves the edits, and keeps the game's own data with them. */
    public Saver saver() {
        return pipeline.saver;
    }

    /** Returns the settings. */
    public StreamingConfig config() {
        return config;
    }

    /** Returns live figures. */
    public StreamingStats stats() {
        return stats;
    }

    /**
     * Waits for running jobs, finishes pending stamps, writes every changed chunk to the store, and
     * removes the chunks' entities and meshes. Closing twice is harmless; if the store throws, the
     * chunks are kept, and closing again offers them again.
     */
    @Override
    public void close() {
        requireOwner();
        boolean first = !closed;
        closed = true;
        try (Saving _ = pipeline::save) {
            if (pipeline.changed.listener != null) {
                pipeline.changed.listener.closing();
            }
        } finally {
            if (first) {
                pipeline.free(world);
            }
        }
    }

    /** Saves, whatever went before. */
    private interface Saving extends AutoCloseable {
        @Override
        void close();
    }

    private LiveCells liveCells() {
        requireOpen();
        return new StreamedCells(pipeline);
    }

    private void attach(World given) {
        requireOpen();
        if (world != null && !world.equals(given)) {
            throw new IllegalArgumentException(
                    "A streamer stays with the world that it was first given");
        }
        world = Objects.requireNonNull(given, "world");
    }

    private void attach(World given, Renderer renderer) {
        attach(given);
        if (pipeline.view == null) {
            pipeline.draw(renderer);
        } else if (!pipeline.view.renderer().equals(renderer)) {
            throw new IllegalArgumentException(
                    "A streamer stays with the renderer that it was first given");
        }
    }

    private void requireRadius(double metres) {
        requireOpen();
        if (!(metres >= 0)) {
            throw new IllegalArgumentException("The radius must be 0 or more, not " + metres);
        }
    }

    private void requireOpen() {
        requireOwner();
        requireNotClosed();
    }

    private void requireNotClosed() {
        if (closed) {
            throw new IllegalStateException("The streamer is closed");
        }
    }

    private void requireOwner() {
        if (!owner.equals(Thread.currentThread())) {
            throw new IllegalStateException(
                    "The streamer belongs to the thread '%s' that made it"
                            .formatted(owner.getName()));
        }
    }
}
