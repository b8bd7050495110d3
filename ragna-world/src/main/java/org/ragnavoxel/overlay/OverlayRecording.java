package org.ragnavoxel.overlay;

import org.ragnavoxel.render.internal.OverlayList;

/**
 * What was drawn into the overlay, kept to be {@linkplain Overlay#replay drawn again} for the cost
 * of a copy. It belongs to the application's thread, and needs no closing.
 */
public final class OverlayRecording {
    final OverlayList items = new OverlayList();

    private int width;
    private int height;
    private float contentScale;

    /** Makes an empty recording. */
    public OverlayRecording() {}

    void clear() {
        items.clear();
        contentScale = 0;
    }

    void madeFor(int pictureWidth, int pictureHeight, float scale) {
        width = pictureWidth;
        height = pictureHeight;
        contentScale = scale;
    }

    boolean suits(int pictureWidth, int pictureHeight, float scale) {
        return width == pictureWidth && height == pictureHeight && contentScale == scale;
    }
}
