package org.ragnavoxel.scene;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.saving.internal.Attempts;
import org.ragnavoxel.voxel.HeightFunction;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveSlot;
import org.ragnavoxel.voxel.chunks.SaveSlots;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.voxel.query.VoxelFilter;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.work.PendingWork;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;
import org.ragnavoxel.work.internal.Workers;
import org.ragnavoxel.world.EditAuthority;
import org.ragnavoxel.world.VoxelReplica;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.internal.EditGuard;
import org.ragnavoxel.world.internal.LoadedChunks;
import org.ragnavoxel.world.internal.MemoryAccount;
import org.ragnavoxel.world.internal.WorldCore;
import org.ragnavoxel.world.internal.hooks.WorldView;

/**
 * A bounded world that fits in memory and keeps itself drawn: a level, a diorama, an editor's
 * preview. Its lowest corner is voxel (0, 0, 0), at zero in world metres.
 *
 * <p>Edits are in voxels, with boxes {@code [min, max)}. Air carves, and what lies outside the
 * scene is clipped. Large edits run on the job system and return when done, so a function given to
 * one is called from several threads; if it throws, nothing changes.
 *
 * <p>One thread at a time edits a scene, so a level may be built on a worker. Once it is drawn,
 * that must be the renderer's thread. While nothing edits or syncs it, any thread may query it.
 * {@code Application.show} draws a scene and closes it; otherwise whoever makes one closes it.
 */
public final class VoxelScene extends AbstractVoxelWorld implements VoxelWorld {
    /** The most chunks along X or Z, which makes 8 km. */
    public static final int MAX_CHUNKS_ACROSS = 512;

    /** The most chunks along Y, which makes 1 km. */
    public static final int MAX_CHUNKS_HIGH = 64;

    private static final int MAX_JOBS = 4096;

    /** The share of the heap that the undo history takes its own share of. */
    private static final double BUDGET_SHARE = 0.45;

    /** Edits are refused once they would leave less of the heap than this share and these bytes. */
    private static final double SPARE_SHARE = 0.1;

    private static final long SPARE_BYTES = 48 << 20;

    private final Box bounds;
    private final ChunkBounds chunkBounds;
    private final WorkQueue queue;
    private final WorldCore core;
    private final SceneSaver saver;
    private final SceneStats stats;
    private @Nullable ScenePicture picture;

    /** Makes a scene of air, of a size in chunks of 16 m, that uses the shared job system. */
    public VoxelScene(Palette palette, int chunksX, int chunksY, int chunksZ) {
        this(palette, new Vector3i(chunksX, chunksY, chunksZ), Workers.of(JobSystem.global()));
    }

    VoxelScene(Palette palette, Vector3ic size, Workers workers) {
        this(palette, size, workers, System::nanoTime);
    }

    VoxelScene(Palette palette, Vector3ic size, Workers workers, LongSupplier nanoTime) {
        if (Math.min(size.x(), Math.min(size.y(), size.z())) < 1
                || Math.max(size.x(), size.z()) > MAX_CHUNKS_ACROSS
                || size.y() > MAX_CHUNKS_HIGH) {
            throw new IllegalArgumentException(
                    "A scene is 1 to %d chunks across and 1 to %d high, not %d x %d x %d"
                            .formatted(
                                    MAX_CHUNKS_ACROSS,
                                    MAX_CHUNKS_HIGH,
                                    size.x(),
                                    size.y(),
                                    size.z()));
        }
        var air = new CheckedTerrain(new Air(Objects.requireNonNull(palette, "palette")));
        var chunkBounds = new ChunkBounds(0, 0, 0, size.x(), size.y(), size.z());
        var queue = new WorkQueue(workers, MAX_JOBS);
        long heap = Runtime.getRuntime().maxMemory();
        var memory =
                new MemoryAccount(
                        (long) (BUDGET_SHARE * heap),
                        (long) ((1 - SPARE_SHARE) * heap) - SPARE_BYTES);
        queue.limitResults(memory.budget() / 16);
        var core =
                new WorldCore(
                        new WorldCore.Ground(air, null, LoadedChunks.NONE, chunkBounds),
                        new EditGuard("scene"),
                        memory,
                        queue,
                        new Viewpoints(1));
        super(core);
        this.core = core;
        this.queue = queue;
        this.chunkBounds = chunkBounds;
        bounds = new Box(0, 0, 0, size.x(), size.y(), size.z()).scaled(1 << Units.CHUNK_LEVEL);
        stats = new LiveStats(core, () -> picture == null ? null : picture.view);
        saver =
                new SceneSaver(
                        core,
                        WorldMeta.of(palette).withSizeChunks(size.x(), size.y(), size.z()),
                        nanoTime);
    }

