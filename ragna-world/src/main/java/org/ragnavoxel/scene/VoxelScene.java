package org.ragnavoxel.scene;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.voxel.CellPredicate;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.HeightFunction;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.voxel.query.VoxelReader;
import org.ragnavoxel.work.internal.Workers;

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
@SuppressWarnings("exports") // The superclass has no member that a game could use.
public final class VoxelScene extends LiveCells.Holder implements VoxelReader, AutoCloseable {
    /** The most chunks along X or Z, which makes 8 km. */
    public static final int MAX_CHUNKS_ACROSS = 512;

    /** The most chunks along Y, which makes 1 km. */
    public static final int MAX_CHUNKS_HIGH = 64;

    private final Palette palette;
    private final Box bounds;
    private final ChunkBounds chunkBounds;
    private final Workers workers;
    private final SceneChunks chunks;
    private final TilePainter painter;
    private final History history;
    private final SceneSaves saves;
    private final SceneStats stats;
    private @Nullable SceneDrawing drawing;
    private boolean closed;

    /** Makes a scene of air, of a size in chunks of 16 m, that uses the shared job system. */
    public VoxelScene(Palette palette, int chunksX, int chunksY, int chunksZ) {
        this(palette, new Vector3i(chunksX, chunksY, chunksZ), Workers.of(JobSystem.global()));
    }

    VoxelScene(Palette palette, Vector3ic size, Workers workers) {
        super(self -> ((VoxelScene) self).liveCells());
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
        this.palette = Objects.requireNonNull(palette, "palette");
        this.workers = workers;
        bounds = new Box(0, 0, 0, size.x(), size.y(), size.z()).scaled(1 << Units.CHUNK_LEVEL);
        chunkBounds = new ChunkBounds(0, 0, 0, size.x(), size.y(), size.z());
        chunks = new SceneChunks(palette);
        painter = new TilePainter(chunks, JobSystem.global());
        history = new History(chunks);
        stats = new LiveStats(chunks, () -> drawing);
        saves = new SceneSaves(WorldMeta.of(palette).withSizeChunks(size.x(), size.y(), size.z()));
    }

    /** Reads a saved scene, with the palette that it was saved with. The caller closes both. */
    public static VoxelScene load(ChunkStore store) {
        return load(store, SceneSaves.sceneIn(store).palette());
    }

    /** Reads a saved scene into a palette that has its materials' names, in any order. */
    public static VoxelScene load(ChunkStore store, Palette palette) {
        Vector3ic size = SceneSaves.sceneIn(store).sizeChunks().orElseThrow();
        var scene = new VoxelScene(palette, size.x(), size.y(), size.z());
        scene.chunks.restore(scene.saves.read(store));
        return scene;
    }

    /**
     * Makes a store hold this scene in place of any other, in one commit, and waits for that. A
     * store of an endless world is refused. Named data stays until it is replaced. Loose debris is
     * not part of a scene.
     */
    public void save(ChunkStore store) {
        save(store, Map.of());
    }

    /** Saves, with a game's own named data in the same commit. */
    public void save(ChunkStore store, Map<String, byte[]> data) {
        requireOpen();
        saves.write(chunks.index(), store, data);
    }

    /** Saves the scene as it is now while edits go on. Keep the store open until that is done. */
    public CompletableFuture<@Nullable Void> saveInBackground(
            ChunkStore store, Map<String, byte[]> data) {
        requireOpen();
        return saves.writeLater(chunks.index(), Objects.requireNonNull(store, "store"), data);
    }

    /** Returns the id of one of the palette's materials. */
    public int voxelOf(Material material) {
        return palette.idOf(material);
    }

    /** Returns the size in voxels. */
    public Vector3ic sizeVoxels() {
        return new Vector3i(bounds.maxX(), bounds.maxY(), bounds.maxZ());
    }

    /** Sets one voxel. */
    public void setVoxel(int x, int y, int z, int id) {
        requireId(id);
        if (bounds.contains(x, y, z)) {
            chunks.write(ChunkCoord.ofVoxel(x, y, z), Box.cube(x, y, z, 1)).set(x, y, z, id);
        }
    }

    /** Fills a box. */
    public void fillBox(Vector3ic minVoxel, Vector3ic maxVoxel, int id) {
        requireId(id);
        Box box = clip(minVoxel, maxVoxel);
        paint(
                box,
                out ->
                        out.fillBox(
                                box.minX(),
                                box.minY(),
                                box.minZ(),
                                box.maxX(),
                                box.maxY(),
                                box.maxZ(),
                                id));
    }

    /** Fills the voxels whose centres lie within a radius of a voxel's centre. */
    public void fillSphere(Vector3ic centreVoxel, double radiusVoxels, int id) {
        requireId(id);
        if (!(radiusVoxels >= 0 && radiusVoxels <= Integer.MAX_VALUE)) {
            throw new IllegalArgumentException(
                    "A radius is from 0 to 2^31 voxels, not " + radiusVoxels);
        }
        double x = centreVoxel.x() + 0.5;
        double y = centreVoxel.y() + 0.5;
        double z = centreVoxel.z() + 0.5;
        var box =
                new Box(
                        (int) (x - radiusVoxels),
                        (int) (y - radiusVoxels),
                        (int) (z - radiusVoxels),
                        (int) (x + radiusVoxels + 1),
                        (int) (y + radiusVoxels + 1),
                        (int) (z + radiusVoxels + 1));
        paint(box.intersect(bounds), out -> out.fillSphere(x, y, z, radiusVoxels, id));
    }

