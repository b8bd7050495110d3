package org.ragnavoxel.input.internal;

import static org.ragnavoxel.input.InputContext.ANY_GAMEPAD;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.Gamepad;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputEvent;
import org.ragnavoxel.input.InputFilter;
import org.ragnavoxel.input.InputMap;
import org.ragnavoxel.input.InputRecording;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.work.ThreadGuard;

/** Gathers events, and deals each out once to a frame and once to a fixed step. */
public final class InputState implements Input, InputSink {
    private static final String WHAT = "The input";

    private final InputPlatform platform;
    private final ThreadGuard guard;
    private final Devices devices = new Devices();
    private final Dispatcher dispatcher;
    private final Bindings bindings;
    private final Tape tape;
    private final List<InputEvent> shownEvents;
    private List<InputEvent> arrived = new ArrayList<>();
    private List<InputEvent> ofFrame = new ArrayList<>();
    private boolean captured;
    private boolean dispatching;
    private boolean releaseWanted;
    private String ownClipboard = "";

    /** Makes a state with nothing held. */
    public InputState(InputPlatform platform, ThreadGuard guard) {
        this.guard = guard;
        this.platform = platform;
        dispatcher = new Dispatcher(devices, platform, guard);
        bindings = new Bindings(devices, dispatcher, guard);
        tape = new Tape(dispatcher, bindings, this::forgetPresses);
        shownEvents = Collections.unmodifiableList(dispatcher.shown);
        // The JVM would else link the switch over events in the frame of a player's first move.
        new Dispatcher(new Devices(), platform, guard).dispatch(new InputEvent.MouseMoved(0, 0));
    }

    /** Begins a frame of no length. */
    public void beginFrame() {
        beginFrame(0);
    }

    /** Shows the events that have arrived since the last frame. A recording keeps the length. */
    public void beginFrame(double seconds) {
        // What a filter sends is for the next frame.
        List<InputEvent> events = arrived;
        arrived = ofFrame;
        arrived.clear();
        ofFrame = events;
        clearFrame();
        if (releaseWanted) {
            releaseWanted = false;
            dispatcher.releaseAll();
        }
        tape.beginFrame(events, seconds);
        devices.frame++;
        dispatching = true;
        for (int i = 0; i < events.size(); i++) {
            dispatcher.dispatch(events.get(i));
        }
        dispatching = false;
        for (int i = 0; i < devices.all.size(); i++) {
            devices.all.get(i).keepForSteps();
        }
    }

    /** Shows the events that no fixed step has seen. Two taps of a key go to two steps. */
    public void beginStep() {
        for (int i = 0; i < devices.all.size(); i++) {
            devices.all.get(i).beginStep();
        }
    }

    /** Forgets the events that no fixed step has seen. */
    public void skipSteps() {
        for (int i = 0; i < devices.all.size(); i++) {
            devices.all.get(i).skipSteps();
        }
    }

    /** Shows the frame's events again. */
    public void endStep() {
        for (int i = 0; i < devices.all.size(); i++) {
            devices.all.get(i).endStep();
        }
    }

    /** Returns the length that a replay wants for the next frame. */
    public OptionalDouble replayedSeconds() {
        return tape.nextSeconds();
    }

    /** Returns whether it is being recorded or replayed. */
    public boolean isOnTape() {
        return tape.isRunning();
    }

    /** Waits until the bindings are saved. */
    public void close() {
        bindings.close();
    }

    @Override
    public void send(InputEvent event) {
        guard.requireOwner(WHAT);
        arrived.add(Objects.requireNonNull(event, "event"));
    }

    @Override
    public boolean held(Key key) {
        guard.requireOwnerOrSystem(WHAT);
        return devices.held(key, ANY_GAMEPAD);
    }

    @Override
    public boolean held(MouseButton button) {
        guard.requireOwnerOrSystem(WHAT);
        return devices.held(button, ANY_GAMEPAD);
    }

    @Override
    public boolean held(GamepadButton button) {
        guard.requireOwnerOrSystem(WHAT);
        return devices.held(button, ANY_GAMEPAD);
    }

    @Override
    public boolean pressed(Key key) {
        guard.requireOwnerOrSystem(WHAT);
        return devices.pressed(key, ANY_GAMEPAD, Devices.EVER);
    }

    @Override
    public boolean pressed(MouseButton button) {
        guard.requireOwnerOrSystem(WHAT);
        return devices.pressed(button, ANY_GAMEPAD, Devices.EVER);
    }

    @Override
    public boolean pressed(GamepadButton button) {
        guard.requireOwnerOrSystem(WHAT);
        return devices.pressed(button, ANY_GAMEPAD, Devices.EVER);
    }

