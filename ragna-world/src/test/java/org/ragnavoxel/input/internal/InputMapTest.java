package org.ragnavoxel.input.internal;

import static org.junit.jupiter.api.Assertions.*;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.input.*;
import org.ragnavoxel.work.ThreadGuard;

class InputMapTest {
    private final InputState input = new InputState(_ -> {}, new ThreadGuard());
    private final InputMap map = input.map();
    private final InputContext foot = map.context("on_foot");
    private final InputAction jump = foot.action("jump", Key.SPACE, GamepadButton.SOUTH);
    private final InputAxis strafe =
            foot.axis(
                    "strafe",
                    foot.action("left", Key.A, GamepadButton.LEFT_STICK_LEFT),
                    foot.action("right", Key.D, GamepadButton.LEFT_STICK_RIGHT));

    @TempDir Path folder;

    @Test
    void anActionIsHeldUntilTheLastOfItsControlsGoesUp() {
        input.key(Key.SPACE, true);
        input.gamepadButton(2, GamepadButton.SOUTH, true);
        assertEquals("pressed held", next(jump));
        input.key(Key.SPACE, false);
        assertEquals("held", next(jump));
        Gamepad pad = input.gamepads().getFirst();
        input.send(new InputEvent.GamepadDisconnected(2));
        assertEquals("released", next(jump));
        assertEquals(List.of(), input.gamepads());
        assertFalse(pad.isConnected());
        input.tap(GamepadButton.SOUTH);
        assertEquals("pressed released", next(jump));
        assertEquals("", next(jump));
    }

    @Test
    void theDeadZoneIsRoundAndTheValueGrowsFromItsEdge() {
        assertEquals(0, strafeAt(0.14, 0.14));
        assertEquals(0.5, strafeAt(0.6, 0), 1e-12);
        assertEquals(-1, strafeAt(-1, 0), 1e-12);
        assertEquals(0.1 / Math.hypot(0.1, 1), strafeAt(0.1, 1), 1e-12);
        map.setDeadZone(0);
        assertEquals(0.1, strafeAt(0.1, 0), 1e-12);
        assertEquals(0.1, input.gamepads().getFirst().axis(GamepadAxis.LEFT_X), 1e-12);
    }

    @Test
    void aTremblingStickPressesOnce() {
        int presses = 0;
        for (double x : new double[] {0.59, 0.61, 0.58, 0.62, 0.5, 0.7, 0.1, 0.7}) {
            strafeAt(x, 0);
            presses += strafe.positive().pressed() ? 1 : 0;
        }
        assertEquals(2, presses);
    }

    @Test
    void eachWholeNotchOfTheWheelIsAPress() {
        InputAction zoom = foot.action("zoom", MouseMotion.WHEEL_UP);
        input.scrolled(0.6);
        input.beginFrame();
        assertFalse(zoom.pressed());
        input.scrolled(0.6);
        input.beginFrame();
        assertTrue(zoom.pressed());
        assertEquals(0.6, zoom.value());
    }

    @Test
    void oneKeyEntersAContextAndLeavesItAndAHigherContextTakesOnlyItsOwnControls() {
        InputAction enter = foot.action("enter", Key.E);
        InputContext car = map.context("car").setPriority(1).setEnabled(false);
        InputAction leave = car.action("leave", Key.E);
        input.tap(Key.E);
        assertEquals("pressed released", next(enter));
        car.setEnabled(true);
        assertFalse(leave.pressed());
        input.beginFrame();
        input.beginStep();
        assertFalse(leave.pressed(), "nor in a later step");
        input.endStep();
        input.tap(Key.E);
        input.tap(Key.SPACE);
        assertEquals("", next(enter));
        assertTrue(leave.pressed() && jump.pressed());
        car.setEnabled(false);
        assertFalse(enter.pressed() || leave.pressed());
    }

    @Test
    void eachPlayerHasAGamepad() {
        foot.setGamepad(0);
        InputAction other = map.context("second").setGamepad(1).action("jump", GamepadButton.SOUTH);
        input.gamepadButton(1, GamepadButton.SOUTH, true);
        assertEquals("", next(jump));
        assertTrue(other.pressed());
    }

