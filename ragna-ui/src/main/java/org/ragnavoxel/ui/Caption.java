package org.ragnavoxel.ui;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.overlay.TextLayout;
import org.ragnavoxel.overlay.TextStyle;

/** A widget's text, which is laid out again only when it, its style or its room has changed. */
final class Caption {
    /** Yoga rounds a width to pixels, and that must not cost the text its last word. */
    private static final float SLACK = 0.05f;

    private String text;
    private boolean wraps;
    private @Nullable TextLayout layout;
    private @Nullable TextStyle style;
    private float room;

    Caption(String text, boolean wraps) {
        this.text = Objects.requireNonNull(text, "text");
        this.wraps = wraps;
    }

    String text() {
        return text;
    }

    void set(CharSequence newText) {
        if (!text.contentEquals(newText)) {
            text = newText.toString();
            layout = null;
        }
    }

    void keepToOneLine() {
        wraps = false;
        layout = null;
    }

    @SuppressWarnings("ReferenceEquality") // A theme keeps its styles.
    TextLayout within(TextStyle wanted, float width) {
        if (layout == null || style != wanted || room != width) {
            style = wanted;
            room = width;
            float loose = Math.max(width, 0) + SLACK;
            layout = wraps ? wanted.wrap(text, loose) : wanted.truncate(text, loose);
            if (layout.isRightToLeft() && wanted.align() == TextStyle.Align.LEFT) {
                layout = layout.withAlign(TextStyle.Align.RIGHT);
            }
        }
        return layout;
    }

    /** Returns the X to draw a layout at, to have it aligned within a stretch. */
    static float anchor(TextLayout layout, float left, float width) {
        return switch (layout.style().align()) {
            case LEFT -> left;
            case CENTRE -> left + width / 2;
            case RIGHT -> left + width;
        };
    }
}