    @Override
    public boolean released(Key key) {
        guard.requireOwnerOrSystem(WHAT);
        return devices.released(key, ANY_GAMEPAD, Devices.EVER);
    }

    @Override
    public boolean released(MouseButton button) {
        guard.requireOwnerOrSystem(WHAT);
        return devices.released(button, ANY_GAMEPAD, Devices.EVER);
    }

    @Override
    public boolean released(GamepadButton button) {
        guard.requireOwnerOrSystem(WHAT);
        return devices.released(button, ANY_GAMEPAD, Devices.EVER);
    }

    @Override
    public double value(Control control) {
        guard.requireOwnerOrSystem(WHAT);
        return devices.value(control, ANY_GAMEPAD);
    }

    @Override
    public double mouseX() {
        guard.requireOwnerOrSystem(WHAT);
        return dispatcher.pointerX;
    }

    @Override
    public double mouseY() {
        guard.requireOwnerOrSystem(WHAT);
        return dispatcher.pointerY;
    }

    @Override
    public double mouseDeltaX() {
        guard.requireOwnerOrSystem(WHAT);
        return devices.desk.shown().dx;
    }

    @Override
    public double mouseDeltaY() {
        guard.requireOwnerOrSystem(WHAT);
        return devices.desk.shown().dy;
    }

    @Override
    public double scroll() {
        guard.requireOwnerOrSystem(WHAT);
        return devices.desk.shown().scroll;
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
            platform.setMouseCaptured(capture);
            captured = capture;
        }
    }

    @Override
    public List<Gamepad> gamepads() {
        guard.requireOwnerOrSystem(WHAT);
        return List.copyOf(dispatcher.pads);
    }

    @Override
    public InputMap map() {
        guard.requireOwnerOrSystem(WHAT);
        return bindings;
    }

    @Override
    public List<InputEvent> events() {
        guard.requireOwnerOrSystem(WHAT);
        return shownEvents;
    }

    @Override
    public String typedText() {
        guard.requireOwnerOrSystem(WHAT);
        return devices.desk.shown().text.isEmpty() ? "" : devices.desk.shown().text.toString();
    }

    @Override
    public String composition() {
        guard.requireOwnerOrSystem(WHAT);
        return dispatcher.composition;
    }

    @Override
    public void startTextInput(double x, double y, double width, double height) {
        guard.requireOwner(WHAT);
        platform.startTextInput(x, y, width, height);
    }

    @Override
    public void stopTextInput() {
        guard.requireOwner(WHAT);
        platform.stopTextInput();
        dispatcher.composition = "";
    }

    @Override
    public String clipboard() {
        guard.requireOwner(WHAT);
        return tape.readClipboard(Objects.requireNonNullElse(platform.clipboard(), ownClipboard));
    }

    @Override
    public void setClipboard(String text) {
        guard.requireOwner(WHAT);
        ownClipboard = Objects.requireNonNull(text, "text");
        platform.setClipboard(text);
    }

    @Override
    public String nameOf(Control control) {
        guard.requireOwner(WHAT);
        return Objects.requireNonNullElseGet(
                platform.nameOf(control), () -> Controls.usualName(control));
    }

    @Override
    public void addFilter(InputFilter filter) {
        guard.requireOwner(WHAT);
        dispatcher.filters.addFirst(Objects.requireNonNull(filter, "filter"));
    }

    @Override
    public void removeFilter(InputFilter filter) {
        guard.requireOwner(WHAT);
        dispatcher.filters.remove(filter);
    }

    @Override
    public boolean heldUnfiltered(Control control) {
        guard.requireOwnerOrSystem(WHAT);
        return devices.isDown(control);
    }

    @Override
    public void releaseAll() {
        guard.requireOwner(WHAT);
        if (dispatching) {
            dispatcher.releaseAll();
        } else {
            releaseWanted = true;
        }
    }

    @Override
    public void startRecording() {
        guard.requireOwner(WHAT);
        tape.startRecording();
    }

    @Override
    public InputRecording stopRecording() {
        guard.requireOwner(WHAT);
        return tape.stopRecording();
    }

    @Override
    public void replay(InputRecording recording) {
        guard.requireOwner(WHAT);
        tape.replay(recording);
    }

    @Override
    public boolean isReplaying() {
        guard.requireOwnerOrSystem(WHAT);
        return tape.isReplaying();
    }

    @Override
    public InputSink sink() {
        guard.requireOwner(WHAT);
        return this;
    }

    private void clearFrame() {
        dispatcher.shown.clear();
        for (int i = 0; i < devices.all.size(); i++) {
            devices.all.get(i).ofFrame.clear();
        }
    }

    private void forgetPresses() {
        clearFrame();
        skipSteps();
    }
}
