package org.ragnavoxel.ui;

import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;

/** What the keys do in a text field, by the customs of Windows, Linux and macOS together. */
final class EditingKeys {
    private final TextEditor editor;
    private final Input input;
    private final boolean secret;

    EditingKeys(TextEditor editor, Input input, boolean secret) {
        this.editor = editor;
        this.input = input;
        this.secret = secret;
    }

    /** Returns whether the key is one for editing. */
    boolean press(Key key, Modifiers held, boolean rightToLeft) {
        boolean byWord = held.control() || held.alt();
        switch (key) {
            case LEFT, RIGHT -> move((key == Key.RIGHT) != rightToLeft, held);
            case HOME -> editor.moveTo(0, held.shift());
            case END -> editor.moveTo(editor.text().length(), held.shift());
            case BACKSPACE -> editor.deleteTo(held.command() ? 0 : editor.step(false, byWord));
            case DELETE -> {
                if (held.shift()) {
                    cut();
                } else {
                    editor.deleteTo(editor.step(true, byWord));
                }
            }
            case INSERT -> {
                if (held.shift()) {
                    editor.insert(input.clipboard());
                } else if (held.control()) {
                    copy();
                }
            }
            case SPACE -> {}
            default -> {
                return held.isShortcut() && shortcut(letterOf(key), held.shift());
            }
        }
        return true;
    }

    private void move(boolean forwards, Modifiers held) {
        int target;
        if (held.command()) {
            target = forwards ? editor.text().length() : 0;
        } else if (editor.hasSelection() && !held.shift()) {
            target = forwards ? editor.end() : editor.start();
        } else {
            target = editor.step(forwards, held.control() || held.alt());
        }
        editor.moveTo(target, held.shift());
    }

    private boolean shortcut(String letter, boolean shift) {
        switch (letter) {
            case "A" -> editor.selectAll();
            case "C" -> copy();
            case "X" -> cut();
            case "V" -> editor.insert(input.clipboard());
            case "Y" -> editor.redo();
            case "Z" -> {
                if (shift) {
                    editor.redo();
                } else {
                    editor.undo();
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Goes by the player's layout, and by the key's place where that has no Latin letters. */
    private String letterOf(Key key) {
        String name = input.nameOf(key);
        return name.matches("\\p{ASCII}+") ? name : key.name();
    }

    private void copy() {
        if (editor.hasSelection() && !secret) {
            input.setClipboard(editor.text().substring(editor.start(), editor.end()));
        }
    }

    private void cut() {
        copy();
        editor.insert("");
    }
}
