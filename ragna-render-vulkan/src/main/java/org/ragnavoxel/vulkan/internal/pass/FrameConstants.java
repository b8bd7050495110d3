package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdUpdateBuffer;

import java.nio.ByteBuffer;
import org.joml.Vector3fc;
import org.lwjgl.BufferUtils;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/** Fills {@code Frame} in frame.glsl, field by field. */
final class FrameConstants {
    private static final int BYTES = 160;

    private final GpuBuffer buffer;
    private final ByteBuffer bytes = BufferUtils.createByteBuffer(BYTES);
    private final Quality quality;
    private final Atmosphere atmosphere;
    private final SectionStore store;

    FrameConstants(
            Scope scope, Gpu gpu, Quality quality, Atmosphere atmosphere, SectionStore store) {
        buffer = scope.own(GpuBuffer.onDevice(gpu, BYTES, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT));
        this.quality = quality;
        this.atmosphere = atmosphere;
        this.store = store;
    }

    GpuBuffer buffer() {
        return buffer;
    }

    void record(Commands commands, Camera camera, Targets targets) {
        double tanHalfY = Math.tan(camera.fieldOfView() / 2);
        bytes.clear();
        put(camera.right(), tanHalfY * targets.width / targets.height);
        put(camera.up(), tanHalfY);
        put(camera.forward(), 2 * tanHalfY / targets.height);
        for (int axis = 0; axis < 3; axis++) {
            bytes.putInt(Units.voxelAt(camera.position().get(axis)));
        }
        bytes.putInt(store.table().slots());
        for (int axis = 0; axis < 3; axis++) {
            double voxels = camera.position().get(axis) * Units.VOXELS_PER_METRE;
            bytes.putFloat((float) (voxels - Math.floor(voxels)));
        }
        bytes.putFloat((float) camera.position().y());
        put(atmosphere.sun(), quality.cellPixels());
        put(atmosphere.sunlight, 1 / Math.max(atmosphere.config().fogDistance(), 1e-6));
        float viewDistance = Math.min(store.viewDistance(), atmosphere.config().viewDistance());
        put(atmosphere.zenith, 1 / Math.max(viewDistance, 1e-6));
        put(atmosphere.horizon, 0);
        bytes.putInt(targets.width).putInt(targets.height);
        bytes.putInt(store.materials().size()).putInt(store.table().opaqueDraws());
        vkCmdUpdateBuffer(commands.buffer(), buffer.handle(), 0, bytes.flip());
    }

    private void put(Vector3fc vector, double scalar) {
        bytes.putFloat(vector.x()).putFloat(vector.y()).putFloat(vector.z());
        bytes.putFloat((float) scalar);
    }
}
