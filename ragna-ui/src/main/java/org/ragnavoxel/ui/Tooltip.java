package org.ragnavoxel.ui;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.overlay.TextLayout;

/** Shows the tooltip of the widget that the pointer or the focus has rested on. */
final class Tooltip {
    private static final double DELAY_SECONDS = 0.5;
    private static final float MAX_WIDTH = 280;
    private static final float GAP = 6;

    private final Caption caption = new Caption("", true);
    private @Nullable Element subject;
    private double rested;

    void update(@Nullable Element pointed, double seconds) {
        Element widget = pointed;
        while (widget != null && widget.tooltip.isEmpty()) {
            widget = widget.parent;
        }
        rested = Objects.equals(widget, subject) ? rested + seconds : 0;
        subject = widget;
    }

    void paint(Painter painter, float windowWidth, float windowHeight) {
        if (subject == null || rested < DELAY_SECONDS || !subject.isShown()) {
            return;
        }
        Theme theme = painter.theme;
        float inset = theme.size(9);
        caption.set(subject.tooltip);
        TextLayout text =
                caption.within(
                        theme.small,
                        Math.min(theme.size(MAX_WIDTH), windowWidth - 2 * (inset + GAP)));
        float width = text.width() + 2 * inset;
        float height = text.height() + 1.4f * inset;
        float x =
                Math.max(
                        GAP,
                        Math.min(
                                subject.x + (subject.width - width) / 2,
                                windowWidth - width - GAP));
        float y = subject.y + subject.height + GAP;
        if (y + height > windowHeight) {
            y = Math.max(0, subject.y - GAP - height);
        }
        painter.card(x, y, width, height, theme.cornerRadius(), theme.colour(Theme.Role.FIELD));
        painter.overlay.text(
                text,
                Caption.anchor(text, x + inset, text.width()),
                y + 0.7f * inset,
                theme.colour(Theme.Role.TEXT));
    }
}
