package org.ragnavoxel.input.internal;

import static java.util.stream.Collectors.toUnmodifiableList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.GamepadAxis;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.InputEvent;
import org.ragnavoxel.input.InputEvent.AxisMoved;
import org.ragnavoxel.input.InputEvent.GamepadConnected;
import org.ragnavoxel.input.InputEvent.GamepadDisconnected;
import org.ragnavoxel.input.InputEvent.KeyRepeated;
import org.ragnavoxel.input.InputEvent.MouseMoved;
import org.ragnavoxel.input.InputEvent.PointerMoved;
import org.ragnavoxel.input.InputEvent.Pressed;
import org.ragnavoxel.input.InputEvent.Released;
import org.ragnavoxel.input.InputEvent.Scrolled;
import org.ragnavoxel.input.InputEvent.TextComposed;
import org.ragnavoxel.input.InputEvent.TextTyped;
import org.ragnavoxel.input.InputFilter;
import org.ragnavoxel.input.MouseMotion;
import org.ragnavoxel.work.ThreadGuard;

/** Takes each event through the filters, and shows the game what is left. */
final class Dispatcher {
    // A stick goes up at less than it went down, so that a trembling thumb does not press twice.
    private static final double PRESS_AT = 0.5;
    private static final double RELEASE_AT = 0.35;

    private static final int MAX_NOTCHES = 100;

    /** The first to be asked is first. */
    final List<InputFilter> filters = new CopyOnWriteArrayList<>();

    /** What the game has been shown in this frame. */
    final List<InputEvent> shown = new ArrayList<>();

    List<Pad> pads = List.of();
    double pointerX;
    double pointerY;
    String composition = "";

    private final Devices devices;
    private final InputPlatform platform;
    private final ThreadGuard guard;
    private final Map<GamepadConnected, Pad> known = new HashMap<>();
    private @Nullable CompletableFuture<Control> choice;
    private double partOfNotch;

    Dispatcher(Devices devices, InputPlatform platform, ThreadGuard guard) {
        this.devices = devices;
        this.platform = platform;
        this.guard = guard;
    }

    CompletableFuture<Control> nextControl() {
        if (choice != null) {
            choice.cancel(false);
        }
        var next = new CompletableFuture<Control>();
        choice = next;
        return next;
    }

    void dispatch(InputEvent event) {
        Tally tally = devices.desk.ofFrame;
        switch (event) {
            case Pressed e -> push(e.control(), e.gamepad(), true);
            case Released e -> push(e.control(), e.gamepad(), false);
            case AxisMoved e -> move(e);
            case KeyRepeated e -> {
                if (!consumed(e) && devices.desk.held(e.key())) {
                    shown.add(e);
                }
            }
            case PointerMoved e -> {
                pointerX = e.x();
                pointerY = e.y();
                tellAll(e);
            }
            case MouseMoved e -> {
                if (passes(e)) {
                    tally.dx += e.dx();
                    tally.dy += e.dy();
                }
            }
            case Scrolled e -> scroll(e);
            case TextTyped e -> {
                if (passes(e)) {
                    tally.text.append(e.text());
                }
            }
            case TextComposed e -> composition = passes(e) ? e.text() : "";
            case GamepadConnected e -> connect(e);
            case GamepadDisconnected e -> disconnect(e.gamepad());
        }
    }

    /** Shows the game a release of all that it sees held, and sticks at rest. */
    void releaseAll() {
        for (int i = 0; i < devices.all.size(); i++) {
            DeviceState device = devices.all.get(i);
            Arrays.fill(device.axes, 0);
            for (Control control : Controls.ALL) {
                if (device.show(control, false, devices.frame)) {
                    shown.add(new Released(control, Math.max(0, i - 1)));
                }
            }
        }
    }

    /** Returns the events that bring devices at rest into the present state. */
    List<InputEvent> snapshot() {
        List<InputEvent> events = new ArrayList<>(List.of(new PointerMoved(pointerX, pointerY)));
        pads.forEach(pad -> events.add(new GamepadConnected(pad.number(), pad.name())));
        for (int i = 0; i < devices.all.size(); i++) {
            DeviceState device = devices.all.get(i);
            for (Control control : Controls.ALL) {
                if (device.down[Controls.code(control)] && Controls.axisOf(control) == null) {
                    events.add(new Pressed(control, Math.max(0, i - 1)));
                }
            }
            for (GamepadAxis axis : Controls.AXES) {
                if (device.rawAxes[Controls.code(axis)] != 0) {
                    events.add(new AxisMoved(i - 1, axis, device.rawAxes[Controls.code(axis)]));
                }
            }
        }
        return events;
    }

    /** Returns a dispatcher with no filters, whose own devices are in the state of these. */
    Dispatcher twin() {
        var twin = new Dispatcher(new Devices(), platform, guard);
        snapshot().forEach(twin::dispatch);
        return twin;
    }

