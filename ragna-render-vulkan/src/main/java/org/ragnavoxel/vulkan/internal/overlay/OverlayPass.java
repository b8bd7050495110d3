package org.ragnavoxel.vulkan.internal.overlay;

import static org.lwjgl.vulkan.VK10.vkCmdDispatch;

import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.internal.OverlayList;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.GrowingBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Use;

/** Draws the overlay onto a finished picture. It makes nothing until there is something to draw. */
public final class OverlayPass {
    private static final System.Logger LOG = System.getLogger(OverlayPass.class.getName());
    private static final int FIRST_BYTES = 64 << 10;
    private static final int GROUPS_A_ROW = 4096;
    private static final int GROUPS_A_TILE = 4;

    private record Parts(OverlayProgram program, TexelStore texels, GrowingBuffer frame) {}

    private final OverlayList list = new OverlayList();
    private final Tiles tiles = new Tiles();
    private final Scope scope;
    private final Gpu gpu;
    private final Submissions submissions;
    private final @Nullable GpuBuffer[] staging;
    private @Nullable Parts parts;
    private boolean warned;

    /** Makes a pass for some frames in flight, which lives as long as {@code owner}. */
    public OverlayPass(Scope owner, Gpu gpu, Submissions submissions, int slots) {
        scope = owner.own(new Scope());
        this.gpu = gpu;
        this.submissions = submissions;
        staging = new GpuBuffer[slots];
        scope.onClose(
                () -> {
                    for (GpuBuffer buffer : staging) {
                        if (buffer != null) {
                            buffer.close();
                        }
                    }
                });
    }

    public OverlayList list() {
        return list;
    }

    /** Records the list, and leaves the picture ready to be copied from. */
    public void record(
            Commands commands, int slot, Camera camera, GpuImage picture, int width, int height) {
        list.projectWorldLines(camera, width, height);
        if (list.count() == 0) {
            return;
        }
        Parts made = parts();
        boolean fitted = made.texels().record(commands, list);
        fitted &= tiles.sort(list, width, height);
        if (!fitted && !warned) {
            warned = true;
            LOG.log(
                    Level.WARNING,
                    "The overlay's images or shapes need too much memory; some are left out");
        }
        long bytes = (long) tiles.length() * Integer.BYTES;
        GpuBuffer staged = stagingOf(slot, bytes);
        staged.bytes().asIntBuffer().put(tiles.words(), 0, tiles.length());
        made.frame().reserve(bytes);
        staged.copyTo(commands.buffer(), made.frame().current(), 0, bytes);
        commands.barrier(Use.COPY_TO, Use.COMPUTE);

        picture.read(commands, Use.COMPUTE);
        made.program()
                .bind(commands, slot, picture, made.frame().current(), made.texels().buffer());
        vkCmdDispatch(
                commands.buffer(),
                Math.min(tiles.touched(), GROUPS_A_ROW),
                Math.ceilDiv(tiles.touched(), GROUPS_A_ROW),
                GROUPS_A_TILE);
        picture.read(commands, Use.COPY_FROM);
    }

    private Parts parts() {
        if (parts == null) {
            parts =
                    new Parts(
                            new OverlayProgram(scope, gpu.device(), staging.length),
                            new TexelStore(scope, gpu, submissions),
                            scope.own(new GrowingBuffer(gpu, submissions, FIRST_BYTES)));
        }
        return parts;
    }

    private GpuBuffer stagingOf(int slot, long bytes) {
        GpuBuffer old = staging[slot];
        if (old != null && old.size() >= bytes) {
            return old;
        }
        GpuBuffer larger = GpuBuffer.forUpload(gpu, Math.max(2 * bytes, FIRST_BYTES));
        staging[slot] = larger;
        if (old != null) {
            old.close();
        }
        return larger;
    }
}
