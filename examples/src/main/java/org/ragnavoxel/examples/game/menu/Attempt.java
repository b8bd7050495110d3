package org.ragnavoxel.examples.game.menu;

import java.io.UncheckedIOException;
import java.util.NoSuchElementException;
import org.ragnavoxel.ui.Dialog;
import org.ragnavoxel.ui.Ui;

/** Does what a button asks for, and tells the player if their input or their files refuse it. */
final class Attempt {
    private Attempt() {}

    static void run(Ui ui, Runnable action) {
        try {
            action.run();
        } catch (UncheckedIOException | IllegalArgumentException | NoSuchElementException e) {
            explain(ui, e);
        }
    }

    static void explain(Ui ui, Throwable failure) {
        ui.open(Dialog.message("That did not work", String.valueOf(failure.getMessage())));
    }
}
