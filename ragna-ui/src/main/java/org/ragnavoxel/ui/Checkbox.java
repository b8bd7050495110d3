package org.ragnavoxel.ui;

import java.util.Objects;
import java.util.function.Consumer;
import org.ragnavoxel.overlay.TextLayout;
import org.ragnavoxel.ui.Theme.Role;

/** A box that the player ticks, with text beside it. */
public final class Checkbox extends Leaf<Checkbox> {
    private static final float BOX = 20;
    private static final float MARGIN = 4;
    private static final float GAP = 10;

    private final Caption caption;
    private boolean checked;
    private Consumer<Boolean> listener = _ -> {};

    /** Makes a checkbox. The text may be empty. */
    public Checkbox(String text, boolean checked) {
        caption = new Caption(text, true);
        this.checked = checked;
    }

    /** Sets what is told when the player ticks or clears it. */
    public Checkbox onChange(Consumer<Boolean> listener) {
        touch();
        this.listener = Objects.requireNonNull(listener, "listener");
        return this;
    }

    /** Returns whether it is ticked. */
    public boolean isChecked() {
        return checked;
    }

    /** Ticks or clears it, and tells no listener. */
    public Checkbox setChecked(boolean checked) {
        touch();
        this.checked = checked;
        return this;
    }

    @Override
    boolean isControl() {
        return true;
    }

    @Override
    float widthWithin(float room) {
        Theme theme = theme();
        return caption.text().isEmpty()
                ? theme.size(BOX) + 2 * theme.size(MARGIN)
                : indent() + caption.within(theme.body, room - indent()).width() + theme.size(GAP);
    }

    @Override
    float heightAt(float width) {
        Theme theme = theme();
        return Math.max(theme.size(BOX), caption.within(theme.body, width - indent()).height())
                + 2 * theme.size(MARGIN);
    }

    @Override
    void clicked(float pointerX, float pointerY) {
        obey(Command.ACCEPT);
    }

    @Override
    boolean obey(Command command) {
        if (command == Command.ACCEPT) {
            checked = !checked;
            listener.accept(checked);
        }
        return command == Command.ACCEPT;
    }

    @Override
    void paint(Painter painter) {
        Theme theme = painter.theme;
        float side = theme.size(BOX);
        float margin = theme.size(MARGIN);
        float left = x + margin;
        float top = y + (height - side) / 2;
        float radius = Math.min(theme.cornerRadius(), side / 5);
        painter.overlay.roundedRectangle(
                left,
                top,
                side,
                side,
                radius,
                painter.reacting(this, checked ? Role.ACCENT : Role.FIELD));
        if (checked) {
            painter.angle(
                    left + 0.42f * side,
                    top + 0.7f * side,
                    -0.17f * side,
                    -0.18f * side,
                    0.33f * side,
                    -0.38f * side,
                    theme.colour(Role.ON_ACCENT));
        } else {
            painter.overlay.outline(
                    left,
                    top,
                    side,
                    side,
                    radius,
                    1,
                    Painter.faded(theme.colour(Role.MUTED), 0.7f));
        }
        painter.focusRing(this, x, top - margin, side + 2 * margin, side + 2 * margin);
        TextLayout text = caption.within(theme.body, width - indent());
        painter.text(text, Caption.anchor(text, x + indent(), text.width()), this, Role.TEXT);
    }

    private float indent() {
        return theme().size(MARGIN) + theme().size(BOX) + theme().size(GAP);
    }
}
