package org.ragnavoxel.ui;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.Input;

/** Which widget the keyboard and the gamepad act on. */
final class Focus {
    private final ScreenStack screens;
    private final Input input;
    private final List<Element> found = new ArrayList<>();
    private @Nullable Element current;

    /** The widgets around the current one as it was focused, to fall back on if it goes. */
    private final List<Element> around = new ArrayList<>();

    /** Whether the player used keys or a gamepad last, and so needs to see it. */
    boolean shown = true;

    Focus(ScreenStack screens, Input input) {
        this.screens = screens;
        this.input = input;
    }

    @Nullable Element current() {
        return current;
    }

    boolean isShownOn(Element widget) {
        return shown && widget.equals(current);
    }

    /** Returns whether keys and buttons are kept from the game. */
    boolean takesKeys() {
        return current != null || screens.modal() != null;
    }

    /** Moves it, and scrolls to the new widget. */
    void moveTo(@Nullable Element widget) {
        Element before = current;
        if (Objects.equals(widget, before)) {
            return;
        }
        if (!takesKeys()) {
            input.releaseAll();
        }
        for (Element changed : Arrays.asList(before, widget)) {
            if (changed != null) {
                changed.touch();
            }
        }
        current = widget;
        around.clear();
        if (before instanceof TextField) {
            input.stopTextInput();
        }
        if (widget != null && widget.screen != null) {
            widget.screen.lastFocus = widget;
            widget.screen.layOut();
            for (Element outer = widget.parent; outer != null; outer = outer.parent) {
                around.add(outer);
                if (outer instanceof Scrollable<?> view && shown) {
                    // The margin shows what comes next.
                    float margin =
                            view instanceof ScrollView
                                    ? Math.clamp(
                                            (view.height - widget.height) / 2,
                                            0,
                                            view.theme().controlHeight())
                                    : 0;
                    view.reveal(widget.y - margin, widget.y + widget.height + margin);
                }
            }
            widget.focusChanged(true);
        }
        if (before != null) {
            before.focusChanged(false);
        }
    }

    /** Gives it to the widget of a screen that has asked for it, once that screen can have it. */
    void grantWish(Screen screen) {
        Screen modal = screens.modal();
        screen.focusWished = modal != null && modal != screen;
        if (!screen.focusWished) {
            screen.layOut();
            Element wisher = takeWish(screen.root);
            if (wisher != null && wisher.isUsable()) {
                FocusSearch.controlsOf(wisher).stream().findFirst().ifPresent(this::moveTo);
            }
        }
    }

    /** Takes it from a widget that is gone, hidden or disabled, and finds a modal screen one. */
    void repair() {
        Screen modal = screens.modal();
        for (int i = 0; i < screens.size(); i++) {
            Screen screen = screens.get(i);
            if (screen.focusWished && (modal == null || modal == screen)) {
                grantWish(screen);
            }
        }
        if (current != null && current.isUsable() && (modal == null || current.screen == modal)) {
            return;
        }
        if (modal != null
                && modal.lastFocus != null
                && modal.lastFocus.screen == modal
                && modal.lastFocus.isUsable()) {
            moveTo(modal.lastFocus);
            return;
        }
        Element heir = null;
        for (int i = 0; i < around.size() && heir == null; i++) {
            Element outer = around.get(i);
            if (outer.isUsable() && outer.screen == modal) {
                heir = firstIn(outer);
            }
        }
        moveTo(heir == null && modal != null ? firstIn(modal.root) : heir);
    }

    private @Nullable Element firstIn(Element outer) {
        Objects.requireNonNull(outer.screen).layOut();
        outer.collectControls(found);
        Element first = found.isEmpty() ? null : found.getFirst();
        found.clear();
        return first;
    }

    private static @Nullable Element takeWish(Element widget) {
        Element wisher = widget.wantsFocus ? widget : null;
        widget.wantsFocus = false;
        for (Element child : widget.children) {
            Element inner = takeWish(child);
            wisher = inner == null ? wisher : inner;
        }
        return wisher;
    }
}
