package org.ragnavoxel.ui;

import java.util.function.Consumer;

/** Makes small modal screens that appear over the others. Give the result to {@link Ui#open}. */
public final class Dialog {
    private static final float WIDTH = 400;

    private Dialog() {}

    /** Returns a dialog that shows a text until the player dismisses it. */
    public static Screen message(String title, String text) {
        return of(title, new Label(text), Button.closing("OK").primary());
    }

    /** Returns a dialog that runs an action if the player agrees. It starts on Cancel. */
    public static Screen confirm(String title, String text, String verb, Runnable action) {
        return of(
                title,
                new Label(text),
                Button.closing("Cancel").focus(),
                Button.closing(verb, action).primary());
    }

    /** Returns a dialog that asks for a line of text, and passes on one that is not blank. */
    public static Screen prompt(
            String title, TextField field, String verb, Consumer<String> action) {
        Button accept = Button.closing(verb, () -> action.accept(field.text())).primary();
        field.onSubmit(
                text -> {
                    if (!text.isBlank()) {
                        accept.obey(Command.ACCEPT);
                    }
                });
        accept.onUpdate(button -> button.setEnabled(!field.text().isBlank()));
        return of(title, field, Button.closing("Cancel"), accept);
    }

    /**
     * Returns a dialog with any content over a row of buttons, such as {@link Button#closing} ones.
     */
    public static Screen of(String title, Widget<?> content, Button... buttons) {
        return around(
                Panel.card(
                                Label.heading(title),
                                new ScrollView(content),
                                Panel.row(buttons)
                                        .justify(Justify.END)
                                        .wrap()
                                        .setVisible(buttons.length > 0))
                        .gap(16)
                        .width(WIDTH));
    }

    static Screen around(Panel card) {
        return new Screen(Screen.Kind.DIALOG, card);
    }
}
