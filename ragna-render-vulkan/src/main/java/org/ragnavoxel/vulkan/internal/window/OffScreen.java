package org.ragnavoxel.vulkan.internal.window;

import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.Window;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/** Stands in for both the window and the display when there is neither. */
public final class OffScreen implements Output, Window {
    private final Submissions submissions;
    private final int width;
    private final int height;
    private boolean vsync;
    private boolean fullScreen;

    public OffScreen(Submissions submissions, BackendProvider.Request request) {
        this.submissions = submissions;
        width = request.width();
        height = request.height();
        vsync = request.vsync();
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    @Override
    public boolean isVsync() {
        return vsync;
    }

    @Override
    public void setVsync(boolean value) {
        vsync = value;
    }

    @Override
    public boolean isFullScreen() {
        return fullScreen;
    }

    @Override
    public void setFullScreen(boolean value) {
        fullScreen = value;
    }

    @Override
    public float contentScale() {
        return 1;
    }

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