    /** Reads a saved scene, with the palette that it was saved with. The caller closes both. */
    public static VoxelScene load(ChunkStore store) {
        return load(store, SceneStorage.sceneIn(store).palette());
    }

    /**
     * {@linkplain #load(ChunkStore) Reads} the scene of a store, or has one built if no world has
     * been saved there yet. It writes nothing.
     */
    public static VoxelScene loadOrCreate(ChunkStore store, Supplier<VoxelScene> create) {
        Objects.requireNonNull(create, "create");
        return store.readMeta().isPresent() ? load(store) : create.get();
    }

    /** Reads a saved scene into a palette that has its materials' names, in any order. */
    public static VoxelScene load(ChunkStore store, Palette palette) {
        Vector3ic size = SceneStorage.sceneIn(store).sizeChunks().orElseThrow();
        var scene = new VoxelScene(palette, size.x(), size.y(), size.z());
        scene.saver.load(store);
        return scene;
    }

    /**
     * Makes a store hold this scene in place of any other, in one commit, and waits for that. A
     * store of an endless world is refused. Named data stays until it is replaced. The {@linkplain
     * #keepEntitiesOf entities} that are saved go with it, loose pieces too.
     *
     * @throws IllegalStateException if it is a {@linkplain #replicate replica}
     */
    public void save(ChunkStore store) {
        save(store, Map.of());
    }

    /** Saves, with a game's own named data in the same commit. */
    public void save(ChunkStore store, Map<String, byte[]> data) {
        saver.save(store, data);
    }

    /** Saves the scene as it is now while edits go on. Keep the store open until that is done. */
    public CompletableFuture<@Nullable Void> saveInBackground(
            ChunkStore store, Map<String, byte[]> data) {
        return saver.<@Nullable Void>saveLater(store, data, () -> null);
    }

    @Override
    public CompletableFuture<SaveSlot> saveSlot(
            ChunkStore store, String name, Supplier<byte[]> thumbnail) {
        SaveSlots slots = store.slots();
        Objects.requireNonNull(thumbnail, "thumbnail");
        return saver.saveLater(store, Map.of(), () -> slots.save(name, thumbnail.get()));
    }

    @Override
    public void autosaveTo(ChunkStore store) {
        saver.autosaveTo(store);
    }

    /**
     * Starts an {@linkplain #autosaveTo autosave} now. Unlike a save, it does not wait for damage
     * that is still being worked out, and keeps that to be finished after loading.
     *
     * @return a future that completes, on another thread, once that is durable
     * @throws IllegalStateException if the scene autosaves to no store
     */
    public CompletableFuture<@Nullable Void> autosave() {
        core.guard.requireOpen();
        return saver.autosaveNow();
    }

    /**
     * Has a listener told, in an update, whenever an {@linkplain #autosaveTo autosave} fails.
     * Without one the update throws. The next autosave tries again either way.
     */
    public Subscription onSaveFailure(Consumer<? super RuntimeException> listener) {
        core.guard.requireOpen();
        return saver.failureListeners.add(listener);
    }

    @Override
    public boolean savesOnClose() {
        return saver.autosaves();
    }

    @Override
    public void flushSaves() {
        flushEdits();
        saver.flush();
    }

    @Override
    public boolean keepEntitiesOf(World world) {
        core.guard.requireOpen();
        return saver.entities.attach(world);
    }

    /** Returns the size in voxels. */
    public Vector3ic sizeVoxels() {
        return bounds.max();
    }

    @Override
    public VoxelReplica replicate(EditAuthority authority) {
        if (saver.autosaves()) {
            flushSaves();
        }
        return core.replicate(authority, _ -> {});
    }

    /** Lays ground over the whole scene, up to a height. The function takes and gives metres. */
    public void fillHeights(HeightFunction height, Layers layers) {
        Objects.requireNonNull(height, "height");
        double voxel = Units.cellMetres(0);
        fillColumns(
                new Vector3i(),
                sizeVoxels(),
                layers,
                (x, z) -> {
                    double metres = height.heightAt((x + 0.5) * voxel, (z + 0.5) * voxel);
                    return Units.voxelAt(metres + voxel / 2);
                });
    }