    /** Lets go of every key and unplugs every gamepad. */
    void rest() {
        pads.forEach(pad -> disconnect(pad.number()));
        letGo(devices.desk, 0);
        partOfNotch = 0;
    }

    private void push(Control control, int gamepad, boolean down) {
        GamepadAxis axis = Controls.axisOf(control);
        if (axis == null) {
            change(control, gamepad, down);
        } else if (down || devices.gamepad(gamepad).down[Controls.code(control)]) {
            move(
                    new AxisMoved(
                            gamepad,
                            axis,
                            !down ? 0 : control == Controls.positive(axis) ? 1 : -1));
        }
    }

    private void change(Control control, int gamepad, boolean down) {
        DeviceState device = devices.of(control, gamepad);
        if (device.down[Controls.code(control)] == down) {
            return;
        }
        if (control instanceof GamepadButton) {
            plugIn(gamepad);
        }
        device.down[Controls.code(control)] = down;
        InputEvent event = down ? new Pressed(control, gamepad) : new Released(control, gamepad);
        if (!down) {
            filters.forEach(filter -> filter.consume(event));
        } else if (choose(control) || consumed(event)) {
            return;
        }
        if (device.show(control, down, devices.frame)) {
            shown.add(event);
        }
    }

    private void move(AxisMoved event) {
        plugIn(event.gamepad());
        DeviceState device = devices.gamepad(event.gamepad());
        int code = Controls.code(event.axis());
        device.rawAxes[code] = event.value();
        device.axes[code] = passes(event) ? event.value() : 0;
        pressByAxis(event.gamepad(), event.axis());
        GamepadAxis across = Controls.across(event.axis());
        if (across != null) {
            pressByAxis(event.gamepad(), across);
        }
    }

    private void pressByAxis(int gamepad, GamepadAxis axis) {
        DeviceState device = devices.gamepad(gamepad);
        double position = DeviceState.pastDeadZone(device.rawAxes, axis, devices.deadZone);
        GamepadButton positive = Controls.positive(axis);
        GamepadButton negative = Controls.negative(axis);
        GamepadButton towards = position < 0 && negative != null ? negative : positive;
        GamepadButton away = towards == positive ? negative : positive;
        if (away != null) {
            change(away, gamepad, false);
        }
        double needed = device.down[Controls.code(towards)] ? RELEASE_AT : PRESS_AT;
        change(towards, gamepad, Math.abs(position) >= needed);
    }

    private void scroll(Scrolled event) {
        MouseMotion way = event.notches() > 0 ? MouseMotion.WHEEL_UP : MouseMotion.WHEEL_DOWN;
        if (event.notches() == 0 || choose(way) || !passes(event)) {
            return;
        }
        devices.desk.ofFrame.scroll += event.notches();
        double turned = event.notches() + (partOfNotch * event.notches() > 0 ? partOfNotch : 0);
        partOfNotch = turned % 1;
        for (int i = 1; i <= Math.min(Math.abs(turned), MAX_NOTCHES); i++) {
            devices.desk.show(way, true, devices.frame);
            devices.desk.show(way, false, devices.frame);
        }
    }

    private void plugIn(int gamepad) {
        if (pad(gamepad) == null) {
            connect(new GamepadConnected(gamepad, "Gamepad"));
        }
    }

    private void connect(GamepadConnected event) {
        disconnect(event.gamepad());
        Pad pad =
                known.computeIfAbsent(
                        event, e -> new Pad(e.gamepad(), e.name(), devices, platform, guard));
        pad.connected = true;
        pads =
                Stream.concat(pads.stream(), Stream.of(pad))
                        .sorted(Comparator.comparingInt(Pad::number))
                        .collect(toUnmodifiableList());
        tellAll(event);
    }

    private void disconnect(int gamepad) {
        Pad pad = pad(gamepad);
        if (pad != null) {
            letGo(devices.gamepad(gamepad), gamepad);
            pad.connected = false;
            pads = pads.stream().filter(other -> other.connected).collect(toUnmodifiableList());
            tellAll(new GamepadDisconnected(gamepad));
        }
    }

    private void letGo(DeviceState device, int gamepad) {
        Arrays.fill(device.rawAxes, 0);
        Arrays.fill(device.axes, 0);
        for (Control control : Controls.ALL) {
            if (device.down[Controls.code(control)]) {
                change(control, gamepad, false);
            }
        }
    }

    private @Nullable Pad pad(int number) {
        return pads.stream().filter(pad -> pad.number() == number).findAny().orElse(null);
    }

    private boolean choose(Control control) {
        CompletableFuture<Control> waiting = choice;
        choice = null;
        return waiting != null && waiting.complete(control);
    }

    private boolean consumed(InputEvent event) {
        for (InputFilter filter : filters) {
            if (filter.consume(event)) {
                return true;
            }
        }
        return false;
    }

    private boolean passes(InputEvent event) {
        return !consumed(event) && shown.add(event);
    }

    private void tellAll(InputEvent event) {
        filters.forEach(filter -> filter.consume(event));
        shown.add(event);
    }
}
