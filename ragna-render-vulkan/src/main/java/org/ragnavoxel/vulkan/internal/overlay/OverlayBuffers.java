package org.ragnavoxel.vulkan.internal.overlay;

import java.lang.System.Logger.Level;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.internal.OverlayList;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GrowingBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Uploads;

/** Sends the overlay's list to the GPU, as {@code Items} and {@code Texels} in overlay.comp. */
public final class OverlayBuffers {
    private static final System.Logger LOG = System.getLogger(OverlayBuffers.class.getName());
    private static final int FIRST_BYTES = 64 << 10;

    private final OverlayList list = new OverlayList();
    private final Tiles tiles = new Tiles();
    private final TexelStore texels;
    private final GrowingBuffer items;
    private final Uploads uploads;
    private boolean warned;

    /** Makes buffers that live as long as {@code scope}. */
    public OverlayBuffers(Scope scope, Gpu gpu, Submissions submissions) {
        texels = new TexelStore(scope, gpu, submissions);
        items = scope.own(new GrowingBuffer(gpu, submissions, FIRST_BYTES));
        uploads = new Uploads(scope, gpu, submissions);
    }

    public OverlayList list() {
        return list;
    }

    public GpuBuffer items() {
        return items.current();
    }

    public GpuBuffer texels() {
        return texels.buffer();
    }

    /** Returns how many tiles have anything to draw after the last {@link #record}. */
    public int touchedTiles() {
        return list.count() == 0 ? 0 : tiles.touched();
    }

    /** Records the copies of the list, which may replace both buffers. */
    public void record(Commands commands, Camera camera, int width, int height) {
        list.projectWorldLines(camera, width, height);
        if (list.count() == 0) {
            return;
        }
        boolean fitted = texels.record(commands, list);
        if (tiles.holds(list, width, height)) {
            return;
        }
        fitted &= tiles.sort(list, width, height);
        if (!fitted && !warned) {
            warned = true;
            LOG.log(
                    Level.WARNING,
                    "The overlay's images or shapes need too much memory; some are left out");
        }
        long bytes = (long) tiles.length() * Integer.BYTES;
        GpuBuffer staged = uploads.borrow(bytes);
        staged.bytes().asIntBuffer().put(tiles.words(), 0, tiles.length());
        items.reserve(bytes);
        staged.copyTo(commands.buffer(), items(), 0, bytes);
    }
}