    /** Returns {@code base} with its haze and its view widened, if need be, to span the scene. */
    public RendererConfig rendererConfig(RendererConfig base) {
        double across = sizeVoxels().length() / Units.VOXELS_PER_METRE;
        return base.withViewDistanceMetres(Math.max(base.viewDistanceMetres(), 2 * across))
                .withFogDistanceMetres(Math.max(base.fogDistanceMetres(), 4 * across));
    }

    /**
     * Has a renderer draw the scene, with detail that follows a camera. It can be done once, and
     * the caller then syncs it and attaches any physics. {@code Application.show} does all that.
     */
    public void attach(Renderer renderer, Camera camera) {
        try (var _ = core.guard.enterToEdit()) {
            if (picture != null) {
                throw new IllegalStateException("The scene is already attached to a renderer");
            }
            picture = new ScenePicture(core, queue, renderer, camera);
            core.guard.confine();
        }
    }

    /** Waits until every edit is meshed and uploaded at the levels that the camera needs. */
    public void syncAll() {
        new PendingWork()
                .add(
                        "Scene",
                        BackgroundWork.of(
                                this::draw, () -> requirePicture().isSynced(), this::awaitWork))
                .awaitSettled();
    }

    /**
     * Follows the camera and the edits, and uploads what workers have meshed, for up to 2 ms. Call
     * it once a frame. All that was edited between two calls appears in one frame.
     *
     * @return how many chunks still wait for a mesh; one mesh of many chunks counts once
     */
    public int sync() {
        draw();
        return requirePicture().waitingChunks(bounds);
    }

    /**
     * Publishes, and {@linkplain #sync syncs} if it is drawn. The first update after {@link #load}
     * creates the saved entities.
     */
    @Override
    public void update(World world) {
        try (var _ = core.guard.enterToEdit()) {
            boolean keepsEntities = keepEntitiesOf(world);
            if (picture != null) {
                draw();
                return;
            }
            if (keepsEntities) {
                saver.entities.update();
            }
            core.publish();
            saver.update();
        }
    }

    @Override
    public boolean settled() {
        core.guard.requireOpen();
        return core.isPublished() && (picture == null || picture.isSettled());
    }

    @Override
    public double progress() {
        return settled() ? 1 : queue.progress();
    }

    @Override
    public void awaitWork() {
        core.guard.requireOpen();
        if (picture != null) {
            picture.awaitWork();
        }
    }

    @Override
    public List<Vector3dc> foci() {
        return picture == null ? List.of() : List.of(picture.view.camera().position());
    }

    /**
     * For the engine's own use.
     *
     * @hidden
     */
    @Override
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows the tag on a method.
    public Optional<WorldView> view() {
        return Optional.ofNullable(picture).map(drawn -> drawn.view);
    }

    /** Returns live figures. */
    public SceneStats stats() {
        return stats;
    }

    @Override
    public Optional<ChunkBounds> limits() {
        return Optional.of(chunkBounds);
    }

    @Override
    public ChunkBounds chunkBounds() {
        return chunkBounds;
    }

    @Override
    public @Nullable VoxelVolume chunkAt(int chunkX, int chunkY, int chunkZ, VoxelFilter filter) {
        core.guard.requireNotClosed();
        return core.lookup.chunkAt(chunkX, chunkY, chunkZ, filter);
    }

    @Override
    public int voxelAt(int x, int y, int z) {
        core.guard.requireNotClosed();
        return core.lookup.voxelAt(x, y, z);
    }

    /**
     * Tells the subscribers, makes any last autosave, waits for its saves, and takes the scene out
     * of the picture. Closing twice, or after the renderer, is harmless.
     */
    @Override
    public void close() {
        if (isClosed() || !core.beginClose()) {
            return;
        }
        var steps = new Attempts();
        steps.attempt(saver::announceEnd);
        steps.attempt(core::finishClose);
        steps.attempt(saver::close);
        steps.attempt(queue::close);
        if (picture != null) {
            steps.attempt(picture.view.sections()::clear);
        }
        steps.attempt(saver.entities::close);
        steps.throwFirst();
    }

    private void draw() {
        try (var _ = core.guard.enterToEdit()) {
            ScenePicture drawn = requirePicture();
            saver.entities.update();
            drawn.draw(this);
            saver.update();
        }
    }

    private ScenePicture requirePicture() {
        if (picture == null) {
            throw new IllegalStateException("The scene has no renderer: call attach first");
        }
        return picture;
    }
}
