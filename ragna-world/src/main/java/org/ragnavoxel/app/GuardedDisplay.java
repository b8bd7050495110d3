package org.ragnavoxel.app;

import org.ragnavoxel.render.Display;
import org.ragnavoxel.work.ThreadGuard;

/** A window as a game sees it: its switches alone, and only from the right threads. */
final class GuardedDisplay implements Display {
    private static final String WHAT = "The display";

    private final Display window;
    private final ThreadGuard guard;

    GuardedDisplay(Display window, ThreadGuard guard) {
        this.window = window;
        this.guard = guard;
    }

    @Override
    public boolean isVsync() {
        guard.requireOwnerOrSystem(WHAT);
        return window.isVsync();
    }

    @Override
    public void setVsync(boolean vsync) {
        guard.requireOwner(WHAT);
        window.setVsync(vsync);
    }

    @Override
    public boolean isFullScreen() {
        guard.requireOwnerOrSystem(WHAT);
        return window.isFullScreen();
    }

    @Override
    public void setFullScreen(boolean fullScreen) {
        guard.requireOwner(WHAT);
        window.setFullScreen(fullScreen);
    }

    @Override
    public float contentScale() {
        guard.requireOwnerOrSystem(WHAT);
        return window.contentScale();
    }
}
