package org.ragnavoxel.streaming;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.scene.AbstractVoxelWorld;
import org.ragnavoxel.streaming.VoxelSample.Accuracy;
import org.ragnavoxel.terrain.TerrainIdentity;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveSlot;
import org.ragnavoxel.voxel.chunks.StoreClaim;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.voxel.query.VoxelFilter;
import org.ragnavoxel.work.internal.Workers;
import org.ragnavoxel.world.EditAuthority;
import org.ragnavoxel.world.VoxelReplica;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.internal.WorldCore;
import org.ragnavoxel.world.internal.hooks.WorldView;

/**
 * Keeps an endless, editable world generated and drawn around a camera and any other {@link Focus}.
 * Workers generate and mesh; {@link #update} takes their results in without waiting.
 *
 * <p>Each resident chunk is an entity with a {@link ChunkCoord}, a {@link ChunkVoxelsRef}, a {@link
 * ChunkMeshRef}, a {@link ChunkCollider} and a {@link ChunkRender}. Chunks that the source
 * classifies as uniform have none. Queries see each chunk at the level that it is resident at, and
 * nothing past the last ring.
 *
 * <p>It belongs to the thread that makes it. {@code Application.stream} makes a streamer that is
 * updated and closed for you; whoever calls a constructor does both.
 */
