package org.ragnavoxel.ui;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.Input;

/** A keyboard on the screen, with which a gamepad edits a copy of a field's text. */
final class ScreenKeyboard {
    private static final int COLUMNS = 10;
    private static final List<String> PAGES =
            List.of(
                    "1234567890qwertyuiopasdfghjkl'zxcvbnm,.-",
                    "!\"#$%&()*+/:;<=>?@[]\\^_`{|}~€£¥°§¿¡«»×…·",
                    "àáâãäåæçčðèéêëěìíîïłñòóôõöøœřšßùúûüůýžþğ");
    private static final List<String> PAGE_NAMES = List.of("abc", "#+=", "àéö");

    private final TextField target;
    private final TextField copy;
    private final List<Button> keys = new ArrayList<>();
    private final Button turn = new Button("", this::turnPage);
    private final Screen screen;
    private int page;
    private boolean capitals;

    ScreenKeyboard(TextField target) {
        this.target = target;
        copy = target.twin();
        copy.showsCaret = true;
        copy.onSubmit(_ -> finish());
        Panel rows = Panel.column().gap(4);
        for (int first = 0; first < PAGES.getFirst().length(); first += COLUMNS) {
            Panel row = Panel.row().gap(4);
            for (int key = first; key < first + COLUMNS; key++) {
                int index = key;
                keys.add(new Button("", () -> copy.type(characterOf(index))));
                row.add(keys.getLast().basis(0).grow());
            }
            rows.add(row);
        }
        rows.add(
                Panel.row(
                                new Button("Shift", this::shift).basis(0).grow(3),
                                turn.basis(0).grow(3),
                                new Button("Space", () -> copy.type(" ")).basis(0).grow(4),
                                new Button("Delete", this::delete).basis(0).grow(3),
                                Button.closing("Cancel").basis(0).grow(3),
                                new Button("Done", this::finish).primary().basis(0).grow(3))
                        .gap(4));
        keys.get(COLUMNS).focus();
        Input input = target.ui().input;
        Label hint =
                Label.note(
                        "%s deletes, %s is a space, %s is done"
                                .formatted(
                                        input.nameOf(GamepadButton.WEST),
                                        input.nameOf(GamepadButton.NORTH),
                                        input.nameOf(GamepadButton.START)));
        screen =
                Dialog.around(
                        Panel.card(
                                        copy,
                                        new ScrollView(rows),
                                        hint.setVisible(!input.gamepads().isEmpty()))
                                .padding(14)
                                .width(480));
        screen.shortcuts = this::shortcut;
        relabel();
    }

    Screen screen() {
        return screen;
    }

    private boolean shortcut(Control control) {
        switch (control) {
            case GamepadButton.WEST -> delete();
            case GamepadButton.NORTH -> copy.type(" ");
            case GamepadButton.LEFT_SHOULDER -> moveCaret(false);
            case GamepadButton.RIGHT_SHOULDER -> moveCaret(true);
            case GamepadButton.LEFT_STICK, GamepadButton.LEFT_TRIGGER -> shift();
            case GamepadButton.START -> finish();
            default -> {
                return false;
            }
        }
        return true;
    }

    private String characterOf(int key) {
        char character = PAGES.get(page).charAt(key);
        return String.valueOf(capitals ? Character.toUpperCase(character) : character);
    }

    private void relabel() {
        for (int key = 0; key < keys.size(); key++) {
            keys.get(key).setText(characterOf(key));
        }
        turn.setText(PAGE_NAMES.get((page + 1) % PAGES.size()));
    }

    private void shift() {
        capitals = !capitals;
        relabel();
    }

    private void turnPage() {
        page = (page + 1) % PAGES.size();
        relabel();
    }

    private void moveCaret(boolean forwards) {
        copy.edit(() -> copy.editor.moveTo(copy.editor.step(forwards, false), false));
    }

    private void delete() {
        copy.edit(() -> copy.editor.deleteTo(copy.editor.step(false, false)));
    }

    private void finish() {
        screen.close();
        target.edit(() -> target.editor.reset(copy.text()));
        target.submit();
    }
}
