package org.ragnavoxel.ui;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;

/** Turns keys, typed text and the gamepad's buttons into edits, commands and moves of the focus. */
final class Navigator {
    private static final double FIRST_REPEAT_SECONDS = 0.4;
    private static final double REPEAT_SECONDS = 0.07;

    private final Ui ui;
    private final ScreenStack screens;
    private final Focus focus;
    private final Input input;
    private final Map<Control, Screen> toggles = new HashMap<>();

    /** The gamepad's button that repeats while it is held, as the system has keys do. */
    private @Nullable Control repeating;

    private double untilRepeat;

    /** Whether the last key did something else than type, so that its text is not wanted. */
    private boolean keyUsed;

    Navigator(Ui ui, ScreenStack screens, Focus focus, Input input) {
        this.ui = ui;
        this.screens = screens;
        this.focus = focus;
        this.input = input;
    }

    void toggleWith(Control control, Screen screen) {
        toggles.put(control, screen);
    }

    /** Returns whether the press is kept from the game. */
    boolean press(Control control, boolean repeated) {
        boolean taken = focus.takesKeys();
        Modifiers held = control instanceof Key ? Modifiers.of(input) : Modifiers.NONE;
        Command command = Command.of(control, held);
        Element target = focus.current();
        Screen modal = screens.modal();
        keyUsed = false;
        if (control instanceof GamepadButton && !repeated) {
            repeating = taken && command != null && command.repeats() ? control : null;
            untilRepeat = FIRST_REPEAT_SECONDS;
        }
        if ((modal != null && modal.shortcuts.test(control))
                || (target != null
                        && (control instanceof Key || !repeated)
                        && target.take(control, held))) {
            focus.shown |= control instanceof GamepadButton;
            return true;
        }
        if (taken && command != null) {
            if (!repeated || command.repeats()) {
                focus.shown = true;
                keyUsed = true;
                carryOut(command, target, modal);
            }
            return true;
        }
        boolean types =
                target instanceof TextField
                        && control instanceof Key key
                        && !key.name().matches("F\\d+");
        keyUsed = !repeated && !types && toggle(control, modal);
        return taken || keyUsed;
    }

    boolean type(String text) {
        boolean taken = focus.takesKeys() || keyUsed;
        if (!keyUsed && focus.current() instanceof TextField field) {
            field.type(text);
        }
        keyUsed = false;
        return taken;
    }

    boolean compose(String text, int caret) {
        if (focus.current() instanceof TextField field) {
            field.compose(text, caret);
        }
        return focus.takesKeys();
    }

    void released() {
        keyUsed = false;
    }

    void update(double seconds) {
        keyUsed = false;
        if (repeating != null && !(input.heldUnfiltered(repeating) && focus.takesKeys())) {
            repeating = null;
        }
        untilRepeat -= seconds;
        if (repeating != null && untilRepeat <= 0) {
            untilRepeat = REPEAT_SECONDS;
            ui.painter.invalidate();
            press(repeating, true);
        }
    }

    private boolean toggle(Control control, @Nullable Screen modal) {
        Screen screen = toggles.get(control);
        if (screen == null || (screen.isModal() && modal != null && modal != screen)) {
            return false;
        }
        focus.shown = true;
        if (screen.isOpen()) {
            screen.close();
        } else {
            ui.open(screen);
        }
        return true;
    }

    private void carryOut(Command command, @Nullable Element target, @Nullable Screen modal) {
        boolean sideways = command == Command.LEFT || command == Command.RIGHT;
        for (Element widget = target; widget != null; widget = widget.parent) {
            Element beside =
                    sideways && !widget.equals(target)
                            ? FocusSearch.nearest(
                                    Objects.requireNonNull(target),
                                    widget,
                                    false,
                                    command == Command.RIGHT)
                            : null;
            if (beside != null) {
                focus.moveTo(beside);
                return;
            }
            if (widget.obey(command)) {
                return;
            }
        }
        if (command == Command.BACK) {
            if (modal == null) {
                focus.moveTo(null);
            } else if (modal.dismissible) {
                modal.close();
            }
        } else if (target != null && target.screen != null) {
            move(command, target, target.screen);
        }
    }

    private void move(Command command, Element from, Screen screen) {
        switch (command) {
            case UP, DOWN, LEFT, RIGHT -> focus.moveTo(FocusSearch.towards(from, command));
            case NEXT, PREVIOUS -> focus.moveTo(FocusSearch.inOrder(from, command == Command.NEXT));
            case NEXT_TAB, PREVIOUS_TAB -> {
                if (!offer(command, screen.root)) {
                    focus.moveTo(FocusSearch.inOrder(from, command == Command.NEXT_TAB));
                }
            }
            case SCROLL_UP, SCROLL_DOWN, PAGE_UP, PAGE_DOWN -> offer(command, screen.root);
            default -> {}
        }
    }

    /** Gives a command to the first tabs or scroll view that takes it, wherever the focus is. */
    private static boolean offer(Command command, Element widget) {
        if (!widget.visible || !widget.enabled) {
            return false;
        }
        if ((widget instanceof Tabs || widget instanceof ScrollView) && widget.obey(command)) {
            return true;
        }
        return widget.children.stream().anyMatch(child -> offer(command, child));
    }
}
