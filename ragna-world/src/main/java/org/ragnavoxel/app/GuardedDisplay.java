package org.ragnavoxel.app;

import org.joml.Vector3d;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Display;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.work.ThreadGuard;

/**
 * A window as a game sees it: its switches alone, and only from the right threads. The window
 * answers no thread but its own, so systems on workers read what that thread last saw.
 */
final class GuardedDisplay implements Display {
    private static final String WHAT = "The display";

    private final RenderBackend backend;
    private final ThreadGuard guard;
    private boolean vsync;
    private boolean fullScreen;
    private float contentScale;
    private int width;
    private int height;

    GuardedDisplay(RenderBackend backend, ThreadGuard guard) {
        this.backend = backend;
        this.guard = guard;
        refresh();
    }

    /** Looks at the window again, after its events or a switch. */
    void refresh() {
        Display window = backend.window();
        vsync = window.isVsync();
        fullScreen = window.isFullScreen();
        contentScale = window.contentScale();
        width = backend.width();
        height = backend.height();
    }

    /** Returns the unit vector from a camera through a point in logical pixels. */
    Vector3d directionThrough(Camera camera, double x, double y) {
        guard.requireOwnerOrSystem(WHAT);
        return camera.directionThrough(x, y, width / contentScale, height / contentScale);
    }

    @Override
    public boolean isVsync() {
        guard.requireOwnerOrSystem(WHAT);
        return vsync;
    }

    @Override
    public void setVsync(boolean vsync) {
        guard.requireOwner(WHAT);
        backend.window().setVsync(vsync);
        refresh();
    }

    @Override
    public boolean isFullScreen() {
        guard.requireOwnerOrSystem(WHAT);
        return fullScreen;
    }

    @Override
    public void setFullScreen(boolean fullScreen) {
        guard.requireOwner(WHAT);
        backend.window().setFullScreen(fullScreen);
        refresh();
    }

    @Override
    public float contentScale() {
        guard.requireOwnerOrSystem(WHAT);
        return contentScale;
    }
}
