package org.ragnavoxel.vulkan.internal.window;

import static org.junit.jupiter.api.Assertions.*;
import static org.lwjgl.sdl.SDLGamepad.*;
import static org.lwjgl.sdl.SDLJoystick.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.lwjgl.sdl.SDL_VirtualJoystickDesc;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.ragnavoxel.input.*;
import org.ragnavoxel.input.internal.InputState;
import org.ragnavoxel.work.ThreadGuard;

/** Plugs in SDL's virtual gamepad. */
class SdlGamepadsTest {
    private final InputState input = new InputState(_ -> {}, new ThreadGuard());

    @Test
    void aGamepadIsPluggedInPlayedShakenAndUnplugged() {
        List<String> rumbles = new ArrayList<>();
        try (var pads = new SdlGamepads();
                var stack = MemoryStack.stackPush()) {
            var description = SDL_VirtualJoystickDesc.calloc(stack);
            SDL_INIT_INTERFACE(description);
            description
                    .type((short) SDL_JOYSTICK_TYPE_GAMEPAD)
                    .name(stack.UTF8("Made up"))
                    .vendor_id((short) 0x054C)
                    .product_id((short) 0x09CC)
                    .naxes((short) SDL_GAMEPAD_AXIS_COUNT)
                    .nbuttons((short) 15)
                    .Rumble((_, low, high) -> rumbles.add((low & 0xFFFF) + " " + (high & 0xFFFF)));
            int id = SDL_AttachVirtualJoystick(description);
            frame(pads, true);
            Gamepad pad =
                    input.gamepads().stream()
                            .filter(each -> each.name().equals("Made up"))
                            .findAny()
                            .orElseThrow();
            long joystick = SDL_GetJoystickFromID(id);
            assertEquals("Cross", pads.nameOf(GamepadButton.SOUTH));

            for (int button = 0; button < 15; button++) {
                SDL_SetJoystickVirtualButton(joystick, button, true);
                frame(pads, true);
                var event = (InputEvent.Pressed) input.events().getLast();
                String known = SDL_GetGamepadStringForButton(button);
                if (!Set.of("a", "b", "x", "y").contains(known)) {
                    assertEquals(
                            known,
                            event.control()
                                    .toString()
                                    .toLowerCase(Locale.ROOT)
                                    .replace("dpad", "dp")
                                    .replace("_", ""));
                }
            }
            SDL_SetJoystickVirtualAxis(joystick, SDL_GAMEPAD_AXIS_LEFTY, Short.MIN_VALUE);
            SDL_SetJoystickVirtualAxis(joystick, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, Short.MAX_VALUE);
            frame(pads, true);
            assertEquals(1, pad.axis(GamepadAxis.LEFT_Y));
            assertTrue(
                    pad.pressed(GamepadButton.LEFT_STICK_UP)
                            && pad.pressed(GamepadButton.RIGHT_TRIGGER));

            frame(pads, false);
            assertTrue(pad.released(GamepadButton.SOUTH) && pad.axis(GamepadAxis.LEFT_Y) == 0);
            frame(pads, true);
            assertTrue(pad.held(GamepadButton.SOUTH) && pad.axis(GamepadAxis.LEFT_Y) == 1);

            pads.rumble(pad.number(), 1, 0.25, 30);
            pads.rumble(pad.number(), 1, 1, 0);
            assertEquals(List.of("65535 16384", "0 0"), rumbles);

            SDL_DetachVirtualJoystick(id);
            frame(pads, true);
            assertTrue(input.released(GamepadButton.SOUTH) && !pad.isConnected());
            description.Rumble().free();
        }
    }

    @Test
    void theCaretOfAPreEditCountsChars() {
        try (var stack = MemoryStack.stackPush()) {
            long text = MemoryUtil.memAddress(stack.ints(0x20BB7, 'a', 'b'));
            assertEquals(
                    new InputEvent.TextComposed("\uD842\uDFB7ab", 3),
                    Keyboard.composed(text, 3, 2));
            assertEquals(new InputEvent.TextComposed("", 0), Keyboard.composed(0, 0, 0));
        }
    }

    private void frame(SdlGamepads pads, boolean focused) {
        pads.poll(input, focused);
        input.beginFrame();
    }
}
