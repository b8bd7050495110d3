package org.ragnavoxel.examples.game.play;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.ragnavoxel.app.FlyCamera;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputAction;
import org.ragnavoxel.input.InputAxis;
import org.ragnavoxel.input.InputContext;
import org.ragnavoxel.input.InputEvent;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;

/** The game's actions, which a player can bind to other keys and buttons. */
public final class Controls {
    /** For the command line's help. */
    public static final String TEXT =
            """
            W A S D   Move                       1-7       Choose a tool
            Mouse     Look                       Left      Use the tool
            Space     Jump, swim up or rise      Right     Dig; with the shovel, build
            C         Crouch, dive or sink       Q E       Smaller, larger
            Shift     Go faster                  R         Next shape
            F         Fly or walk                Tab       Next material
            Wheel     Tool; in flight, speed     Z         Undo
            T         Hurry the sun              F1        Hide the HUD
            V         Get in or out              F3        Statistics
            Enter     Chat                       F4, F6    Show colliders, the load
            H         Help                       F5, F9    Quick-save, quick-load
            Esc       Menu                       F11       Full screen\
            """;

    public final InputAction chat;
    public final InputAction quickSave;
    public final InputAction quickLoad;

    /** The fly camera's actions also serve on foot and at the wheel. */
    final InputContext moving;

    final InputAxis ahead;
    final InputAxis sideways;
    final InputAxis upwards;
    final InputAction jump;
    final InputAction crouch;
    final InputAction fast;
    final InputAction fly;
    final InputAction board;

    final InputContext tools;
    final InputAction use;
    final InputAction useOther;
    final InputAction previousTool;
    final InputAction nextTool;
    final InputAction smaller;
    final InputAction larger;
    final InputAction shape;
    final InputAction material;
    final InputAction undo;

    final InputAction hurry;
    final InputAction help;
    final InputAction hideHud;
    final InputAction statistics;
    final InputAction colliders;
    final InputAction load;
    final InputAction fullScreen;

    private final Input input;
    private final Map<Tool, InputAction> slots = new EnumMap<>(Tool.class);
    private boolean onGamepad;

    /** Make the fly camera first. */
    Controls(Input input) {
        this.input = input;
        moving = input.map().context(FlyCamera.CONTEXT).setLabel("Moving");
        ahead = moving.axisNamed("ahead");
        sideways = moving.axisNamed("sideways");
        upwards = moving.axisNamed("upwards");
        // The triggers and the shoulders are for the tools.
        jump = moving.actionNamed("rise").setLabel("Jump, rise or brake");
        jump.setBindings(List.of(Key.SPACE, GamepadButton.SOUTH));
        crouch = moving.actionNamed("sink").setLabel("Crouch or sink");
        crouch.setBindings(List.of(Key.C, Key.LEFT_CONTROL, GamepadButton.EAST));
        fast = moving.actionNamed("fast").setLabel("Go faster");
        fast.setBindings(List.of(Key.LEFT_SHIFT, Key.RIGHT_SHIFT, GamepadButton.LEFT_STICK));
        fly = moving.action("fly_or_walk", Key.F, GamepadButton.NORTH);
        board = moving.action("get_in_or_out", Key.V, GamepadButton.WEST);

        tools = input.map().context("tools");
        use = tools.action("use", MouseButton.LEFT, GamepadButton.RIGHT_TRIGGER);
        useOther = tools.action("dig_or_build", MouseButton.RIGHT, GamepadButton.LEFT_TRIGGER);
        previousTool = tools.action("previous_tool", GamepadButton.LEFT_SHOULDER);
        nextTool = tools.action("next_tool", GamepadButton.RIGHT_SHOULDER);
        smaller = tools.action("smaller", Key.Q, GamepadButton.DPAD_DOWN);
        larger = tools.action("larger", Key.E, GamepadButton.DPAD_UP);
        shape = tools.action("next_shape", Key.R, GamepadButton.DPAD_LEFT);
        material = tools.action("next_material", Key.TAB, GamepadButton.DPAD_RIGHT);
        undo = tools.action("undo", Key.Z, GamepadButton.BACK);
        for (Tool tool : Tool.values()) {
            slots.put(tool, tools.action(tool.label.toLowerCase(Locale.ROOT), tool.key()));
        }

        InputContext game = input.map().context("game");
        hurry = game.action("hurry_the_sun", Key.T, GamepadButton.RIGHT_STICK);
        chat = game.action("chat", Key.ENTER);
        quickSave = game.action("quick-save", Key.F5).setLabel("Quick-save");
        quickLoad = game.action("quick-load", Key.F9).setLabel("Quick-load");
        help = game.action("help", Key.H);
        hideHud = game.action("hide_the_HUD", Key.F1);
        statistics = game.action("statistics", Key.F3);
        colliders = game.action("show_colliders", Key.F4);
        load = game.action("show_the_load", Key.F6);
        fullScreen = game.action("full_screen", Key.F11);
    }

    InputAction slotOf(Tool tool) {
        return Objects.requireNonNull(slots.get(tool));
    }

    /** Notes which device the player has last used. */
    void update() {
        for (InputEvent event : input.events()) {
            if (event instanceof InputEvent.Pressed(Control control, _)) {
                onGamepad = control instanceof GamepadButton;
            }
        }
    }

    /** Returns what an action is bound to on that device, or nothing. */
    String nameOf(InputAction action) {
        return action.bindings().stream()
                .filter(control -> (control instanceof GamepadButton) == onGamepad)
                .findFirst()
                .map(input::nameOf)
                .orElse("");
    }
}
