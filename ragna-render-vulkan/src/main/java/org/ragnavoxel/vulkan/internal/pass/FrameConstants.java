package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdUpdateBuffer;

import java.nio.ByteBuffer;
import org.joml.Vector3dc;
import org.lwjgl.BufferUtils;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.section.Actors;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/** Fills {@code Frame} in frame.glsl, field by field. */
final class FrameConstants {
    private static final int BYTES = 256;

    /** Clouds and ripples start over after this long, while a float still tells frames apart. */
    private static final double CLOCK_PERIOD_SECONDS = 32_768;

    private final GpuBuffer buffer;
    private final ByteBuffer bytes = BufferUtils.createByteBuffer(BYTES);
    private final Atmosphere atmosphere;
    private final Continuity continuity;
    private final SectionStore store;
    private final Actors actors;

    FrameConstants(
            Scope scope,
            Gpu gpu,
            Atmosphere atmosphere,
            Continuity continuity,
            SectionStore store,
            Actors actors) {
        buffer = scope.own(GpuBuffer.onDevice(gpu, BYTES, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT));
        this.atmosphere = atmosphere;
        this.continuity = continuity;
        this.store = store;
        this.actors = actors;
    }

    GpuBuffer buffer() {
        return buffer;
    }

    @SuppressWarnings("EnumOrdinal") // The shader build gives the macros the same numbers.
    void record(Commands commands, Camera camera, Targets targets, int clusterCapacity) {
        RendererConfig config = atmosphere.config();
        Quality quality = targets.quality;
        bytes.clear();
        putCameras(camera, targets);
        for (int axis = 0; axis < 3; axis++) {
            bytes.putInt(Units.voxelAt(camera.position().get(axis)));
        }
        bytes.putInt(store.table().slots());
        for (int axis = 0; axis < 3; axis++) {
            double voxels = camera.position().get(axis) * Units.VOXELS_PER_METRE;
            put(voxels - Math.floor(voxels));
        }
        put(camera.position().y());
        put(atmosphere.sun(), quality.cellPixels());
        put(atmosphere.key(), 1 / Math.max(config.fogDistanceMetres(), 1e-6));
        bytes.putInt(targets.width).putInt(targets.height);
        boolean jittered = config.isOn(Effect.ANTI_ALIASING, quality);
        put(0.5 * (targets.width - 1) - (jittered ? continuity.jitter(2) : 0));
        put(0.5 * (targets.height - 1) - (jittered ? continuity.jitter(3) : 0));
        bytes.putLong(targets.layers.address());
        bytes.putInt(actors.instanceCount()).putInt(actors.boxCount()).putInt(actors.lightCount());
        bytes.putInt(store.materials().size())
                .putInt(store.liquid())
                .putFloat(store.liquidMetres());
        put(1 / Math.max(Math.min(store.viewDistanceMetres(), config.viewDistanceMetres()), 1e-6));
        put(Math.pow(2, config.exposureStops()));
        bytes.putInt(config.debugView().ordinal()).putInt(clusterCapacity);
        bytes.putInt(store.finestLevel());
        put(store.volumes().ceiling() - camera.position().y() * Units.VOXELS_PER_METRE);
        vkCmdUpdateBuffer(commands.buffer(), buffer.handle(), 0, bytes.flip());
    }

    private void putCameras(Camera camera, Targets targets) {
        double tanHalfY = Math.tan(camera.fieldOfView() / 2);
        put(camera.right(), tanHalfY * targets.width / targets.height);
        put(camera.up(), tanHalfY);
        put(camera.forward(), 2 * tanHalfY / targets.height);
        Camera before = continuity.number == 0 ? camera : continuity.before;
        put(before.right(), 2 * Math.tan(before.fieldOfView() / 2) / targets.height);
        put(before.up(), atmosphere.seconds() % CLOCK_PERIOD_SECONDS);
        put(before.forward(), continuity.adaptation);
        for (int axis = 0; axis < 3; axis++) {
            put(
                    (camera.position().get(axis) - before.position().get(axis))
                            * Units.VOXELS_PER_METRE);
        }
        bytes.putInt(continuity.number);
    }

    private void put(Vector3dc vector, double scalar) {
        put(vector.x());
        put(vector.y());
        put(vector.z());
        put(scalar);
    }

    private void put(double scalar) {
        bytes.putFloat((float) scalar);
    }
}
