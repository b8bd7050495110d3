package org.ragnavoxel.ui;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.MouseButton;

/** Follows the mouse: what it is over, what it holds, and what it scrolls. */
final class Pointer {
    private static final double DOUBLE_CLICK_SECONDS = 0.4;
    private static final float DOUBLE_CLICK_PIXELS = 5;

    private final Ui ui;
    private final ScreenStack screens;
    private final Focus focus;
    private final Input input;

    // In logical pixels.
    private double windowX = -1;
    private double windowY = -1;

    /** The innermost widget under it, and the control that that is part of. */
    private @Nullable Element over;

    private @Nullable Element control;
    private @Nullable Element held;
    private @Nullable Element lastPressed;
    private double pressedAt;
    private float pressedX;
    private float pressedY;
    private int clicks;

    Pointer(Ui ui, ScreenStack screens, Focus focus, Input input) {
        this.ui = ui;
        this.screens = screens;
        this.focus = focus;
        this.input = input;
    }

    float x() {
        return (float) windowX / ui.scale;
    }

    float y() {
        return (float) windowY / ui.scale;
    }

    @Nullable Element over() {
        return held == null ? over : null;
    }

    boolean isOver(Element widget) {
        return widget.equals(control) && !focus.shown && (held == null || held.equals(widget));
    }

    boolean isHolding(Element widget) {
        return widget.equals(held);
    }

    /** Returns whether the mouse is kept from the game. */
    boolean isTaken() {
        return screens.modal() != null || held != null || isSolid(over);
    }

    /** Finds what it is over, which also changes when widgets move. */
    void update() {
        Element controlBefore = control;
        Element heldBefore = held;
        over = null;
        Screen modal = screens.modal();
        for (int i = screens.size() - 1; i >= 0 && over == null && !input.isMouseCaptured(); i--) {
            if (modal == null || modal == screens.get(i)) {
                over = screens.get(i).root.at(x(), y());
            }
        }
        control = over;
        while (control != null && !control.isControl() && !(control instanceof Scrollable)) {
            control = control.parent;
        }
        if (control != null && !control.isUsable()) {
            control = null;
        }
        if (held != null && (!held.isUsable() || (modal != null && held.screen != modal))) {
            held = null;
        }
        if (!Objects.equals(control, controlBefore) || !Objects.equals(held, heldBefore)) {
            ui.painter.invalidate();
        }
    }

    void moveTo(double x, double y) {
        if (!input.isMouseCaptured()
                && (focus.shown || held != null || control instanceof ListView)) {
            ui.painter.invalidate();
        }
        if (!input.isMouseCaptured() && windowX >= 0 && (x != windowX || y != windowY)) {
            focus.shown = false;
        }
        windowX = x;
        windowY = y;
        if (held != null && held.screen != null) {
            held.dragged(x(), y());
        }
    }

    /** Returns whether the press is kept from the game. */
    boolean press(MouseButton button) {
        update();
        boolean taken = isTaken();
        Screen modal = screens.modal();
        if (modal == null && !Objects.equals(control, focus.current())) {
            focus.moveTo(null);
        }
        if (button != MouseButton.LEFT || !taken) {
            return taken;
        }
        focus.shown = false;
        if (modal != null && modal.kind == Screen.Kind.POPUP && over == null) {
            modal.close();
        }
        Element target = control;
        if (target != null) {
            boolean again =
                    ui.seconds - pressedAt < DOUBLE_CLICK_SECONDS
                            && Math.hypot(x() - pressedX, y() - pressedY) < DOUBLE_CLICK_PIXELS;
            clicks = again && target.equals(lastPressed) ? clicks + 1 : 1;
            lastPressed = target;
            pressedAt = ui.seconds;
            pressedX = x();
            pressedY = y();
            held = target;
            // On a HUD, a click leaves the keys to the game unless it is for typing.
            if (modal != null ? target.isControl() : target instanceof TextField) {
                focus.moveTo(target);
            }
            if (target.screen != null) {
                target.pressed(x(), y(), clicks);
            }
        }
        return true;
    }

    void release(MouseButton button) {
        if (button == MouseButton.LEFT && held != null) {
            update();
            Element target = held;
            held = null;
            if (target != null && target.equals(control)) {
                target.clicked(x(), y());
            }
        }
    }

    /** Returns whether the wheel is kept from the game. */
    boolean scroll(double notches) {
        update();
        for (Element widget = over; widget != null; widget = widget.parent) {
            if (widget instanceof Scrollable<?> view && view.scrollNotches(notches)) {
                break;
            }
        }
        return isTaken();
    }

    private static boolean isSolid(@Nullable Element widget) {
        return widget != null && (widget.isSolid() || isSolid(widget.parent));
    }
}
