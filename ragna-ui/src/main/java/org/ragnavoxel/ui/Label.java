package org.ragnavoxel.ui;

import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.overlay.TextLayout;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.ui.Theme.Role;

/**
 * Text, which wraps to the room that it gets. Text that runs from right to left is aligned right.
 * No character but {@code \n} has a special meaning.
 */
public final class Label extends Leaf<Label> {
    private final Caption caption;
    private Function<Theme, TextStyle> look = theme -> theme.body;
    private TextStyle.Align align = TextStyle.Align.LEFT;
    private @Nullable Role role = Role.TEXT;
    private int argb;
    private @Nullable TextStyle current;

    /** Makes a label of running text. */
    public Label(String text) {
        caption = new Caption(text, true);
    }

    /** Makes a label that asks for its text in each frame. A reused builder allocates nothing. */
    public Label(Supplier<? extends CharSequence> text) {
        this("");
        onUpdate(label -> label.setText(text.get()));
    }

    /** Returns a label in large, bold letters. */
    public static Label heading(String text) {
        return new Label(text).look(theme -> theme.heading);
    }

    /** Returns a label in small, muted letters. */
    public static Label note(String text) {
        return new Label(text).small().colour(Role.MUTED);
    }

    /** Returns the text. */
    public String text() {
        return caption.text();
    }

    /** Replaces the text. */
    public Label setText(CharSequence text) {
        if (!caption.text().contentEquals(text)) {
            touch();
            caption.set(text);
            resized();
        }
        return this;
    }

    /** Uses the theme's bold font. */
    public Label bold() {
        return look(theme -> theme.strong);
    }

    /** Uses smaller letters. */
    public Label small() {
        return look(theme -> theme.small);
    }

    /** Takes the font, size, colour, shadow and alignment from a style in place of the theme. */
    public Label style(TextStyle style) {
        return look(_ -> style).align(style.align()).colour(style.colour());
    }

    /** Uses one of the theme's colours. */
    public Label colour(Role role) {
        touch();
        this.role = Objects.requireNonNull(role, "role");
        return this;
    }

    /** Uses a colour that is given as 0xAARRGGBB. */
    public Label colour(int argb) {
        touch();
        role = null;
        this.argb = argb;
        return this;
    }

    /** Sets where the lines lie within the label. */
    public Label align(TextStyle.Align align) {
        this.align = Objects.requireNonNull(align, "align");
        return look(look);
    }

    /** Keeps it to one line, which ends in an ellipsis where room is short. */
    public Label singleLine() {
        caption.keepToOneLine();
        resized();
        return this;
    }

    private Label look(Function<Theme, TextStyle> newLook) {
        look = newLook;
        restyle();
        resized();
        return this;
    }

    @Override
    void applyTheme(Theme theme) {
        current = look.apply(theme).withAlign(align);
    }

    @Override
    float widthWithin(float room) {
        return layout(room).width();
    }

    @Override
    float heightAt(float width) {
        return layout(width).height();
    }

    @Override
    void paint(Painter painter) {
        TextLayout layout = layout(width);
        painter.overlay.text(
                layout,
                Caption.anchor(layout, x, width),
                y + Math.max(0, height - layout.height()) / 2,
                role == null ? argb : painter.theme.colour(role));
    }

    private TextLayout layout(float room) {
        return caption.within(Objects.requireNonNull(current), room);
    }
}
