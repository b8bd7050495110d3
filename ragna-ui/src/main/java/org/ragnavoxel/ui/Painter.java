package org.ragnavoxel.ui;

import java.util.Arrays;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.overlay.TextLayout;
import org.ragnavoxel.ui.Theme.Role;

/** Draws the shapes that widgets share, in the theme's colours. */
final class Painter {
    private static final float RING = 2;

    final Overlay overlay;
    Theme theme = Theme.dark();

    /** The time of the UI at which what has been painted is out of date. */
    double validUntil;

    private final Pointer pointer;
    private final Focus focus;

    /** The top and the bottom of the clip, over those of the clips around it. */
    private float[] clips = {Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY};

    private int clip;

    Painter(Overlay overlay, Pointer pointer, Focus focus) {
        this.overlay = overlay;
        this.pointer = pointer;
        this.focus = focus;
    }

    static int faded(int argb, float opacity) {
        return (Math.round((argb >>> 24) * opacity) << 24) | (argb & 0xFFFFFF);
    }

    static int mix(int from, int to, float share) {
        int mixed = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            int start = (from >>> shift) & 255;
            mixed |= Math.round(start + (((to >>> shift) & 255) - start) * share) << shift;
        }
        return mixed;
    }

    void invalidate() {
        validUntil = Double.NEGATIVE_INFINITY;
    }

    void clipTo(float x, float y, float width, float height) {
        overlay.save();
        overlay.clip(x, y, Math.max(width, 0), Math.max(height, 0));
        clip += 2;
        if (clip == clips.length) {
            clips = Arrays.copyOf(clips, 2 * clip);
        }
        clips[clip] = Math.max(clips[clip - 2], y);
        clips[clip + 1] = Math.min(clips[clip - 1], y + height);
    }

    void unclip() {
        overlay.restore();
        clip -= 2;
    }

    /** Returns whether any of a widget lies within the clip. */
    boolean reaches(Element widget) {
        return widget.y <= clips[clip + 1] && widget.y + widget.height >= clips[clip];
    }

    boolean isHovered(Element widget) {
        return pointer.isOver(widget);
    }

    boolean isPressed(Element widget) {
        return pointer.isHolding(widget);
    }

    /** Returns whether a widget has the focus, and the player is using keys or a gamepad. */
    boolean showsFocus(Element widget) {
        return focus.isShownOn(widget);
    }

    float pointerY() {
        return pointer.y();
    }

    /** Returns a colour as it looks on a widget that may be hovered, focused or pressed. */
    int reacting(Element widget, Role role) {
        int colour = theme.colour(role);
        if (isPressed(widget)) {
            return mix(colour, theme.colour(Role.SURFACE), 0.3f);
        }
        return isHovered(widget) || showsFocus(widget)
                ? mix(colour, theme.colour(Role.TEXT), 0.1f)
                : colour;
    }

    void fill(Element widget, int argb) {
        overlay.roundedRectangle(
                widget.x, widget.y, widget.width, widget.height, theme.cornerRadius(), argb);
    }

    /** Draws the sunken box of a text field or a list. */
    void field(Element widget) {
        fill(widget, theme.colour(Role.FIELD));
        outline(widget, 1, reacting(widget, Role.BORDER));
    }

    void outline(Element widget, float thickness, int argb) {
        overlay.outline(
                widget.x,
                widget.y,
                widget.width,
                widget.height,
                theme.cornerRadius(),
                thickness,
                argb);
    }

    /** Draws a raised surface with a shadow. */
    void card(float x, float y, float width, float height, float radius, int argb) {
        overlay.shadow(x, y + radius / 2, width, height, radius, 6 + 1.5f * radius, 0xB0000000);
        overlay.roundedRectangle(x, y, width, height, radius, argb);
        overlay.outline(x, y, width, height, radius, 1, theme.colour(Role.BORDER));
    }

    void focusRing(Element widget) {
        focusRing(widget, widget.x, widget.y, widget.width, widget.height);
    }

    void focusRing(Element widget, float x, float y, float width, float height) {
        if (showsFocus(widget)) {
            overlay.outline(
                    x, y, width, height, theme.cornerRadius(), RING, theme.colour(Role.FOCUS));
        }
    }

    /** Draws text halfway down a widget. */
    void text(TextLayout text, float x, Element widget, Role role) {
        overlay.text(text, x, widget.y + (widget.height - text.height()) / 2, theme.colour(role));
    }

    /** Draws two strokes that meet at a point, with their ends given from there. */
    void angle(float x, float y, float dx0, float dy0, float dx1, float dy1, int argb) {
        float thickness = theme.size(2);
        overlay.line(x + dx0, y + dy0, x, y, thickness, argb);
        overlay.line(x, y, x + dx1, y + dy1, thickness, argb);
    }
}
