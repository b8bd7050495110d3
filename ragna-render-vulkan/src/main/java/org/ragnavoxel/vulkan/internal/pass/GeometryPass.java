package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdFillBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdUpdateBuffer;

import java.nio.ByteBuffer;
import org.lwjgl.BufferUtils;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GrowingBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Use;
import org.ragnavoxel.vulkan.internal.section.Actors;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/**
 * Culls sections and draws their quads into the visibility layers. It first draws what was seen in
 * the last frame, and then whatever the depth pyramid of that does not hide. Its constants are
 * {@code DRAW_NAME} in GLSL.
 */
public final class GeometryPass implements Pass {
    // The lists of clusters.
    public static final int SEEN_BEFORE = 0;
    public static final int NEWLY_SEEN = 1;
    public static final int BACKS = 2;

    /**
     * Held objects are drawn twice: first to erase what lies at their pixels, and then as usual.
     */
    public static final int UNDER_HELD = 3;

    public static final int HELD = 4;
    public static final int CLUSTER_LISTS = 5;

    /** One for each list of clusters, and as many again for the rasteriser that draws twice. */
    public static final int TILE_LISTS = 2 * CLUSTER_LISTS;

    public static final int TILE_CAPACITY = 1 << 19;

    // The rasteriser's stages.
    public static final int QUADS = 0;
    public static final int TILES = 1;

    public static final int PYRAMID_SHIFT = 3;
    public static final int PYRAMID_LEVELS = 6;

    /** A work group halves its squares until one is left. */
    public static final int PYRAMID_LEVELS_A_RUN = 4;

    private static final int LAYERS = 2;
    private static final int LIST_BYTES = 16;
    private static final int CLUSTER_BYTES = 8;

    /** Half a billion quads, in a buffer that every device can bind. */
    private static final int MAX_CLUSTERS = 1 << 23;

    private final SectionStore store;
    private final Actors actors;
    private final boolean wideAtomics;
    private final Shader cull;
    private final Shader raster;
    private final Shader erase;
    private final Shader pyramid;
    private final GpuBuffer lists;
    private final GrowingBuffer clusters;
    private final GrowingBuffer seen;
    private final ByteBuffer emptyLists =
            BufferUtils.createByteBuffer((1 + CLUSTER_LISTS + TILE_LISTS) * LIST_BYTES);
    private int sources;

    /** With {@code wideAtomics} false it does without 64-bit atomics. */
    GeometryPass(PassSetup setup, boolean wideAtomics) {
        this.wideAtomics = wideAtomics;
        store = setup.store();
        actors = setup.actors();
        cull = setup.shader("cull");
        raster = setup.shader(wideAtomics ? "raster" : "raster_narrow");
        erase = setup.occasionalShader("erase");
        pyramid = setup.shader("pyramid");
        Scope scope = setup.scope();
        Gpu gpu = setup.gpu();
        int storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
        int counted =
                storage | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
        lists = scope.own(GpuBuffer.onDevice(gpu, emptyLists.capacity(), counted));
        GpuBuffer tiles = scope.own(GpuBuffer.onDevice(gpu, 16L * TILE_CAPACITY, storage));
        clusters = scope.own(new GrowingBuffer(gpu, setup.submissions(), 1 << 20));
        seen = scope.own(new GrowingBuffer(gpu, setup.submissions(), Integer.BYTES));
        for (int at = LIST_BYTES; at < emptyLists.capacity(); at += LIST_BYTES) {
            emptyLists.putInt(at + 4, 1).putInt(at + 8, 1);
        }
        setup.bind("LISTS", () -> lists);
        setup.bind("TILES", () -> tiles);
        setup.bind("CLUSTERS", clusters::current);
        setup.bind("SEEN", seen::current);
        setup.buffer(
                "LAYERS",
                (size, quality) ->
                        LAYERS * layerBytes(size) + (hasGuide(quality) ? guideBytes(size) : 0));
        setup.buffer("PYRAMID", (size, _) -> pyramidBytes(size));
    }

    /** Returns the buffer that begins with the number of quads drawn. */
    GpuBuffer counts() {
        return lists;
    }

