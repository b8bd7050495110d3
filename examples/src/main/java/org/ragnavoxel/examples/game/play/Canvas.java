package org.ragnavoxel.examples.game.play;

import org.ragnavoxel.overlay.Font;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.overlay.OverlayImage;
import org.ragnavoxel.overlay.TextStyle;

/** The overlay in the game's look, and in units that grow with the window: 900 to its height. */
record Canvas(Overlay overlay) {
    static final int INK = 0xFFF6F1E6;
    static final int FAINT = 0xC0F6F1E6;
    static final int GOLD = 0xFFFFD277;
    static final int GLASS = 0x9910151C;
    static final int OPAQUE = 0xFF000000;

    static final TextStyle PLAIN = TextStyle.of(17).withColour(INK).withShadow(0x90000000);
    static final TextStyle CENTRED = PLAIN.withAlign(TextStyle.Align.CENTRE);
    static final TextStyle HEADING = CENTRED.withFont(Font.bold());

    /** Returns a colour at a share of its opacity. */
    static int faded(int argb, double share) {
        return (int) ((argb >>> 24) * Math.clamp(share, 0, 1)) << 24 | (argb & 0xFFFFFF);
    }

    /** Runs some drawing in the canvas's units. */
    void draw(Runnable drawing) {
        overlay.save();
        overlay.scale(
                Math.clamp(Math.min(overlay.height() / 900, overlay.width() / 1100), 0.3f, 3));
        drawing.run();
        overlay.restore();
    }

    float width() {
        return overlay.width();
    }

    float height() {
        return overlay.height();
    }

    void box(float x, float y, float width, float height, float radius, int argb) {
        overlay.roundedRectangle(x, y, width, height, radius, argb);
    }

    void outline(float x, float y, float width, float height, float radius, int argb) {
        overlay.outline(x, y, width, height, radius, 2, argb);
    }

    void icon(OverlayImage image, float middleX, float middleY, float size, int tint) {
        overlay.image(image, middleX - size / 2, middleY - size / 2, size, size, tint);
    }

    /** Draws a line of text with its middle at a height. */
    void text(String text, float x, float middleY, TextStyle style) {
        overlay.text(text, x, middleY - style.lineHeight() / 2, style);
    }

    /** Draws a line of text on a plate, around a point. */
    void caption(String text, float middleX, float middleY) {
        float width = CENTRED.width(text) + 32;
        box(middleX - width / 2, middleY - 15, width, 30, 15, GLASS);
        text(text, middleX, middleY, CENTRED);
    }

    /** Draws a key and what it does, if there is a key, and returns where the next may start. */
    float hint(String key, String meaning, float x, float middleY) {
        if (key.isEmpty()) {
            return x;
        }
        TextStyle cap = HEADING.withSize(13).withShadow(0).withColour(0xFF1A2028);
        float width = Math.max(cap.width(key) + 12, 22);
        box(x, middleY - 11, width, 22, 5, 0xE0F6F1E6);
        text(key, x + width / 2, middleY, cap);
        text(meaning, x + width + 7, middleY, PLAIN.withSize(15));
        return x + width + 7 + PLAIN.withSize(15).width(meaning) + 16;
    }
}
