package org.ragnavoxel.ui;

import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.overlay.TextLayout;
import org.ragnavoxel.ui.Theme.Role;

/**
 * A line of text that the player edits, with a selection, the clipboard, undo and the system's
 * input method (IME). The gamepad's south button, or a click on the keys at its right, opens a
 * keyboard on the screen.
 */
public final class TextField extends Leaf<TextField> {
    private static final double BLINK_SECONDS = 0.53;

    final TextEditor editor = new TextEditor();

    /** Whether the keyboard on the screen edits it, while that has the focus. */
    boolean showsCaret;

    private final Caption placeholder = new Caption("", false);
    private final TextLayout.SpanConsumer highlight = this::highlight;
    private final TextLayout.SpanConsumer underline = this::underline;
    private Consumer<String> onChange = _ -> {};
    private Consumer<String> onSubmit = _ -> {};
    private @Nullable Consumer<String> onCommit;
    private boolean masked;
    private boolean dragsSelection;
    private boolean onKeys;

    /** Whether the player has had a frame to see the symbol of keys, which comes with the focus. */
    private boolean keysSeen;

    private String committed;

    /** What the input method shows in place of the selection until the player confirms it. */
    private String composition = "";

    private int compositionCaret;
    private @Nullable TextLayout layout;
    private float scroll;
    private double touchedAt;
    private float announcedX = Float.NaN;
    private float announcedY;

    /** Makes a field that holds a text. */
    public TextField(String text) {
        committed = Objects.requireNonNull(text, "text");
        editor.reset(text);
    }

    /** Sets the hint that it shows while it is empty. */
    public TextField placeholder(String text) {
        touch();
        placeholder.set(text);
        return this;
    }

    /** Sets how many {@code char}s the player can enter, which is 10,000 by default. */
    public TextField maxLength(int characters) {
        touch();
        if (characters < 1) {
            throw new IllegalArgumentException(
                    "A text field needs room for at least 1 character, not " + characters);
        }
        editor.setMaxLength(characters);
        return this;
    }

    /** Shows dots in place of the text and keeps it off the clipboard, as for a password. */
    public TextField masked() {
        touch();
        masked = true;
        layout = null;
        return this;
    }

    /** Sets what is told of the text after each change that the player makes. */
    public TextField onChange(Consumer<String> listener) {
        touch();
        onChange = Objects.requireNonNull(listener, "listener");
        return this;
    }

    /** Sets what is told of the text when the player presses Enter. */
    public TextField onSubmit(Consumer<String> listener) {
        touch();
        onSubmit = Objects.requireNonNull(listener, "listener");
        return this;
    }

    /**
     * Sets what is told of a changed text when the player presses Enter or leaves the field. Escape
     * then takes back a change that has not been told.
     */
    public TextField onCommit(Consumer<String> listener) {
        touch();
        onCommit = Objects.requireNonNull(listener, "listener");
        return this;
    }

    /** Returns the text. */
    public String text() {
        return editor.text();
    }

    /** Returns whether the player has changed the text since it was last set or committed. */
    public boolean isEdited() {
        return !committed.equals(text());
    }

    /** Replaces the text, and tells no listener. */
    public TextField setText(String text) {
        touch();
        if (!text.equals(text())) {
            boolean allSelected =
                    editor.hasSelection() && editor.end() - editor.start() == text().length();
            editor.reset(text);
            if (allSelected) {
                editor.selectAll();
            }
            layout = null;
        }
        committed = text;
        return this;
    }

    /** Returns a field for another screen that starts with this one's text, limits and look. */
    TextField twin() {
        var twin = new TextField(text()).placeholder(placeholder.text());
        twin.masked = masked;
        twin.editor.setMaxLength(editor.maxLength());
        return twin;
    }

    /** Makes a change as the player's, and tells the listener if the text is then another. */
    void edit(Runnable change) {
        String before = text();
        change.run();
        layout = null;
        touchedAt = screen == null ? 0 : ui().seconds;
        if (!before.equals(text())) {
            onChange.accept(text());
        }
    }