public final class ChunkStreamer extends AbstractVoxelWorld implements VoxelWorld {
    private final TerrainSource source;
    private final StreamingConfig config;
    private final StoreClaim claim;
    private final Pipeline pipeline;
    private final WorldCore core;
    private final StreamingStats stats;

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
     * was saved with another seed or generator throws, and so does one that another streamer has.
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
        var terrain = new CheckedTerrain(Objects.requireNonNull(source, "source"));
        Objects.requireNonNull(config, "config");
        StoreClaim claim = Objects.requireNonNull(store, "store").claim("a streamer");
        Pipeline pipeline;
        try {
            store.bind(TerrainIdentity.of(source, store));
            pipeline = new Pipeline(terrain, config, store, workers, nanos);
        } catch (Throwable failure) {
            claim.close();
            throw failure;
        }
        super(pipeline.core);
        this.source = source;
        this.config = config;
        this.claim = claim;
        this.pipeline = pipeline;
        core = pipeline.core;
        stats = new LiveStats(pipeline);
    }

    /**
     * Has a renderer draw the world from the next update on, with a camera as one more focus. Later
     * calls may give another camera. {@code Application.stream} does this for its own.
     */
    public void attach(Renderer renderer, Camera camera) {
        core.guard.requireOpen();
        Objects.requireNonNull(camera, "camera");
        if (pipeline.view == null) {
            pipeline.draw(renderer, camera);
        } else if (pipeline.view.renderer().equals(renderer)) {
            pipeline.view.setCamera(camera);
        } else {
            throw new IllegalArgumentException(
                    "A streamer stays with the renderer that it was first given");
        }
    }

    /**
     * {@linkplain #attach Attaches} a renderer and a camera, and {@linkplain #update(World)
     * updates}.
     */
    public void update(World world, Renderer renderer, Camera camera) {
        attach(renderer, camera);
        update(world);
    }

    /**
     * Follows the foci and any camera, takes in finished work within the budget, and starts more.
     * With no renderer attached, as on a server, nothing is meshed. Call it once a frame or a tick,
     * outside any query, always with the same world.
     *
     * @throws org.ragnavoxel.terrain.TerrainException if the source threw, on a worker or for a
     *     query. That place is tried again after a while, and later updates go on with the rest.
     *     What the store throws comes out here too; the chunks then stay in memory, and are offered
     *     to it again.
     * @throws IllegalStateException while the terrain around the foci cannot fit in the heap
     */
    @Override
    public void update(World world) {
        try (var _ = core.guard.enterToEdit()) {
            pipeline.use(world);
            pipeline.update(world);
            // The callback of an edit or a save may have closed it.
            if (!isClosed()) {
                pipeline.reportImmersion(this);
            }
        }
    }

    /**
     * Keeps the rings around one more point, in world metres, until the focus is closed.
     *
     * @throws IllegalStateException if the heap has no room for another
     */
    public Focus addFocus(Vector3dc position) {
        core.guard.requireOpen();
        return pipeline.foci.add(position);
    }

    @Override
    public List<Vector3dc> foci() {
        core.guard.requireOpen();
        return pipeline.foci.positions();
    }

    /**
     * Returns whether all that the last update wanted is in memory, meshed and uploaded. It is
     * false until an update has seen every focus.
     */
    @Override
    public boolean settled() {
        return settled(Double.POSITIVE_INFINITY);
    }

    @Override
    public double progress() {
        return settled() ? 1 : pipeline.queue.progress();
    }

    /** Returns whether that holds for everything within a distance of the camera and the foci. */
    public boolean settled(double radiusMetres) {
        requireRadius(radiusMetres);
        return pipeline.isSettled(radiusMetres);
    }

    /**
     * Returns whether everything in the camera's view is drawn at its wanted level. That comes well
     * before {@link #settled()}, and is false while no renderer is attached.
     */
    public boolean settledInView() {
        core.guard.requireOpen();
        return pipeline.isSettledInView();
    }

    /** Lists what keeps the world within a distance from being settled. */
    public List<Holdout> unsettled(double radiusMetres) {
        requireRadius(radiusMetres);
        return pipeline.queue.tasksWithin(radiusMetres).stream().map(Holdout::of).toList();
    }

    @Override
    public void awaitWork() {
        core.guard.requireOpen();
        if (pipeline.view != null) {
            pipeline.view.submitUploads();
        }
        if (!pipeline.rings.isBehind() && !pipeline.saver.entities.awaitWork()) {
            pipeline.queue.awaitResult();
        }
    }

    /** Brings each chunk's {@link ChunkRender} up to date with the renderer's origin at once. */
    public void applyOrigin(World world, Renderer renderer) {
        core.guard.requireOpen();
        pipeline.use(world);
        pipeline.entities.setOrigin(world, renderer.origin());
    }

    /**
     * For the engine's own use.
     *
     * @hidden
     */
    @Override
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows the tag on a method.
    public Optional<WorldView> view() {
        return Optional.ofNullable(pipeline.view);
    }

    @Override
    public Optional<ChunkBounds> limits() {
        return Optional.empty();
    }

    @Override
    public ChunkBounds chunkBounds() {
        return pipeline.bounds();
    }

    @Override
    public @Nullable VoxelVolume chunkAt(int chunkX, int chunkY, int chunkZ, VoxelFilter filter) {
        core.guard.requireReadable();
        return core.lookup.chunkAt(chunkX, chunkY, chunkZ, filter);
    }

    /**
     * Returns a voxel's id as far as it is known, and air if it is not; {@link #sample} says which.
     */
    @Override
    public int voxelAt(int x, int y, int z) {
        core.guard.requireReadable();
        return core.lookup.voxelAt(x, y, z);
    }

    /** Reads a voxel from its resident chunk, or else from how the source classifies the chunk. */
    public VoxelSample sample(int x, int y, int z) {
        core.guard.requireReadable();
        boolean rough = core.lookup.isRough(x, y, z);
        int id = voxelAt(x, y, z);
        OptionalInt level =
                core.lookup.levelOf(
                        x >> Units.CHUNK_LEVEL, y >> Units.CHUNK_LEVEL, z >> Units.CHUNK_LEVEL);
        if (level.isEmpty()) {
            return new VoxelSample(id, Accuracy.UNKNOWN);
        }
        return new VoxelSample(
                id, !rough && level.getAsInt() == finestLevel() ? Accuracy.EXACT : Accuracy.COARSE);
    }

    @Override
    public VoxelReplica replicate(EditAuthority authority) {
        return pipeline.replicate(authority);
    }

    /**
     * Reads a chunk anew from the store or the source, after they have changed behind the
     * streamer's back. A chunk whose edits the store has yet to take keeps them.
     */
    public void invalidate(ChunkCoord coord) {
        try (var _ = core.guard.enterToEdit()) {
            pipeline.invalidate(coord);
        }
    }

    @Override
    public void flushSaves() {
        pipeline.saver.flush();
    }

    @Override
    public boolean keepEntitiesOf(World world) {
        core.guard.requireOpen();
        return pipeline.use(world);
    }

    @Override
    public CompletableFuture<SaveSlot> saveSlot(
            ChunkStore store, String name, Supplier<byte[]> thumbnail) {
        if (!pipeline.saver.owns(store)) {
            throw new IllegalArgumentException("A streamer saves to its own store alone");
        }
        return pipeline.saver.saveSlot(name, thumbnail);
    }

    /** Returns what saves the edits, and keeps the game's own data with them. */
    public Saver saver() {
        return pipeline.saver;
    }

    /** Returns what generates its terrain. */
    public TerrainSource source() {
        return source;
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
     * Tells the subscribers, finishes pending edits, writes every changed chunk to the store, and
     * removes the chunks' entities and meshes. Closing twice is harmless; if the store throws, the
     * chunks are kept, and closing again offers them again.
     */
    @Override
    public void close() {
        try {
            pipeline.close();
        } finally {
            if (isClosed()) {
                claim.close();
            }
        }
    }

    private void requireRadius(double metres) {
        core.guard.requireOpen();
        if (!(metres >= 0)) {
            throw new IllegalArgumentException("The radius must be 0 or more, not " + metres);
        }
    }
}
