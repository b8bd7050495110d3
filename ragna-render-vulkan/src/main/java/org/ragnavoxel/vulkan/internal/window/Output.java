package org.ragnavoxel.vulkan.internal.window;

import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.GpuImage;

/** Where finished pictures go. */
public interface Output {
    /** Returns the width that the next frame should have; 0 if there is nothing to draw to. */
    int width();

    /** Returns the height that the next frame should have; 0 if there is nothing to draw to. */
    int height();

    /** Waits for a place for the next picture, which may change the size. False skips the frame. */
    boolean acquire(int slot);

    /** Submits the frame being recorded, which ends in {@code picture}, and returns its number. */
    long submit(Commands commands, GpuImage picture, int slot);

    /** Shows the frame just submitted. This may wait for the display. */
    void present();
}