    void type(String text) {
        composition = "";
        edit(() -> editor.insert(text));
    }

    void compose(String text, int caret) {
        composition = text;
        compositionCaret = Math.clamp(caret, 0, text.length());
        edit(() -> {});
    }

    void submit() {
        commit();
        onSubmit.accept(text());
    }

    @Override
    void applyTheme(Theme theme) {
        layout = null;
    }

    @Override
    void update() {
        super.update();
        keysSeen = isFocused();
    }

    @Override
    boolean isControl() {
        return true;
    }

    @Override
    float widthWithin(float room) {
        return theme().size(220);
    }

    @Override
    void focusChanged(boolean focused) {
        composition = "";
        announcedX = Float.NaN;
        keysSeen = false;
        edit(focused ? editor::selectAll : () -> editor.moveTo(editor.caret(), false));
        if (!focused) {
            commit();
        }
    }

    @Override
    void pressed(float pointerX, float pointerY, int clicks) {
        dragsSelection = false;
        onKeys =
                keysSeen && pointerX > x + width - theme().inset() - keysWidth() && keysWidth() > 0;
        if (composition.isEmpty() && !onKeys) {
            int index = indexAt(pointerX);
            boolean shift = Modifiers.of(ui().input).shift();
            edit(
                    switch (clicks) {
                        case 1 -> () -> editor.moveTo(index, shift);
                        case 2 -> masked ? editor::selectAll : () -> editor.selectWordAt(index);
                        default -> editor::selectAll;
                    });
            dragsSelection = clicks == 1;
        }
    }

    @Override
    void clicked(float pointerX, float pointerY) {
        if (onKeys) {
            take(GamepadButton.SOUTH, Modifiers.NONE);
        }
    }

    @Override
    void dragged(float pointerX, float pointerY) {
        if (dragsSelection && composition.isEmpty()) {
            int index = indexAt(pointerX);
            edit(() -> editor.moveTo(index, true));
        }
    }

    @Override
    boolean take(Control control, Modifiers held) {
        if (control == GamepadButton.SOUTH) {
            ui().open(new ScreenKeyboard(this).screen());
            return true;
        }
        if (!(control instanceof Key key)) {
            return false;
        }
        if (!composition.isEmpty()) {
            return true;
        }
        var keys = new EditingKeys(editor, ui().input, masked);
        boolean rightToLeft = layout().isRightToLeft();
        boolean[] used = {false};
        edit(() -> used[0] = keys.press(key, held, rightToLeft));
        return used[0];
    }

    @Override
    boolean obey(Command command) {
        if (command == Command.ACCEPT) {
            submit();
            return true;
        }
        if (command == Command.BACK && onCommit != null && isEdited()) {
            edit(() -> editor.reset(committed));
            return true;
        }
        return false;
    }

    /**
     * Keeps the caret in view, or without one the start of the text, and tells the input method
     * where it is.
     */
    private void followCaret() {
        float room = Math.max(0, width - 2 * theme().inset() - keysWidth());
        float caret = layout().caretX(shownCaret());
        float spare = room - layout().width();
        if (spare >= 0 || !(isFocused() || showsCaret)) {
            scroll = layout().isRightToLeft() ? -spare : 0;
        } else {
            scroll = Math.clamp(Math.clamp(scroll, caret - room, caret), 0, -spare);
        }
        float left = textLeft() + caret;
        if (isFocused() && (left != announcedX || y != announcedY)) {
            announcedX = left;
            announcedY = y;
            float scale = ui().scale();
            ui().input.startTextInput(left * scale, y * scale, scale, height * scale);
        }
    }

