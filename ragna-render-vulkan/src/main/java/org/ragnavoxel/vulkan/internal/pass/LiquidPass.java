package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdUpdateBuffer;

import org.ragnavoxel.render.internal.HullMask;
import org.ragnavoxel.render.internal.LiquidMesh;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GrowingBuffer;
import org.ragnavoxel.vulkan.internal.device.Uploads;

/**
 * Draws the surfaces of moving liquids, and of those in hulls, into the translucent layers, each
 * pixel with its slope and foam. {@link TranslucentPass} then shades them as it does still liquid.
 * With none it runs nothing.
 */
public final class LiquidPass implements Pass {
    public static final int TILE_LEVEL = LiquidMesh.TILE_LEVEL;
    public static final int ROW_SLOTS = LiquidMesh.ROW_SLOTS;
    public static final int STEPS_A_VOXEL = LiquidMesh.STEPS_A_VOXEL;
    public static final int MOST_SPEED = LiquidMesh.MOST_SPEED;
    public static final int FALLING = LiquidMesh.FALLING;
    public static final int HULL_WORDS = 20 + HullMask.MOST_HOLLOWS;
    public static final int HULL_HOLLOWS = HullMask.MOST_HOLLOWS;
    public static final int HULL_FULL = HullMask.FULL;
    public static final int HULL_HEIGHT_BITS = HullMask.HEIGHT_BITS;

    /** How many parts of large triangles can wait for whole work groups. */
    public static final int PIECES = 65_535;

    private static final int HEADER_BYTES = 16;
    private static final int PIECE_BYTES = 8;

    final HullMasks hulls;

    private final Shader raster;
    private final boolean wideAtomics;
    private final Uploads uploads;
    private final GrowingBuffer words;
    private final GpuBuffer pieces;
    private LiquidMesh mesh = LiquidMesh.EMPTY;
    private boolean uploaded = true;

    LiquidPass(PassSetup setup, boolean wideAtomics) {
        this.wideAtomics = wideAtomics;
        raster = setup.occasionalShader(wideAtomics ? "liquid" : "liquid_narrow");
        uploads = new Uploads(setup.scope(), setup.gpu(), setup.submissions());
        words = setup.scope().own(new GrowingBuffer(setup.gpu(), setup.submissions(), 16));
        hulls = new HullMasks(setup, uploads);
        int usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
        pieces =
                setup.scope()
                        .own(
                                GpuBuffer.onDevice(
                                        setup.gpu(),
                                        HEADER_BYTES + (long) PIECE_BYTES * PIECES,
                                        usage));
        setup.bind("LIQUID_PIECES", () -> pieces);
    }

    void show(LiquidMesh next) {
        mesh = next;
        uploaded = next.table().length == 0;
    }

    @Override
    public void listUploads(Frame frame, CopyList copies) {
        hulls.listUploads(copies);
        if (!uploaded) {
            uploaded = true;
            long bytes = (long) Integer.BYTES * (mesh.table().length + mesh.quads().length);
            words.reserve(bytes);
            GpuBuffer upload = uploads.borrow(bytes);
            upload.bytes().asIntBuffer().put(mesh.table()).put(mesh.quads());
            copies.add(upload, 0, words.current(), 0, bytes);
        }
    }

    @Override
    public void prepare(Frame frame) {
        hulls.prepare(frame);
        frame.constants()
                .put("liquidMesh", words.current())
                .put("liquidSlots", mesh.table().length / LiquidMesh.ENTRY_WORDS);
        if (quads() + hulls.quads() > 0) {
            vkCmdUpdateBuffer(
                    frame.commands().buffer(), pieces.handle(), 0, new int[] {0, 1, 1, 0});
        }
    }

    @Override
    public void record(Frame frame) {
        draw(frame, GeometryPass.SEEN_BEFORE);
    }

    /** Without 64-bit atomics it draws once more, when every depth is known. */
    void recordLowerWords(Frame frame) {
        if (!wideAtomics) {
            draw(frame, GeometryPass.CLUSTER_LISTS);
        }
    }

    private void draw(Frame frame, int mode) {
        int all = quads() + hulls.quads();
        if (all > 0) {
            int groups = Math.ceilDiv(2 * all, WorkGroup.WIDTH * WorkGroup.HEIGHT);
            frame.with(GeometryPass.QUADS, quads(), mode).groups(raster, groups, 1);
            frame.with(GeometryPass.TILES, quads(), mode).indirect(raster, pieces, 0);
        }
    }

    private int quads() {
        return mesh.quads().length / LiquidMesh.QUAD_WORDS;
    }
}
