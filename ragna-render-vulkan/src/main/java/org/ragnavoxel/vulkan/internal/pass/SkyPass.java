package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_SAMPLED_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_STORAGE_BIT;

import org.joml.Vector3d;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Use;

/** Keeps the table of the sky's colours, and the daylight that follows from it, up to date. */
final class SkyPass {
    private static final int DAYLIGHT_BYTES = 48;
    private static final int HEIGHT_STEP_METRES = 32;
    private static final int MAX_HEIGHT_METRES = 30_000;

    private final Dispatcher dispatcher;
    private final Atmosphere atmosphere;
    private final GpuImage table;
    private final GpuBuffer daylight;
    private final Vector3d sun = new Vector3d();
    private int height;

    SkyPass(Scope scope, Gpu gpu, Dispatcher dispatcher, Atmosphere atmosphere) {
        this.dispatcher = dispatcher;
        this.atmosphere = atmosphere;
        table =
                new GpuImage(
                        scope,
                        gpu,
                        Targets.SKY_WIDTH,
                        Targets.SKY_HEIGHT,
                        VK_FORMAT_R16G16B16A16_SFLOAT,
                        VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
        daylight =
                scope.own(
                        GpuBuffer.onDevice(
                                gpu, DAYLIGHT_BYTES, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT));
    }

    void prepare(Commands commands, Descriptors descriptors) {
        table.read(commands, Use.COMPUTE);
        descriptors.set(Binding.SKY, Binding.SKY_OUT, table);
        descriptors.set(Binding.DAYLIGHT, daylight);
    }

    void record(Commands commands, Camera camera) {
        int now =
                (int) Math.clamp(camera.position().y(), 0, MAX_HEIGHT_METRES) & -HEIGHT_STEP_METRES;
        if (now != height || !sun.equals(atmosphere.sun())) {
            height = now;
            sun.set(atmosphere.sun());
            dispatcher
                    .with(0, 0, height)
                    .pixels(commands, Shader.ATMOSPHERE, Targets.SKY_WIDTH, Targets.SKY_HEIGHT);
            dispatcher.with(1, 0, height).groups(commands, Shader.ATMOSPHERE, 1, 1);
        }
    }
}