    @Test
    void textArrivesInOrderAndOnceInAStep() {
        "tool".chars().forEach(letter -> input.type(Character.toString(letter)));
        input.compose("にほ", 2);
        input.beginFrame();
        assertEquals("tool にほ", input.typedText() + " " + input.composition());
        input.compose("", 0);
        input.type("日本");
        input.beginFrame();
        assertEquals("日本 ", input.typedText() + " " + input.composition());
        input.beginStep();
        assertEquals("tool日本", input.typedText());
        input.beginStep();
        assertEquals("", input.typedText());
    }

    @Test
    void whatAFilterConsumesNeverReachesTheGame() {
        input.key(Key.D, true);
        input.beginFrame();
        List<Boolean> shifted = new ArrayList<>();
        InputFilter menu =
                event -> {
                    if (event.equals(new InputEvent.Pressed(Key.SPACE, 0))) {
                        shifted.add(input.heldUnfiltered(Key.LEFT_SHIFT));
                    }
                    return true;
                };
        input.addFilter(menu);
        input.tap(Key.SPACE);
        input.key(Key.LEFT_SHIFT, true);
        input.key(Key.SPACE, true);
        input.key(Key.LEFT_SHIFT, false);
        input.key(Key.D, false);
        input.type("a");
        input.scrolled(1);
        input.mouseMoved(3, 4);
        input.gamepadAxis(0, GamepadAxis.LEFT_X, 1);
        assertEquals("", next(jump));
        assertEquals(List.of(false, true), shifted);
        assertEquals(
                List.of(
                        new InputEvent.Released(Key.D, 0),
                        new InputEvent.GamepadConnected(0, "Gamepad")),
                input.events());
        assertEquals("", input.typedText());
        assertEquals(0, Math.abs(strafe.value()) + input.scroll() + input.mouseDeltaX());
        input.removeFilter(menu);
        input.send(new InputEvent.KeyRepeated(Key.SPACE));
        input.key(Key.SPACE, false);
        assertEquals("", next(jump));
        assertEquals(List.of(), input.events());
    }

    @Test
    void aMenuMakesTheGameLetGo() {
        input.key(Key.SPACE, true);
        strafeAt(1, 0);
        input.releaseAll();
        assertEquals("released", next(jump));
        assertEquals(0, strafeAt(0.9, 0));
        input.key(Key.SPACE, false);
        assertEquals("", next(jump));
    }

    @Test
    void aPlayerRebindsAndTheNextRunHasIt() throws IOException {
        Path file = folder.resolve("new/bindings.properties");
        assertEquals(List.of(), map.keepIn(file));
        var _ = map.nextControl().thenAccept(control -> jump.setBindings(List.of(control, Key.J)));
        input.click(MouseButton.RIGHT);
        assertEquals("", next(jump));
        assertFalse(input.pressed(MouseButton.RIGHT));
        assertEquals(List.of(jump), strafe.negative().conflicts(Key.J));
        strafe.negative().setBindings(List.of());
        map.setSensitivity(2.5);
        map.setLookInverted(true);
        input.close();
        assertEquals(
                List.of(
                        "invertLook=true",
                        "on_foot.jump=MOUSE_RIGHT, J",
                        "on_foot.left=",
                        "sensitivity=2.5"),
                Files.readAllLines(file).subList(1, 5));

        var later = new InputState(_ -> {}, new ThreadGuard());
        assertEquals(List.of(), later.map().keepIn(file));
        InputAction again = later.map().context("on_foot").action("jump", Key.SPACE);
        assertEquals(List.of(MouseButton.RIGHT, Key.J), again.bindings());
        assertTrue(later.map().isLookInverted() && later.map().sensitivity() == 2.5);
        again.reset();
        later.close();
        assertEquals(
                List.of("invertLook=true", "on_foot.left=", "sensitivity=2.5"),
                Files.readAllLines(file).subList(1, 4));
    }