    /** Fills the voxels of a box that pass a test, which is asked about every one of them. */
    public void fillWhere(Vector3ic minVoxel, Vector3ic maxVoxel, int id, CellPredicate test) {
        requireId(id);
        Objects.requireNonNull(test, "test");
        Box box = clip(minVoxel, maxVoxel);
        paint(
                box,
                out ->
                        out.fillWhere(
                                box.minX(),
                                box.minY(),
                                box.minZ(),
                                box.maxX(),
                                box.maxY(),
                                box.maxZ(),
                                id,
                                test));
    }

    /** Fills each column of a box from the box's floor up to a height. */
    public void fillColumns(Vector3ic minVoxel, Vector3ic maxVoxel, int id, ColumnHeight height) {
        requireId(id);
        fillColumns(minVoxel, maxVoxel, Layers.of(id), height);
    }

    /** Fills each column of a box from the box's floor up to a height, with layers from the top. */
    public void fillColumns(
            Vector3ic minVoxel, Vector3ic maxVoxel, Layers layers, ColumnHeight height) {
        requireOpen();
        Box box = clip(minVoxel, maxVoxel);
        paint(box, new ColumnBrush(box, layers, Objects.requireNonNull(height, "height")));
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

    /** Stamps a primitive, which is placed in world metres. */
    public void stamp(Primitive primitive) {
        stamp(PrimitiveSet.of(primitive));
    }

    /** Stamps primitives, which are placed in world metres. */
    public void stamp(PrimitiveSet primitives) {
        requireOpen();
        List<Box> touched =
                primitives.chunks().stream()
                        .map(coord -> Change.ofChunk(coord, 0).voxels().intersect(bounds))
                        .toList();
        painter.paint(touched, primitives::rasterise);
    }

    /** Copies a box of up to 255 m a side, in which whatever lies outside the scene is air. */
    public VoxelClip copy(Vector3ic minVoxel, Vector3ic maxVoxel) {
        requireOpen();
        return VoxelClip.copy(chunks, VoxelBoxes.between(minVoxel, maxVoxel));
    }

    /** Pastes a clip, air included, with its lowest corner at a voxel. */
    public void paste(VoxelClip clip, Vector3ic at) {
        requireOpen();
        paint(clip.placedAt(at).intersect(bounds), out -> clip.paste(out, at));
    }

    /**
     * Marks a state that {@link #undo} can return to: call it before each action of the player's.
     * The last 256 are kept, and share all that they have in common.
     */
    public void checkpoint() {
        requireOpen();
        history.checkpoint();
    }

    /** Returns to the last checkpoint that differs from now, and returns whether there was one. */
    public boolean undo() {
        requireOpen();
        return history.undo();
    }

    /** Takes back an undo, and returns whether there was one with no edit after it. */
    public boolean redo() {
        requireOpen();
        return history.redo();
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
        requireOpen();
        if (drawing != null) {
            throw new IllegalStateException("The scene is already attached to a renderer");
        }
        drawing =
                new SceneDrawing(
                        palette,
                        chunks,
                        workers,
                        renderer,
                        Objects.requireNonNull(camera, "camera"));
    }

    /** Waits until every edit is meshed and uploaded at the levels that the camera needs. */
    public void syncAll() {
        drawing().syncAll();
        drawing().reportImmersion(this);
    }

    /**
     * Follows the camera and the edits, and uploads what workers have meshed, for up to 2 ms. Call
     * it once a frame. All that was edited between two calls appears in one frame.
     *
     * @return how many chunks still wait for a mesh; one mesh of many chunks counts once
     */
    public int sync() {
        SceneDrawing attached = drawing();
        attached.reportImmersion(this);
        return attached.sync() ? 0 : attached.waitingChunks(bounds);
    }

    /** Returns live figures. */
    public SceneStats stats() {
        return stats;
    }

    @Override
    public Palette palette() {
        return palette;
    }

    @Override
    public @Nullable VoxelVolume chunkAt(int chunkX, int chunkY, int chunkZ) {
        requireNotClosed();
        return chunks.voxels(new ChunkCoord(chunkX, chunkY, chunkZ));
    }

    @Override
    public int voxelAt(int x, int y, int z) {
        requireNotClosed();
        return bounds.contains(x, y, z) ? chunks.voxelAt(x, y, z) : Palette.AIR;
    }

    @Override
    public ChunkBounds chunkBounds() {
        return chunkBounds;
    }

    /**
     * Waits for its saves, and takes the scene out of the picture. Closing twice, or after the
     * renderer, is harmless.
     */
    @Override
    public void close() {
        if (!closed) {
            requireOpen();
            try {
                if (chunks.listener != null) {
                    chunks.listener.closing();
                }
            } finally {
                closed = true;
                saves.awaitAll();
                history.clear();
                if (drawing != null) {
                    drawing.close();
                }
            }
        }
    }

    private LiveCells liveCells() {
        requireOpen();
        return new SceneCells(chunks, chunkBounds, () -> drawing);
    }

    private void paint(Box box, Consumer<VolumeBuilder> brush) {
        painter.paint(List.of(box), brush);
    }

    private Box clip(Vector3ic minVoxel, Vector3ic maxVoxel) {
        return VoxelBoxes.between(minVoxel, maxVoxel).intersect(bounds);
    }

    private SceneDrawing drawing() {
        requireOpen();
        if (drawing == null) {
            throw new IllegalStateException("The scene has no renderer: call attach first");
        }
        return drawing;
    }

    private void requireId(int id) {
        requireOpen();
        if (id != Palette.AIR) {
            palette.material(id);
        }
    }

    private void requireOpen() {
        requireNotClosed();
        if (drawing != null && !drawing.thread.equals(Thread.currentThread())) {
            throw new IllegalStateException(
                    "The scene belongs to the thread '%s' that draws it"
                            .formatted(drawing.thread.getName()));
        }
    }

    private void requireNotClosed() {
        if (closed) {
            throw new IllegalStateException("The scene is closed");
        }
    }
}
