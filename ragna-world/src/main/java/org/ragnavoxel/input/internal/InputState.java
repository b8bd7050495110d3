package org.ragnavoxel.input.internal;

import java.util.Arrays;
import java.util.function.Consumer;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.work.ThreadGuard;

/** Gathers events, and deals each out once to a frame and once to a fixed step. */
public final class InputState implements Input, InputSink {
    private static final String WHAT = "The input";

    // Keys and buttons share one range of codes, the keys first.
    private static final int KEYS = Key.values().length;
    private static final int CODES = KEYS + MouseButton.values().length;

    private final Consumer<Boolean> captureMouse;
    private final ThreadGuard guard;
    private final boolean[] down = new boolean[CODES];
    private final boolean[] held = new boolean[CODES];
    private final Events arrived = new Events();
    private final Events ofFrame = new Events();
    private final Events awaitingStep = new Events();
    private final Events ofStep = new Events();
    private Events shown = ofFrame;
    private boolean captured;
    private double latestX;
    private double latestY;
    private double mouseX;
    private double mouseY;

    /** Makes a state with nothing held, which passes changes of capture on to a window. */
    public InputState(Consumer<Boolean> captureMouse, ThreadGuard guard) {
        this.guard = guard;
        this.captureMouse = captureMouse;
    }

    /** Shows the events that have arrived since the last frame. */
    public void beginFrame() {
        System.arraycopy(down, 0, held, 0, CODES);
        mouseX = latestX;
        mouseY = latestY;
        ofFrame.clear();
        ofFrame.add(arrived);
        awaitingStep.add(arrived);
        arrived.clear();
    }

    /** Shows the events that no fixed step has seen. Two taps of a key go to two steps. */
    public void beginStep() {
        ofStep.takeOneOfEach(awaitingStep);
        shown = ofStep;
    }

    /** Forgets the events that no fixed step has seen. */
    public void skipSteps() {
        awaitingStep.clear();
    }

    /** Shows the frame's events again. */
    public void endStep() {
        shown = ofFrame;
    }

    @Override
    public void key(Key key, boolean isDown) {
        guard.requireOwner(WHAT);
        change(code(key), isDown);
    }

    @Override
    public void mouseButton(MouseButton button, boolean isDown) {
        guard.requireOwner(WHAT);
        change(code(button), isDown);
    }

    @Override
    public void mouseMoved(double dx, double dy) {
        guard.requireOwner(WHAT);
        if (!Double.isFinite(dx) || !Double.isFinite(dy)) {
            throw new IllegalArgumentException(
                    "A mouse movement must be finite, not (%s, %s)".formatted(dx, dy));
        }
        arrived.dx += dx;
        arrived.dy += dy;
    }

    @Override
    public void mouseAt(double x, double y) {
        guard.requireOwner(WHAT);
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            throw new IllegalArgumentException(
                    "A mouse position must be finite, not (%s, %s)".formatted(x, y));
        }
        latestX = x;
        latestY = y;
    }

    @Override
    public void scrolled(double notches) {
        guard.requireOwner(WHAT);
        if (!Double.isFinite(notches)) {
            throw new IllegalArgumentException(
                    "A turn of the wheel must be finite, not " + notches);
        }
        arrived.scroll += notches;
    }

    @Override
    public boolean held(Key key) {
        guard.requireOwnerOrSystem(WHAT);
        return held[code(key)];
    }

    @Override
    public boolean held(MouseButton button) {
        guard.requireOwnerOrSystem(WHAT);
        return held[code(button)];
    }

    @Override
    public boolean pressed(Key key) {
        guard.requireOwnerOrSystem(WHAT);
        return shown.presses[code(key)] > 0;
    }

    @Override
    public boolean pressed(MouseButton button) {
        guard.requireOwnerOrSystem(WHAT);
        return shown.presses[code(button)] > 0;
    }

    @Override
    public boolean released(Key key) {
        guard.requireOwnerOrSystem(WHAT);
        return shown.releases[code(key)] > 0;
    }

    @Override
    public boolean released(MouseButton button) {
        guard.requireOwnerOrSystem(WHAT);
        return shown.releases[code(button)] > 0;
    }

    @Override
    public double mouseX() {
        guard.requireOwnerOrSystem(WHAT);
        return mouseX;
    }

    @Override
    public double mouseY() {
        guard.requireOwnerOrSystem(WHAT);
        return mouseY;
    }

    @Override
    public double mouseDeltaX() {
        guard.requireOwnerOrSystem(WHAT);
        return shown.dx;
    }

    @Override
    public double mouseDeltaY() {
        guard.requireOwnerOrSystem(WHAT);
        return shown.dy;
    }

    @Override
    public double scroll() {
        guard.requireOwnerOrSystem(WHAT);
        return shown.scroll;
    }

    @Override
    public boolean isMouseCaptured() {
        guard.requireOwnerOrSystem(WHAT);
        return captured;
    }

    @Override
    public void setMouseCaptured(boolean capture) {
        guard.requireOwner(WHAT);
        if (captured != capture) {
            captureMouse.accept(capture);
            captured = capture;
        }
    }

    @Override
    public InputSink sink() {
        guard.requireOwner(WHAT);
        return this;
    }

    private void change(int code, boolean isDown) {
        if (down[code] != isDown) {
            down[code] = isDown;
            int[] counts = isDown ? arrived.presses : arrived.releases;
            counts[code]++;
        }
    }

    @SuppressWarnings("EnumOrdinal") // Codes never leave this class.
    private static int code(Key key) {
        return key.ordinal();
    }

    @SuppressWarnings("EnumOrdinal")
    private static int code(MouseButton button) {
        return KEYS + button.ordinal();
    }

    /** What happened over some time. */
    private static final class Events {
        final int[] presses = new int[CODES];
        final int[] releases = new int[CODES];
        double dx;
        double dy;
        double scroll;

        void clear() {
            Arrays.fill(presses, 0);
            Arrays.fill(releases, 0);
            dx = dy = scroll = 0;
        }

        void add(Events other) {
            for (int code = 0; code < CODES; code++) {
                presses[code] += other.presses[code];
                releases[code] += other.releases[code];
            }
            dx += other.dx;
            dy += other.dy;
            scroll += other.scroll;
        }

        void takeOneOfEach(Events other) {
            for (int code = 0; code < CODES; code++) {
                presses[code] = Math.min(other.presses[code], 1);
                releases[code] = Math.min(other.releases[code], 1);
                other.presses[code] -= presses[code];
                other.releases[code] -= releases[code];
            }
            dx = other.dx;
            dy = other.dy;
            scroll = other.scroll;
            other.dx = other.dy = other.scroll = 0;
        }
    }
}
