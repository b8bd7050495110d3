package org.ragnavoxel.vulkan.internal.window;

import static org.lwjgl.sdl.SDLEvents.*;
import static org.lwjgl.sdl.SDLGamepad.*;
import static org.lwjgl.sdl.SDLInit.SDL_INIT_GAMEPAD;

import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.sdl.SDLError;
import org.lwjgl.sdl.SDLHints;
import org.lwjgl.sdl.SDLInit;
import org.lwjgl.sdl.SDL_Event;
import org.ragnavoxel.core.internal.os.NativeCache;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.Gamepad;
import org.ragnavoxel.input.GamepadAxis;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.InputEvent;
import org.ragnavoxel.input.InputSink;

/**
 * Reads and shakes gamepads through SDL, as GLFW cannot shake them. SDL has one queue of events, so
 * of several windows the first has the gamepads. One thread makes, polls and closes it.
 */
final class SdlGamepads implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(SdlGamepads.class.getName());

    // Both enums start with SDL's constants, in its order.
    private static final List<GamepadButton> BUTTONS =
            List.of(GamepadButton.values()).subList(0, SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1);
    private static final List<GamepadAxis> AXES = List.of(GamepadAxis.values());

    private final long[] handles = new long[Gamepad.MAX_COUNT];
    private final int[] ids = new int[Gamepad.MAX_COUNT];
    private @Nullable SDL_Event event;
    private boolean focused = true;
    private int lastUsed;

    /** Starts SDL. If that fails it logs why, and there are no gamepads. */
    SdlGamepads() {
        try {
            event = start() ? SDL_Event.calloc() : null;
        } catch (LinkageError e) {
            LOG.log(Level.WARNING, "There will be no gamepads, as SDL did not load: " + e);
        }
    }

    /** Sends what has happened. Without the focus, gamepads are at rest, as keys are. */
    void poll(InputSink sink, boolean hasFocus) {
        SDL_Event next = event;
        if (next == null) {
            return;
        }
        while (SDL_PollEvent(next)) {
            switch (next.type()) {
                case SDL_EVENT_GAMEPAD_ADDED -> open(next.gdevice().which(), sink);
                case SDL_EVENT_GAMEPAD_REMOVED -> remove(numberOf(next.gdevice().which()), sink);
                case SDL_EVENT_GAMEPAD_BUTTON_DOWN, SDL_EVENT_GAMEPAD_BUTTON_UP -> {
                    var change = next.gbutton();
                    int number = numberOf(change.which());
                    if (focused && number >= 0 && change.button() < BUTTONS.size()) {
                        lastUsed = number;
                        sink.gamepadButton(number, BUTTONS.get(change.button()), change.down());
                    }
                }
                case SDL_EVENT_GAMEPAD_AXIS_MOTION -> {
                    var motion = next.gaxis();
                    int number = numberOf(motion.which());
                    if (focused && number >= 0) {
                        sendAxis(sink, number, motion.axis(), motion.value());
                    }
                }
                default -> {}
            }
        }
        if (focused != hasFocus) {
            focused = hasFocus;
            for (int number = 0; number < handles.length; number++) {
                sendState(sink, number);
            }
        }
    }

    /** Returns what is printed on a face button of the gamepad that was used last. */
    @Nullable String nameOf(Control control) {
        int button = BUTTONS.indexOf(control);
        if (button < 0 || handles[lastUsed] == 0) {
            return null;
        }
        return switch (SDL_GetGamepadButtonLabel(handles[lastUsed], button)) {
            case SDL_GAMEPAD_BUTTON_LABEL_A -> "Button A";
            case SDL_GAMEPAD_BUTTON_LABEL_B -> "Button B";
            case SDL_GAMEPAD_BUTTON_LABEL_X -> "Button X";
            case SDL_GAMEPAD_BUTTON_LABEL_Y -> "Button Y";
            case SDL_GAMEPAD_BUTTON_LABEL_CROSS -> "Cross";
            case SDL_GAMEPAD_BUTTON_LABEL_CIRCLE -> "Circle";
            case SDL_GAMEPAD_BUTTON_LABEL_SQUARE -> "Square";
            case SDL_GAMEPAD_BUTTON_LABEL_TRIANGLE -> "Triangle";
            default -> null;
        };
    }

    void rumble(int number, double low, double high, double seconds) {
        if (handles[number] != 0) {
            int millis = (int) Math.ceil(1000 * seconds);
            // To SDL, a length of 0 has no end.
            int full = millis == 0 ? 0 : 0xFFFF;
            SDL_RumbleGamepad(
                    handles[number],
                    (short) Math.round(low * full),
                    (short) Math.round(high * full),
                    millis);
        }
    }

    @Override
    public void close() {
        if (event != null) {
            for (int number = 0; number < handles.length; number++) {
                remove(number, _ -> {});
            }
            event.free();
            event = null;
            stop();
        }
    }

    private static synchronized boolean start() {
        NativeCache.prepareLwjgl();
        if (SDLInit.SDL_WasInit(SDL_INIT_GAMEPAD) != 0) {
            return false;
        }
        // Ctrl-C is the JVM's.
        SDLHints.SDL_SetHint(SDLHints.SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        if (!SDLInit.SDL_InitSubSystem(SDL_INIT_GAMEPAD)) {
            LOG.log(Level.WARNING, "There will be no gamepads: " + SDLError.SDL_GetError());
            return false;
        }
        return true;
    }

    private static synchronized void stop() {
        SDLInit.SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
    }

    private void open(int id, InputSink sink) {
        int number = numberOf(0);
        long handle = number < 0 || numberOf(id) >= 0 ? 0 : SDL_OpenGamepad(id);
        if (handle != 0) {
            handles[number] = handle;
            ids[number] = id;
            lastUsed = number;
            String name = Objects.requireNonNullElse(SDL_GetGamepadName(handle), "Gamepad");
            sink.send(new InputEvent.GamepadConnected(number, name));
        }
    }

    private void remove(int number, InputSink sink) {
        if (number >= 0 && handles[number] != 0) {
            SDL_CloseGamepad(handles[number]);
            handles[number] = 0;
            ids[number] = 0;
            sink.send(new InputEvent.GamepadDisconnected(number));
        }
    }

    private void sendState(InputSink sink, int number) {
        long handle = handles[number];
        for (int i = 0; handle != 0 && i < BUTTONS.size(); i++) {
            sink.gamepadButton(number, BUTTONS.get(i), focused && SDL_GetGamepadButton(handle, i));
        }
        for (int i = 0; handle != 0 && i < AXES.size(); i++) {
            sendAxis(sink, number, i, focused ? SDL_GetGamepadAxis(handle, i) : 0);
        }
    }

    private static void sendAxis(InputSink sink, int number, int axis, int value) {
        boolean downIsPositive = axis == SDL_GAMEPAD_AXIS_LEFTY || axis == SDL_GAMEPAD_AXIS_RIGHTY;
        double share = (downIsPositive ? -value : value) / (double) Short.MAX_VALUE;
        int least = axis >= SDL_GAMEPAD_AXIS_LEFT_TRIGGER ? 0 : -1;
        sink.gamepadAxis(number, AXES.get(axis), Math.clamp(share, least, 1));
    }

    /** No gamepad has the id 0, so that finds a free number. */
    private int numberOf(int id) {
        for (int number = 0; number < ids.length; number++) {
            if (ids[number] == id) {
                return number;
            }
        }
        return -1;
    }
}
