package org.ragnavoxel.vulkan.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.render.internal.Window;

/** Refuses calls to a window from another thread, and after its renderer has closed. */
final class GuardedWindow implements Window {
    private final Guard guard;
    private final Window window;

    GuardedWindow(Guard guard, Window window) {
        this.guard = guard;
        this.window = window;
    }

    @Override
    public void pollEvents(InputSink sink) {
        open().pollEvents(sink);
    }

    @Override
    public boolean closeRequested() {
        return open().closeRequested();
    }

    @Override
    public void setMouseCaptured(boolean captured) {
        open().setMouseCaptured(captured);
    }

    @Override
    public @Nullable String nameOf(Control control) {
        return open().nameOf(control);
    }

    @Override
    public @Nullable String clipboard() {
        return open().clipboard();
    }

    @Override
    public void setClipboard(String text) {
        open().setClipboard(text);
    }

    @Override
    public void startTextInput(double x, double y, double width, double height) {
        open().startTextInput(x, y, width, height);
    }

    @Override
    public void stopTextInput() {
        open().stopTextInput();
    }

    @Override
    public void rumble(int gamepad, double low, double high, double seconds) {
        open().rumble(gamepad, low, high, seconds);
    }

    @Override
    public boolean isVsync() {
        return open().isVsync();
    }

    @Override
    public void setVsync(boolean vsync) {
        open().setVsync(vsync);
    }

    @Override
    public boolean isFullScreen() {
        return open().isFullScreen();
    }

    @Override
    public void setFullScreen(boolean fullScreen) {
        open().setFullScreen(fullScreen);
    }

    @Override
    public float contentScale() {
        return open().contentScale();
    }

    private Window open() {
        guard.requireOpen();
        return window;
    }
}
