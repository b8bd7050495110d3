package org.ragnavoxel.ui;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.input.Input;

/** The open screens from back to front, and what they take from the game while they are open. */
final class ScreenStack {
    private final List<Screen> screens = new ArrayList<>();
    private final Engine engine;
    private final Input input;
    private boolean mouseTaken;
    private boolean timeTaken;

    ScreenStack(Engine engine, Input input) {
        this.engine = engine;
        this.input = input;
    }

    int size() {
        return screens.size();
    }

    Screen get(int index) {
        return screens.get(index);
    }

    void add(Screen screen) {
        int index = screens.size();
        while (!screen.isModal() && index > 0 && screens.get(index - 1).isModal()) {
            index--;
        }
        screens.add(index, screen);
    }

    void remove(Screen screen) {
        screens.remove(screen);
    }

    /** Returns the screen that takes all input, if there is one. */
    @Nullable Screen modal() {
        return screens.isEmpty() || !screens.getLast().isModal() ? null : screens.getLast();
    }

    boolean isInView(int index) {
        for (int above = index + 1;
                above < screens.size() && screens.get(index).isModal();
                above++) {
            if (screens.get(above).kind == Screen.Kind.PAGE) {
                return false;
            }
        }
        return true;
    }

    /** Frees the mouse and stops the time as the screens ask, and gives back what it took. */
    void applyToGame() {
        if (modal() != null && input.isMouseCaptured()) {
            mouseTaken = true;
            input.setMouseCaptured(false);
        } else if (modal() == null && mouseTaken) {
            mouseTaken = false;
            input.setMouseCaptured(true);
        }
        boolean pauses = false;
        for (int i = 0; i < screens.size(); i++) {
            pauses |= screens.get(i).pauses;
        }
        if (pauses && !engine.isPaused()) {
            timeTaken = true;
            engine.setPaused(true);
        } else if (!pauses && timeTaken) {
            timeTaken = false;
            engine.setPaused(false);
        }
    }
}
