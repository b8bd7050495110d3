package org.ragnavoxel.ui;

import java.util.Objects;
import org.ragnavoxel.overlay.Overlay;

/** A rectangle that the game paints itself, such as a map or a graph. Give it a size. */
public final class Drawing extends Leaf<Drawing> {
    /** Paints a drawing, in each frame that shows it. */
    @FunctionalInterface
    public interface Content {
        /**
         * Draws into a rectangle, to which the overlay is clipped. It must not change widgets,
         * record or replay.
         */
        void draw(Overlay overlay, float x, float y, float width, float height);
    }

    private final Content content;

    /** Makes a drawing. */
    public Drawing(Content content) {
        this.content = Objects.requireNonNull(content, "content");
    }

    @Override
    float widthWithin(float room) {
        return 0;
    }

    @Override
    float heightAt(float width) {
        return 0;
    }

    @Override
    void paint(Painter painter) {
        painter.invalidate();
        painter.clipTo(x, y, width, height);
        content.draw(painter.overlay, x, y, width, height);
        painter.unclip();
    }
}
