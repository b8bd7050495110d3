package org.ragnavoxel.ui.screens;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputAction;
import org.ragnavoxel.input.InputContext;
import org.ragnavoxel.input.InputMap;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.ui.Button;
import org.ragnavoxel.ui.Dialog;
import org.ragnavoxel.ui.Label;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.ProgressBar;
import org.ragnavoxel.ui.Screen;
import org.ragnavoxel.ui.Theme;
import org.ragnavoxel.ui.Ui;
import org.ragnavoxel.ui.Widget;

/**
 * A table of the game's actions, each with two bindings for keys or the mouse and one for a
 * gamepad.
 */
final class BindingsPage {
    /** A player with no keyboard has no other way to give up. */
    private static final double WAIT_SECONDS = 6;

    /** One of an action's bindings, counted among those of its kind of device. */
    private record Slot(InputAction action, boolean gamepad, int index) {
        @Nullable Control control() {
            return action.bindings().stream()
                    .filter(this::accepts)
                    .skip(index)
                    .findFirst()
                    .orElse(null);
        }

        boolean accepts(Control control) {
            return (control instanceof GamepadButton) == gamepad;
        }

        /** Binds a control, or clears the slot if it has that one already. */
        void bind(Control control) {
            List<Control> bindings = new ArrayList<>(action.bindings());
            Control old = control();
            bindings.remove(control);
            if (old == null) {
                bindings.add(control);
            } else if (!old.equals(control)) {
                bindings.set(bindings.indexOf(old), control);
            }
            action.setBindings(bindings);
        }
    }

    private final Ui ui;
    private final InputMap map;
    private final Input input;
    private final List<Runnable> refreshers = new ArrayList<>();

    BindingsPage(Ui ui, InputMap map) {
        this.ui = ui;
        this.map = map;
        input = ui.engine().resource(Input.class);
    }

    Panel build() {
        Panel page = Panel.column().gap(4);
        for (InputContext context : map.contexts()) {
            if (!context.actions().isEmpty()) {
                page.add(
                        row(
                                        new Label(context.label()).bold(),
                                        title("Key"),
                                        title("Other key"),
                                        title("Gamepad"))
                                .padding(0, 6));
            }
            for (InputAction action : context.actions()) {
                page.add(
                        row(
                                new Label(action.label()),
                                button(new Slot(action, false, 0)),
                                button(new Slot(action, false, 1)),
                                button(new Slot(action, true, 0))));
            }
        }
        refreshers.forEach(Runnable::run);
        return page;
    }

    private static Label title(String text) {
        return Label.note(text).align(TextStyle.Align.CENTRE);
    }

    private static Panel row(Widget<?>... cells) {
        for (Widget<?> cell : cells) {
            cell.basis(0).grow();
        }
        return Panel.row(cells).gap(6);
    }

    private Button button(Slot slot) {
        Label name = new Label("").small().singleLine();
        Button button = new Button(name, () -> ask(slot)).minHeight(30);
        refreshers.add(
                () -> {
                    Control control = slot.control();
                    String others =
                            control == null
                                    ? ""
                                    : slot.action.conflicts(control).stream()
                                            .map(InputAction::label)
                                            .collect(Collectors.joining(", "));
                    name.setText(control == null ? "–" : input.nameOf(control));
                    name.colour(
                            control == null
                                    ? Theme.Role.MUTED
                                    : others.isEmpty() ? Theme.Role.TEXT : Theme.Role.DANGER);
                    button.tooltip(others.isEmpty() ? "" : "Also used for: " + others);
                });
        return button;
    }

    private void ask(Slot slot) {
        Control old = slot.control();
        String text =
                slot.gamepad
                        ? "Press a button of the gamepad."
                        : "Press a key or a button of the mouse.";
        if (old != null) {
            text += " " + input.nameOf(old) + " again clears the binding.";
        }
        var timeLeft = new ProgressBar(1);
        Screen dialog =
                Dialog.of(
                        slot.action.label(),
                        Panel.column(
                                        new Label(text),
                                        Label.note("Escape cancels, and so does waiting."),
                                        timeLeft)
                                .gap(12));
        timeLeft.onUpdate(
                bar -> {
                    if (bar.setValue(bar.value() - ui.engine().time().seconds() / WAIT_SECONDS)
                                    .value()
                            == 0) {
                        dialog.close();
                    }
                });
        CompletableFuture<Control> next = map.nextControl();
        ui.open(dialog.onClose(() -> next.cancel(false)));
        var _ =
                next.thenAccept(
                        control -> {
                            dialog.close();
                            if (control != Key.ESCAPE && slot.accepts(control)) {
                                slot.bind(control);
                                refreshers.forEach(Runnable::run);
                            }
                        });
    }
}