    @Test
    void thePlayerCanChooseTheEnginesDefaultOverTheGames() throws IOException {
        Path file = folder.resolve("b");
        for (int run = 0; run < 2; run++) {
            var state = new InputState(_ -> {}, new ThreadGuard());
            InputMap own = state.map();
            InputAction use = own.context("game").action("use", Key.E);
            use.setBindings(List.of(Key.F));
            own.setLookInverted(true);
            own.setSensitivity(2);
            own.setDeadZone(0.1);
            own.keepIn(file);
            if (run == 0) {
                own.setLookInverted(false);
                own.setSensitivity(1);
                use.setBindings(List.of(Key.E));
                state.close();
                assertFalse(Files.readString(file).contains("deadZone"));
            }
            assertTrue(!own.isLookInverted() && own.sensitivity() == 1 && own.deadZone() == 0.1);
            assertEquals(List.of(Key.E), use.bindings());
            if (run == 1) {
                own.reset();
                assertTrue(own.isLookInverted() && own.sensitivity() == 2);
                assertEquals(List.of(Key.F), use.bindings());
                state.close();
            }
        }
    }

    @Test
    void aSecondPlayersFileGetsNothingOfTheFirsts() {
        map.keepIn(folder.resolve("first"));
        jump.setBindings(List.of(Key.J));
        map.keepIn(folder.resolve("second"));
        assertEquals(jump.defaults(), jump.bindings());
        map.keepIn(folder.resolve("first"));
        assertEquals(List.of(Key.J), jump.bindings());
    }

    @Test
    void aFileFromAnEditorIsReadAndAWrongEntryIsNamedAndKept() throws IOException {
        Path file =
                Files.writeString(
                        folder.resolve("b"),
                        "\uFEFFOn_Foot.Jump = j ;gamepad_east \r\n\r\non_foot.left: SPCAE\r\ndeadZone=0,3\r\n");
        List<String> faults = map.keepIn(file);
        assertEquals(List.of(Key.J, GamepadButton.EAST), jump.bindings());
        assertEquals(strafe.negative().defaults(), strafe.negative().bindings());
        assertEquals(2, faults.size());
        assertTrue(
                faults.get(0).contains("deadZone=0,3")
                        && faults.get(1).contains("'SPCAE' is no control"),
                faults::toString);
        jump.reset();
        input.close();
        assertTrue(Files.readString(file).contains("SPCAE"));
    }

    @Test
    void aFileThatCannotBeReadIsSetAside() throws IOException {
        Path file =
                Files.writeString(folder.resolve("b"), "on_foot.jump=J", StandardCharsets.UTF_16);
        assertTrue(map.keepIn(file).getFirst().contains("UTF-8"));
        map.setDeadZone(0.1);
        input.close();
        try (var files = Files.list(folder)) {
            Path kept = files.filter(each -> !each.equals(file)).findAny().orElseThrow();
            assertEquals("on_foot.jump=J", Files.readString(kept, StandardCharsets.UTF_16));
        }
    }

    @Test
    void everyControlHasAnIdOfItsOwnAndAName() {
        for (Control control : Controls.ALL) {
            assertEquals(control, Controls.ofId(Controls.id(control)));
        }
        assertEquals(
                List.of(
                        "Left Shift",
                        "7",
                        "Keypad 7",
                        "[",
                        "Right Mouse Button",
                        "Button A",
                        "D-pad Up"),
                List.<Control>of(
                                Key.LEFT_SHIFT,
                                Key.DIGIT_7,
                                Key.KP_7,
                                Key.LEFT_BRACKET,
                                MouseButton.RIGHT,
                                GamepadButton.SOUTH,
                                GamepadButton.DPAD_UP)
                        .stream()
                        .map(input::nameOf)
                        .toList());
    }

    private double strafeAt(double x, double y) {
        input.gamepadAxis(0, GamepadAxis.LEFT_X, x);
        input.gamepadAxis(0, GamepadAxis.LEFT_Y, y);
        input.beginFrame();
        return strafe.value();
    }

    private String next(InputAction action) {
        input.beginFrame();
        return ((action.pressed() ? "pressed" : "")
                        + (action.held() ? " held" : "")
                        + (action.released() ? " released" : ""))
                .strip();
    }
}
