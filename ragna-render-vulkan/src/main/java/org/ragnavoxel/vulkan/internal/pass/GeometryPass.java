package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.VK_WHOLE_SIZE;
import static org.lwjgl.vulkan.VK10.vkCmdFillBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdUpdateBuffer;

import java.nio.ByteBuffer;
import org.lwjgl.BufferUtils;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GrowingBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Use;

/**
 * Culls sections and draws their quads into the visibility layers. It first draws what was seen in
 * the last frame, and then whatever the depth pyramid of that does not hide. Its constants are
 * {@code DRAW_NAME} in GLSL.
 */
public final class GeometryPass {
    // The lists of clusters.
    public static final int SEEN_BEFORE = 0;
    public static final int NEWLY_SEEN = 1;
    public static final int BACKS = 2;
    public static final int CLUSTER_LISTS = 3;

    /** One for each list of clusters, and as many again for the rasteriser that draws twice. */
    public static final int TILE_LISTS = 2 * CLUSTER_LISTS;

    public static final int TILE_CAPACITY = 1 << 19;

    // The rasteriser's stages.
    public static final int QUADS = 0;
    public static final int TILES = 1;

    public static final int PYRAMID_SHIFT = 3;
    public static final int PYRAMID_LEVELS = 6;

    private static final int LIST_BYTES = 16;
    private static final int CLUSTER_BYTES = 8;

    /** Half a billion quads, in a buffer that every device can bind. */
    private static final int MAX_CLUSTERS = 1 << 23;

    private final Dispatcher dispatcher;
    private final Shader raster;
    private final GpuBuffer lists;
    private final GpuBuffer tiles;
    private final GrowingBuffer clusters;
    private final GrowingBuffer seen;
    private final ByteBuffer emptyLists =
            BufferUtils.createByteBuffer((1 + CLUSTER_LISTS + TILE_LISTS) * LIST_BYTES);
    private int sources;

    GeometryPass(
            Scope scope, Gpu gpu, Submissions submissions, Dispatcher dispatcher, Shader raster) {
        this.dispatcher = dispatcher;
        this.raster = raster;
        int storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
        int counted =
                storage | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
        lists = scope.own(GpuBuffer.onDevice(gpu, emptyLists.capacity(), counted));
        tiles = scope.own(GpuBuffer.onDevice(gpu, 16L * TILE_CAPACITY, storage));
        clusters = scope.own(new GrowingBuffer(gpu, submissions, 1 << 20));
        seen = scope.own(new GrowingBuffer(gpu, submissions, Integer.BYTES));
        for (int at = LIST_BYTES; at < emptyLists.capacity(); at += LIST_BYTES) {
            emptyLists.putInt(at + 4, 1).putInt(at + 8, 1);
        }
    }

    /** Returns how many clusters each list has room for. */
    int clusterCapacity() {
        return (int) (clusters.current().size() / (2 * CLUSTER_BYTES));
    }

    /** Returns the buffer that begins with the number of quads drawn. */
    GpuBuffer counts() {
        return lists;
    }

    /** Makes room for a frame, and empties its lists. */
    void prepare(Commands commands, Descriptors descriptors, int sourceCount, long mostClusters) {
        sources = sourceCount;
        clusters.reserve(
                2L * CLUSTER_BYTES * Math.min(MAX_CLUSTERS, Long.highestOneBit(2 * mostClusters)));
        if (seen.reserve((long) Integer.BYTES * (sources + 1))) {
            vkCmdFillBuffer(commands.buffer(), seen.current().handle(), 0, VK_WHOLE_SIZE, 0);
        }
        vkCmdUpdateBuffer(commands.buffer(), lists.handle(), 0, emptyLists);
        descriptors.set(Binding.LISTS, lists);
        descriptors.set(Binding.TILES, tiles);
        descriptors.set(Binding.CLUSTERS, clusters.current());
        descriptors.set(Binding.SEEN, seen.current());
    }

    /** Draws what was seen in the last frame, or all if there is no occlusion culling. */
    void recordSeenBefore(Commands commands, Targets targets) {
        vkCmdFillBuffer(commands.buffer(), targets.layers.handle(), 0, VK_WHOLE_SIZE, 0);
        cullAndDraw(commands, SEEN_BEFORE);
    }

    /** Draws the rest. */
    void recordNewlySeen(Commands commands, Targets targets) {
        if (dispatcher.isOn(Effect.OCCLUSION_CULLING)) {
            for (int level = 0; level < PYRAMID_LEVELS; level++) {
                int edge = 1 << (PYRAMID_SHIFT + level);
                dispatcher
                        .with(level, 0, 0)
                        .pixels(
                                commands,
                                Shader.PYRAMID,
                                Math.ceilDiv(targets.width, edge),
                                Math.ceilDiv(targets.height, edge));
            }
            cullAndDraw(commands, NEWLY_SEEN);
        }
        drawLowerWords(commands, SEEN_BEFORE);
        drawLowerWords(commands, NEWLY_SEEN);
    }

    /** Draws the opaque faces that look away, in place of the translucent layer. */
    void recordBacks(Commands commands, Targets targets) {
        commands.barrier(Use.ANY, Use.COPY_TO);
        long half = targets.layers.size() / 2;
        vkCmdFillBuffer(commands.buffer(), targets.layers.handle(), half, half, 0);
        cullAndDraw(commands, BACKS);
        drawLowerWords(commands, BACKS);
    }

    private void cullAndDraw(Commands commands, int list) {
        dispatcher
                .with(0, list, 0)
                .groups(commands, Shader.CULL, Math.ceilDiv(sources, WorkGroup.SOURCES), 1);
        draw(commands, list, list);
    }

    private void drawLowerWords(Commands commands, int list) {
        if (raster == Shader.RASTER_NARROW) {
            draw(commands, list, CLUSTER_LISTS + list);
        }
    }

    private void draw(Commands commands, int list, int tileList) {
        dispatcher
                .with(QUADS, list, tileList)
                .indirect(commands, raster, lists, (1L + list) * LIST_BYTES);
        dispatcher
                .with(TILES, list, tileList)
                .indirect(commands, raster, lists, (1L + CLUSTER_LISTS + tileList) * LIST_BYTES);
    }
}
