package org.ragnavoxel.input.internal;

import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.GamepadAxis;

/**
 * One gamepad, or the keyboard with the mouse: what is down on it, and what the game has been let
 * see of that. It deals each press out once to a frame and once to a fixed step.
 */
final class DeviceState {
    /** A trigger has no spring that leaves it off centre, so it needs less of a dead zone. */
    private static final double TRIGGER_SHARE = 0.25;

    // Before the filters.
    final boolean[] down = new boolean[Controls.ALL.size()];
    final double[] rawAxes = new double[Controls.AXES.size()];

    // After them.
    final double[] axes = new double[rawAxes.length];
    final Tally ofFrame = new Tally();
    private final boolean[] held = new boolean[down.length];
    private final long[] pressedInFrame = new long[down.length];
    private final Tally awaitingStep = new Tally();
    private final Tally ofStep = new Tally();
    private Tally shown = ofFrame;

    /** Shows the game a change, and returns whether it is one. */
    boolean show(Control control, boolean isDown, long frame) {
        int code = Controls.code(control);
        if (held[code] == isDown) {
            return false;
        }
        held[code] = isDown;
        if (isDown) {
            pressedInFrame[code] = frame;
        }
        int[] counts = isDown ? ofFrame.presses : ofFrame.releases;
        counts[code]++;
        return true;
    }

    void keepForSteps() {
        awaitingStep.add(ofFrame);
    }

    void beginStep() {
        ofStep.takeOneOfEach(awaitingStep);
        shown = ofStep;
    }

    void skipSteps() {
        awaitingStep.clear();
    }

    void endStep() {
        shown = ofFrame;
    }

    Tally shown() {
        return shown;
    }

    boolean held(Control control) {
        return held[Controls.code(control)];
    }

    /** Returns whether it has just gone down, and in a frame later than the one given. */
    boolean pressed(Control control, long after) {
        int code = Controls.code(control);
        return shown.presses[code] > 0 && pressedInFrame[code] > after;
    }

    /** Returns whether it has just gone up, from a press in a frame later than the one given. */
    boolean released(Control control, long after) {
        int code = Controls.code(control);
        return shown.releases[code] > 0 && pressedInFrame[code] > after;
    }

    /** The value of a key or a button; that of a stick is 0 while its press is hidden. */
    double value(Control control, double deadZone) {
        GamepadAxis axis = Controls.axisOf(control);
        if (axis == null) {
            return held(control) ? 1 : 0;
        }
        if (down[Controls.code(control)] && !held(control)) {
            return 0;
        }
        double position = pastDeadZone(axes, axis, deadZone);
        return Math.max(0, control == Controls.positive(axis) ? position : -position);
    }

    /** The dead zone is round, so that it keeps a stick's direction. */
    static double pastDeadZone(double[] axes, GamepadAxis axis, double deadZone) {
        GamepadAxis across = Controls.across(axis);
        double along = axes[Controls.code(axis)];
        double dead = across == null ? TRIGGER_SHARE * deadZone : deadZone;
        double length = Math.hypot(along, across == null ? 0 : axes[Controls.code(across)]);
        return length <= dead ? 0 : along / length * Math.min(1, (length - dead) / (1 - dead));
    }
}
