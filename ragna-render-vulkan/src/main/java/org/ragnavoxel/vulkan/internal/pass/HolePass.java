package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdUpdateBuffer;
import static org.ragnavoxel.voxel.Units.VOXELS_PER_METRE;

import java.nio.ByteBuffer;
import org.lwjgl.BufferUtils;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Use;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/**
 * Searches a finished frame for holes. It draws the faces that look away from the camera, which in
 * closed terrain are all hidden, reusing a layer that the picture is done with.
 */
final class HolePass implements Pass {
    /** What was found in one frame. */
    record Count(int holePixels, int terrainPixels, int coarsePixels) {
        static final Count NONE = new Count(0, 0, 0);

        double coarseShare() {
            return (double) coarsePixels / Math.max(terrainPixels, 1);
        }
    }

    private static final int COUNT_BYTES = 3 * Integer.BYTES;
    private static final int BYTES = COUNT_BYTES + (2 + Units.MAX_LEVEL + 1) * Float.BYTES;

    private final Submissions submissions;
    private final SectionStore store;
    private final Atmosphere atmosphere;
    private final GeometryPass geometry;
    private final Shader shader = Shader.named("holes");
    private final GpuBuffer buffer;
    private final GpuBuffer results;
    private final ByteBuffer bytes = BufferUtils.createByteBuffer(BYTES);
    private Count newest = Count.NONE;

    HolePass(PassSetup setup, GeometryPass geometry) {
        this.geometry = geometry;
        submissions = setup.submissions();
        store = setup.store();
        atmosphere = setup.atmosphere();
        Scope scope = setup.scope();
        Gpu gpu = setup.gpu();
        int usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
        buffer = scope.own(GpuBuffer.onDevice(gpu, BYTES, usage));
        results =
                scope.own(GpuBuffer.forReadback(gpu, (long) Passes.FRAMES_IN_FLIGHT * COUNT_BYTES));
        setup.bind("HOLES", () -> buffer);
    }

    /** Returns the count of the newest frame that has finished. */
    Count newest() {
        return newest;
    }

    /** Fills {@code Holes} in holes.comp. */
    private void fill(Frame frame) {
        double height = frame.camera().position().y();
        int floor = store.table().floor(Units.voxelAt(height));
        bytes.clear().putInt(0).putInt(0).putInt(0);
        bytes.putFloat((float) (height * VOXELS_PER_METRE - floor));
        bytes.putFloat(store.viewDistanceMetres() * VOXELS_PER_METRE);
        for (int level = 0; level <= Units.MAX_LEVEL; level++) {
            bytes.putFloat(store.splitMetres(level) * VOXELS_PER_METRE);
        }
        frame.commands().barrier(Use.ANY, Use.COPY_TO);
        vkCmdUpdateBuffer(frame.commands().buffer(), buffer.handle(), 0, bytes.flip());
    }

    @Override
    public void record(Frame frame) {
        if (!atmosphere.config().holeCounting()) {
            return;
        }
        Commands commands = frame.commands();
        int slot = frame.slot();
        fill(frame);
        geometry.recordBacks(frame);
        frame.pixels(shader);
        commands.barrier(Use.COMPUTE, Use.COPY_FROM);
        buffer.copyTo(commands.buffer(), results, (long) slot * COUNT_BYTES, COUNT_BYTES);
        commands.barrier(Use.COPY_TO, Use.HOST_READ);
        submissions.whenFinished(() -> collect(slot));
    }

    private void collect(int slot) {
        ByteBuffer counts = results.bytes().position(slot * COUNT_BYTES);
        newest = new Count(counts.getInt(), counts.getInt(), counts.getInt());
    }
}