    /** Makes room for a frame, and empties its lists. */
    @Override
    public void prepare(Frame frame) {
        sources = store.table().slots() + actors.instanceCount();
        long mostClusters = store.table().shownClusters() + actors.clusters();
        clusters.reserve(
                2L * CLUSTER_BYTES * Math.min(MAX_CLUSTERS, Long.highestOneBit(2 * mostClusters)));
        if (seen.reserve((long) Integer.BYTES * (sources + 1))) {
            seen.current().clear(frame.commands());
        }
        for (int list = 0; list < CLUSTER_LISTS; list++) {
            int rows = isGuided(frame) && list != BACKS ? 2 : 1;
            emptyLists.putInt((1 + list) * LIST_BYTES + Integer.BYTES, rows);
        }
        vkCmdUpdateBuffer(frame.commands().buffer(), lists.handle(), 0, emptyLists);
        frame.constants()
                .put("firstHeld", actors.firstHeld())
                .put("guideStart", isGuided(frame) ? LAYERS * frame.width() * frame.height() : 0)
                .put("layers", frame.buffer("LAYERS"))
                .put("clusterCapacity", (int) (clusters.current().size() / (2 * CLUSTER_BYTES)));
    }

    /** Draws what was seen in the last frame, or all if there is no occlusion culling. */
    @Override
    public void record(Frame frame) {
        Resolution size = frame.resolution();
        clear(frame, 0, LAYERS * layerBytes(size) + (isGuided(frame) ? guideBytes(size) : 0));
        cullAndDraw(frame, SEEN_BEFORE);
    }

    /** Draws the rest. */
    void recordNewlySeen(Frame frame) {
        if (frame.isOn(Effect.OCCLUSION_CULLING)) {
            for (int level = 0; level < PYRAMID_LEVELS; level += PYRAMID_LEVELS_A_RUN) {
                int edge = 1 << (PYRAMID_SHIFT + level);
                frame.with(level, 0, 0)
                        .pixels(
                                pyramid,
                                Math.ceilDiv(frame.width(), edge),
                                Math.ceilDiv(frame.height(), edge));
            }
            cullAndDraw(frame, NEWLY_SEEN);
        }
        drawLowerWords(frame, SEEN_BEFORE);
        drawLowerWords(frame, NEWLY_SEEN);
        if (actors.firstHeld() < actors.instanceCount()) {
            cullAndDraw(frame, UNDER_HELD);
            cullAndDraw(frame, HELD);
            drawLowerWords(frame, HELD);
        }
    }

    /** Draws the opaque faces that look away, in place of the translucent layer. */
    void recordBacks(Frame frame) {
        clear(frame, layerBytes(frame.resolution()), layerBytes(frame.resolution()));
        cullAndDraw(frame, BACKS);
        drawLowerWords(frame, BACKS);
    }

    private static void clear(Frame frame, long offset, long bytes) {
        long layers = frame.buffer("LAYERS").handle();
        frame.commands().barrier(Use.ANY, Use.COPY_TO);
        vkCmdFillBuffer(frame.commands().buffer(), layers, offset, bytes, 0);
    }

    private void cullAndDraw(Frame frame, int list) {
        frame.with(0, list, 0).groups(cull, Math.ceilDiv(sources, WorkGroup.SOURCES), 1);
        draw(frame, list, list);
    }

    private void drawLowerWords(Frame frame, int list) {
        if (!wideAtomics) {
            draw(frame, list, CLUSTER_LISTS + list);
        }
    }

    private void draw(Frame frame, int list, int tileList) {
        Shader shader = list == UNDER_HELD ? erase : raster;
        frame.with(QUADS, list, tileList).indirect(shader, lists, (1L + list) * LIST_BYTES);
        frame.with(TILES, list, tileList)
                .indirect(shader, lists, (1L + CLUSTER_LISTS + tileList) * LIST_BYTES);
    }

    /**
     * Returns whether the opaque faces are drawn once more at the picture's size, as a guide from
     * which upscaling takes outlines, motion and surface colour.
     */
    static boolean isGuided(Frame frame) {
        return hasGuide(frame.quality())
                && frame.isOn(Effect.ANTI_ALIASING)
                && frame.resolution().scale() < 1;
    }

    static boolean hasGuide(Quality quality) {
        return quality != Quality.LOW;
    }

    private static long guideBytes(Resolution size) {
        return (long) Long.BYTES * size.pictureWidth() * size.pictureHeight();
    }

    private static long layerBytes(Resolution size) {
        return Long.BYTES * size.pixels();
    }

    private static long pyramidBytes(Resolution size) {
        int square = 1 << PYRAMID_SHIFT;
        long squares =
                (long) Math.ceilDiv(size.width(), square) * Math.ceilDiv(size.height(), square);
        return squares * PYRAMID_LEVELS * Float.BYTES;
    }
}
