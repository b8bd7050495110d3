package org.ragnavoxel.ui;

import static org.lwjgl.util.yoga.Yoga.YGAlignCenter;
import static org.lwjgl.util.yoga.Yoga.YGFlexDirectionRow;
import static org.lwjgl.util.yoga.Yoga.YGJustifyCenter;

import java.util.Objects;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.ui.Theme.Role;

/**
 * Runs an action when it is clicked, or when Enter, Space or the gamepad's south button is pressed.
 */
public final class Button extends Widget<Button> {
    private final Widget<?> content;
    private Runnable action;
    private boolean primary;
    private boolean closes;

    /** Makes a button with a line of text. */
    public Button(String text, Runnable action) {
        this(new Label(text).singleLine().align(TextStyle.Align.CENTRE), action);
    }

    /** Makes a button that shows a widget, such as an image, or a row of an icon and a label. */
    public Button(Widget<?> content, Runnable action) {
        this.content = content;
        this.action = Objects.requireNonNull(action, "action");
        append(content);
        style.setDefault(FlexProperty.DIRECTION, YGFlexDirectionRow);
        style.setDefault(FlexProperty.JUSTIFY, YGJustifyCenter);
        style.setDefault(FlexProperty.ALIGN_ITEMS, YGAlignCenter);
    }

    /** Returns a button that closes its screen. */
    public static Button closing(String text) {
        return closing(text, () -> {});
    }

    /** Returns a button that closes its screen and then runs an action. */
    public static Button closing(String text, Runnable action) {
        var button = new Button(text, action);
        button.closes = true;
        return button;
    }

    /** Gives it the accent's colour, as the one that the player most likely wants. */
    public Button primary() {
        touch();
        primary = true;
        if (content instanceof Label label) {
            label.colour(Role.ON_ACCENT).bold();
        }
        return this;
    }

    /** Replaces the action. */
    public Button onClick(Runnable action) {
        touch();
        this.action = Objects.requireNonNull(action, "action");
        return this;
    }

    /**
     * Replaces the text.
     *
     * @throws IllegalStateException if the button shows something else than a label
     */
    public Button setText(CharSequence text) {
        if (!(content instanceof Label label)) {
            throw new IllegalStateException("This button shows a widget that is no label");
        }
        label.setText(text);
        return this;
    }

    @Override
    void applyTheme(Theme theme) {
        boolean text = content instanceof Label;
        boolean sized = style.isChosen(FlexProperty.WIDTH) || style.isChosen(FlexProperty.BASIS);
        style.setDefault(
                FlexProperty.MIN_HEIGHT,
                style.isChosen(FlexProperty.HEIGHT) ? 0 : theme.controlHeight());
        style.setDefault(FlexProperty.PADDING_X, theme.size(text && !sized ? 16 : 6));
        style.setDefault(FlexProperty.PADDING_Y, theme.size(text ? 1 : 6));
    }

    @Override
    boolean shrinksInRow() {
        return false;
    }

    @Override
    boolean isControl() {
        return true;
    }

    @Override
    void clicked(float pointerX, float pointerY) {
        obey(Command.ACCEPT);
    }

    @Override
    boolean obey(Command command) {
        if (command != Command.ACCEPT) {
            return false;
        }
        if (closes && screen != null) {
            screen.close();
        }
        action.run();
        return true;
    }

    @Override
    void paint(Painter painter) {
        painter.fill(this, painter.reacting(this, primary ? Role.ACCENT : Role.CONTROL));
        paintChildren(painter);
        painter.focusRing(this);
    }
}
