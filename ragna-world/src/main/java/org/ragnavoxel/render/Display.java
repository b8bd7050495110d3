package org.ragnavoxel.render;

/**
 * How an application's pictures reach the screen. Off screen the settings are only remembered. Only
 * the thread that runs the application may call it. Games do not implement this interface.
 */
public interface Display {
    /** Returns whether frames wait for the display. */
    boolean isVsync();

    /** Sets whether frames wait for the display, from the next on. A driver may insist they do. */
    void setVsync(boolean vsync);

    /** Returns whether the window fills a monitor. */
    boolean isFullScreen();

    /**
     * Fills the monitor that shows most of the window, at the resolution it has, or goes back to
     * the window's earlier place and size. The picture's size follows within a few frames.
     */
    void setFullScreen(boolean fullScreen);

    /**
     * Returns how many of the picture's pixels make a logical pixel: 1 on an ordinary monitor and
     * off screen, 2 on a typical HiDPI one. It changes as the window moves between monitors.
     */
    float contentScale();
}
