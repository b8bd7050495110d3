package org.ragnavoxel.ui;

/**
 * A widget that shows a part of something taller, with a scroll bar.
 *
 * @param <W> the widget's own class
 */
public abstract class Scrollable<W extends Scrollable<W>> extends Widget<W> {
    private static final float BAR_WIDTH = 6;
    private static final float GUTTER = 14;
    private static final float MIN_THUMB = 28;
    private static final float LINES_A_NOTCH = 2;

    /** How far it is scrolled. A float could not tell the pixels of a long list apart. */
    double offset;

    private float grip = Float.NaN;

    Scrollable() {}

    abstract double contentHeight();

    /** Scrolls just far enough to show a stretch of the window, or else its top. */
    final void reveal(double top, double bottom) {
        scrollBy(Math.min(Math.max(0, bottom - y - height), top - y));
    }

    final boolean scrollBy(double pixels) {
        double before = offset;
        offset += pixels;
        clampOffset();
        if (offset != before) {
            arrangeChildren();
        }
        return offset != before;
    }

    final boolean scrollNotches(double notches) {
        return scrollBy(-notches * LINES_A_NOTCH * theme().controlHeight());
    }

    final void clampOffset() {
        offset = Math.clamp(offset, 0, range());
    }

    /** Returns the offset on a whole pixel of the picture, which keeps text from shimmering. */
    final double shownOffset() {
        return Math.round(offset * ui().pixelsAUnit) / (double) ui().pixelsAUnit;
    }

    final boolean overflows() {
        return range() > 1;
    }

    final float gutter() {
        return overflows() ? theme().size(GUTTER) : 0;
    }

    @Override
    boolean isSolid() {
        return true;
    }

    @Override
    boolean obey(Command command) {
        return switch (command) {
            case SCROLL_UP -> scrollNotches(0.5);
            case SCROLL_DOWN -> scrollNotches(-0.5);
            default -> false;
        };
    }

    @Override
    final void pressed(float pointerX, float pointerY, int clicks) {
        grip = Float.NaN;
        if (pointerX >= x + width - gutter()) {
            float onThumb = pointerY - thumbTop();
            grip = onThumb >= 0 && onThumb <= thumbHeight() ? onThumb : thumbHeight() / 2;
            dragged(pointerX, pointerY);
        } else {
            pressedContent(pointerY, clicks);
        }
    }

    void pressedContent(float pointerY, int clicks) {}

    final boolean isBarHeld() {
        return !Float.isNaN(grip);
    }

    @Override
    final void dragged(float pointerX, float pointerY) {
        float travel = height - thumbHeight();
        if (isBarHeld() && travel > 0) {
            scrollBy((pointerY - grip - y) / travel * range() - offset);
        }
    }

    final void paintBar(Painter painter) {
        if (overflows()) {
            float bar = painter.theme.size(BAR_WIDTH);
            boolean lit = painter.isPressed(this) && isBarHeld();
            painter.overlay.roundedRectangle(
                    x + width - (gutter() + bar) / 2 + 1,
                    thumbTop() + 3,
                    bar,
                    Math.max(thumbHeight() - 6, 0),
                    bar,
                    Painter.faded(painter.theme.colour(Theme.Role.MUTED), lit ? 1 : 0.5f));
        }
    }

    private double range() {
        return Math.max(0, contentHeight() - height);
    }

    private float thumbHeight() {
        return (float) Math.min(height, Math.max(MIN_THUMB, height * height / contentHeight()));
    }

    private float thumbTop() {
        return (float) (y + (height - thumbHeight()) * offset / range());
    }
}