    @Override
    void paint(Painter painter) {
        Theme theme = painter.theme;
        followCaret();
        painter.field(this);
        boolean focused = isFocused() || showsCaret;
        if (focused) {
            painter.outline(this, 2, theme.colour(Role.ACCENT));
        }
        painter.focusRing(this);
        paintKeys(painter);
        painter.clipTo(x + theme.inset() / 2, y, width - theme.inset() - keysWidth(), height);
        TextLayout text = layout();
        if (text.text().isEmpty()) {
            float room = width - 2 * theme.inset() - keysWidth();
            TextLayout hint = placeholder.within(theme.body, room);
            painter.text(hint, Caption.anchor(hint, x + theme.inset(), room), this, Role.MUTED);
        } else if (!composition.isEmpty()) {
            text.forEachSpan(editor.start(), editor.start() + composition.length(), underline);
        } else if (focused) {
            text.forEachSpan(editor.start(), editor.end(), highlight);
        }
        painter.text(text, textLeft(), this, Role.TEXT);
        long blinks = (long) ((ui().seconds - touchedAt) / BLINK_SECONDS);
        if (focused) {
            painter.validUntil =
                    Math.min(painter.validUntil, touchedAt + (blinks + 1) * BLINK_SECONDS);
        }
        if (focused && blinks % 2 == 0) {
            painter.overlay.rectangle(
                    textLeft() + text.caretX(shownCaret()),
                    textTop(),
                    theme.size(1),
                    text.height(),
                    theme.colour(Role.TEXT));
        }
        painter.unclip();
    }

    /** Returns the room for the symbol that opens the keyboard on the screen, if there is any. */
    private float keysWidth() {
        return showsCaret || !isFocused() || width < theme().size(80) ? 0 : theme().size(20);
    }

    private void paintKeys(Painter painter) {
        if (keysWidth() > 0) {
            float unit = keysWidth() / 10;
            float left = x + width - keysWidth() - 4 * unit;
            float top = y + height / 2 - 3.5f * unit;
            int colour = painter.theme.colour(Role.MUTED);
            painter.overlay.outline(left, top, 10 * unit, 7 * unit, 1.5f * unit, unit / 2, colour);
            for (int key = 0; key < 4; key++) {
                painter.overlay.rectangle(
                        left + (1.5f + 2 * key) * unit, top + 2 * unit, unit, unit, colour);
            }
            painter.overlay.rectangle(left + 2.5f * unit, top + 4 * unit, 5 * unit, unit, colour);
        }
    }

    private void highlight(float left, float top, float across) {
        ui().painter
                .overlay
                .rectangle(
                        textLeft() + left,
                        textTop() + top,
                        across,
                        layout().height(),
                        Painter.faded(theme().colour(Role.ACCENT), 0.5f));
    }

    private void underline(float left, float top, float across) {
        ui().painter
                .overlay
                .rectangle(
                        textLeft() + left,
                        textTop() + top + layout().height(),
                        across,
                        1,
                        theme().colour(Role.TEXT));
    }

    private void commit() {
        if (isEdited()) {
            committed = text();
            if (onCommit != null) {
                onCommit.accept(committed);
            }
        }
    }

    private TextLayout layout() {
        if (layout == null) {
            String text = text();
            if (!composition.isEmpty()) {
                text =
                        text.substring(0, editor.start())
                                + composition
                                + text.substring(editor.end());
            }
            layout =
                    theme().body
                            .layout(masked ? "•".repeat(text.length()) : text.replace('\n', ' '));
        }
        return layout;
    }

    private int shownCaret() {
        return composition.isEmpty() ? editor.caret() : editor.start() + compositionCaret;
    }

    private int indexAt(float pointerX) {
        int index = layout().indexAt(pointerX - textLeft(), 0);
        // A mask has two dots for a character beyond the basic plane.
        return index < text().length() && Character.isLowSurrogate(text().charAt(index))
                ? index + 1
                : index;
    }

    private float textLeft() {
        return x + theme().inset() - scroll;
    }

    private float textTop() {
        return y + (height - layout().height()) / 2;
    }
}
