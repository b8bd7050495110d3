package org.ragnavoxel.overlay;

import static org.ragnavoxel.render.internal.OverlayList.UNCLIPPED;

import java.util.Arrays;
import org.ragnavoxel.render.internal.OverlayList;

/**
 * The overlay's clip in the picture's pixels, its scale and its fade, over those that are saved.
 */
final class DrawingState {
    private static final int LEFT = 0;
    private static final int TOP = 1;
    private static final int RIGHT = 2;
    private static final int BOTTOM = 3;
    private static final int SCALE = 4;
    private static final int OPACITY = 5;
    private static final float[] PLAIN = {0, 0, UNCLIPPED, UNCLIPPED, 1, 1};
    private static final float MAX_SCALE = 16;

    private final OverlayList list;
    private final float[] now = PLAIN.clone();
    private float[] saved = new float[8 * PLAIN.length];
    private int top;

    DrawingState(OverlayList list) {
        this.list = list;
    }

    void reset() {
        top = 0;
        System.arraycopy(PLAIN, 0, now, 0, now.length);
        applyClip();
    }

    void save() {
        if (top == saved.length) {
            saved = Arrays.copyOf(saved, 2 * top);
        }
        System.arraycopy(now, 0, saved, top, now.length);
        top += now.length;
    }

    void restore() {
        if (top == 0) {
            throw new IllegalStateException("The overlay's restore() has no save() to go back to");
        }
        top -= now.length;
        System.arraycopy(saved, top, now, 0, now.length);
        applyClip();
    }

    void clip(float x0, float y0, float x1, float y1) {
        now[LEFT] = Math.clamp(x0, left(), right());
        now[TOP] = Math.clamp(y0, top(), bottom());
        now[RIGHT] = Math.clamp(x1, left(), right());
        now[BOTTOM] = Math.clamp(y1, top(), bottom());
        applyClip();
    }

    void scale(float factor) {
        float product = now[SCALE] * factor;
        if (!(product >= 1 / MAX_SCALE && product <= MAX_SCALE)) {
            throw new IllegalArgumentException(
                    "The overlay's scale must stay between 1/16 and 16, not " + product);
        }
        now[SCALE] = product;
    }

    void fade(float opacity) {
        if (!(opacity >= 0 && opacity <= 1)) {
            throw new IllegalArgumentException("An opacity must be from 0 to 1, not " + opacity);
        }
        now[OPACITY] *= opacity;
    }

    int faded(int argb) {
        return ((int) ((argb >>> 24) * now[OPACITY] + 0.5f) << 24) | (argb & 0xFFFFFF);
    }

    float scale() {
        return now[SCALE];
    }

    float left() {
        return now[LEFT];
    }

    float top() {
        return now[TOP];
    }

    float right() {
        return now[RIGHT];
    }

    float bottom() {
        return now[BOTTOM];
    }

    private void applyClip() {
        list.setClip((int) left(), (int) top(), (int) right(), (int) bottom());
    }
}
