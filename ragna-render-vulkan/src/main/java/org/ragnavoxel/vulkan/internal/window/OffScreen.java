package org.ragnavoxel.vulkan.internal.window;

import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.render.internal.Window;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/** Stands in for both the window and the display when there is neither. */
public record OffScreen(Submissions submissions, int width, int height) implements Output, Window {
    @Override
    public boolean acquire(int slot) {
        return true;
    }

    @Override
    public long submit(Commands commands, GpuImage picture, int slot) {
        return submissions.submit();
    }

    @Override
    public void present() {}

    @Override
    public void pollEvents(InputSink sink) {}

    @Override
    public boolean closeRequested() {
        return false;
    }

    @Override
    public void setMouseCaptured(boolean captured) {}
}
