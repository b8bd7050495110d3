package org.ragnavoxel.ui;

import static org.lwjgl.util.yoga.Yoga.YGDisplayFlex;
import static org.lwjgl.util.yoga.Yoga.YGDisplayNone;
import static org.lwjgl.util.yoga.Yoga.YGPositionTypeAbsolute;
import static org.ragnavoxel.ui.FlexStyle.offset;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A part of a {@link Screen}, laid out by flexbox. Its setters return the widget itself, so that a
 * tree reads as one expression. Lengths are logical pixels, times the {@linkplain Ui#setScale UI's
 * scale}.
 *
 * <p>A widget needs no closing. Any one thread may build a tree; while its screen is open it
 * belongs to the application's thread. Games compose widgets, and paint their own with a {@link
 * Drawing}.
 *
 * @param <W> the widget's own class
 */
public abstract class Widget<W extends Widget<W>> extends Element {
    Widget() {}

    /** Fixes the width. */
    public final W width(float pixels) {
        return choose(FlexProperty.WIDTH, FlexStyle.size(pixels));
    }

    /** Fixes the height. */
    public final W height(float pixels) {
        return choose(FlexProperty.HEIGHT, FlexStyle.size(pixels));
    }

    /** Fixes the width and the height. */
    public final W size(float width, float height) {
        return width(width).height(height);
    }

    /** Makes the width a percentage of the parent's. */
    public final W widthPercent(float percent) {
        return choose(FlexProperty.WIDTH, -FlexStyle.size(percent));
    }

    /** Makes the height a percentage of the parent's. */
    public final W heightPercent(float percent) {
        return choose(FlexProperty.HEIGHT, -FlexStyle.size(percent));
    }

    /** Sets the least width. */
    public final W minWidth(float pixels) {
        return choose(FlexProperty.MIN_WIDTH, FlexStyle.size(pixels));
    }

    /** Sets the least height. */
    public final W minHeight(float pixels) {
        return choose(FlexProperty.MIN_HEIGHT, FlexStyle.size(pixels));
    }

    /** Sets the greatest width. */
    public final W maxWidth(float pixels) {
        return choose(FlexProperty.MAX_WIDTH, FlexStyle.size(pixels));
    }

    /** Sets the greatest height. */
    public final W maxHeight(float pixels) {
        return choose(FlexProperty.MAX_HEIGHT, FlexStyle.size(pixels));
    }

    /** Has it take the spare room of its row or column. */
    public final W grow() {
        return grow(1);
    }

    /** Sets its share of the spare room of its row or column, as {@code flex-grow} does. */
    public final W grow(float share) {
        return choose(FlexProperty.GROW, FlexStyle.size(share));
    }

    /**
     * Sets its share of giving way where room is short, as {@code flex-shrink} does. By default,
     * text and fields give way in a row, and what can scroll does so in a column.
     */
    public final W shrink(float share) {
        return choose(FlexProperty.SHRINK, FlexStyle.size(share));
    }

    /** Sets the size from which it grows or shrinks. With 0, those that grow alike are equal. */
    public final W basis(float pixels) {
        return choose(FlexProperty.BASIS, FlexStyle.size(pixels));
    }

    /** Keeps room free to its left and right, and above and below it. */
    public final W margin(float horizontal, float vertical) {
        return choose(FlexProperty.MARGIN_X, offset(horizontal))
                .choose(FlexProperty.MARGIN_Y, offset(vertical));
    }

    /** Overrides its panel's alignment for this widget. */
    public final W alignSelf(Alignment alignment) {
        return choose(FlexProperty.ALIGN_SELF, alignment.yoga);
    }

    /**
     * Takes it out of the flow, and pins it at a distance from its parent's left edge. On a screen,
     * a widget that is pinned in one direction is centred in the other.
     */
    public final W left(float pixels) {
        return pin(FlexProperty.LEFT, pixels);
    }

    /** Pins it at a distance from its parent's top edge, as {@link #left} does. */
    public final W top(float pixels) {
        return pin(FlexProperty.TOP, pixels);
    }

    /** Pins it at a distance from its parent's right edge, as {@link #left} does. */
    public final W right(float pixels) {
        return pin(FlexProperty.RIGHT, pixels);
    }

    /** Pins it at a distance from its parent's bottom edge, as {@link #left} does. */
    public final W bottom(float pixels) {
        return pin(FlexProperty.BOTTOM, pixels);
    }

    /** Sets the text that appears when the pointer or the focus rests on it. */
    public final W tooltip(String text) {
        touch();
        tooltip = Objects.requireNonNull(text, "text");
        return self();
    }

    /**
     * Adds something to run once a frame while it is shown, such as to show a value of the game's.
     */
    public final W onUpdate(Consumer<? super W> action) {
        touch();
        Objects.requireNonNull(action, "action");
        Runnable earlier = updater;
        updater =
                () -> {
                    if (earlier != null) {
                        earlier.run();
                    }
                    action.accept(self());
                };
        return self();
    }

    /** Shows or hides it. A hidden widget takes no room. */
    public final W setVisible(boolean visible) {
        return choose(FlexProperty.DISPLAY, visible ? YGDisplayFlex : YGDisplayNone);
    }

    /** Returns false if it has been hidden. */
    public final boolean isVisible() {
        return visible;
    }

    /** Sets whether the player can use it and what is in it. If not, it is drawn faded. */
    public final W setEnabled(boolean enabled) {
        if (enabled != this.enabled) {
            touch();
            this.enabled = enabled;
        }
        return self();
    }

    /** Returns false if it has been disabled. */
    public final boolean isEnabled() {
        return enabled;
    }

    /**
     * Has the keyboard and the gamepad act on it, or on the first control in it. If its screen is
     * not open yet, that starts with the focus here.
     */
    public final W focus() {
        touch();
        wantsFocus = true;
        if (screen != null) {
            ui().focus.grantWish(screen);
        }
        return self();
    }

    /** Returns whether the keyboard and the gamepad act on it. */
    public final boolean hasFocus() {
        return isFocused();
    }

    /** Returns where it lies in the window, or nothing while it is not shown. */
    public final Optional<Area> area() {
        if (screen != null) {
            ui().requireThread();
            screen.layOut();
        }
        return isShown() ? Optional.of(new Area(x, y, width, height)) : Optional.empty();
    }

    final W choose(FlexProperty property, float value) {
        if (!style.isChosen(property) || style.get(property) != value) {
            touch();
            style.choose(property, value);
            visible = style.get(FlexProperty.DISPLAY) == YGDisplayFlex;
            restyle();
        }
        return self();
    }

    @SuppressWarnings("unchecked")
    final W self() {
        return (W) this;
    }

    private W pin(FlexProperty edge, float pixels) {
        return choose(edge, offset(pixels)).choose(FlexProperty.POSITION, YGPositionTypeAbsolute);
    }
}
