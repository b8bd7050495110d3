package org.ragnavoxel.input.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.Gamepad;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.InputAction;
import org.ragnavoxel.input.InputAxis;
import org.ragnavoxel.input.InputContext;

/** A context of the input map. */
final class ActionSet implements InputContext {
    final Bindings map;
    int gamepad = ANY_GAMEPAD;

    private final String name;
    private final Map<String, BoundAction> actions = new LinkedHashMap<>();
    private final Map<String, InputAxis> axes = new LinkedHashMap<>();
    private String label;
    private boolean enabled = true;
    private int priority;

    ActionSet(String name, Bindings map) {
        this.name = name;
        this.map = map;
        label = Bindings.labelOf(name);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String label() {
        map.guard.requireOwnerOrSystem(Bindings.WHAT);
        return label;
    }

    @Override
    public InputContext setLabel(String text) {
        map.guard.requireOwner(Bindings.WHAT);
        label = Objects.requireNonNull(text, "label");
        return this;
    }

    @Override
    public InputAction action(String action, Control... defaults) {
        map.guard.requireOwner(Bindings.WHAT);
        List<Control> controls = List.of(defaults).stream().distinct().toList();
        BoundAction made =
                actions.computeIfAbsent(
                        Bindings.keyOf(action), _ -> new BoundAction(this, action, controls));
        if (!made.defaults().equals(controls)) {
            throw new IllegalArgumentException(
                    "The action '%s' of '%s' has been made with the defaults %s; actionNamed returns it"
                            .formatted(action, name, made.defaults()));
        }
        map.share();
        return made;
    }

    @Override
    public InputAxis axis(String axis, InputAction negative, InputAction positive) {
        map.guard.requireOwner(Bindings.WHAT);
        if (!actions().containsAll(List.of(negative, positive))) {
            throw new IllegalArgumentException(
                    "The actions of the axis '%s' must belong to '%s'".formatted(axis, name));
        }
        var wanted = new InputAxis(axis, negative, positive);
        InputAxis made = axes.computeIfAbsent(Bindings.keyOf(axis), _ -> wanted);
        if (!made.equals(wanted)) {
            throw new IllegalArgumentException(
                    "The axis '%s' of '%s' has been made of other actions".formatted(axis, name));
        }
        return made;
    }

    @Override
    public InputAction actionNamed(String action) {
        return named("action", actions, action);
    }

    @Override
    public InputAxis axisNamed(String axis) {
        return named("axis", axes, axis);
    }

    @Override
    public List<InputAction> actions() {
        map.guard.requireOwnerOrSystem(Bindings.WHAT);
        return List.copyOf(actions.values());
    }

    @Override
    public boolean isEnabled() {
        map.guard.requireOwnerOrSystem(Bindings.WHAT);
        return enabled;
    }

    @Override
    public InputContext setEnabled(boolean enable) {
        map.guard.requireOwner(Bindings.WHAT);
        if (enabled != enable) {
            enabled = enable;
            map.share();
        }
        return this;
    }

    @Override
    public InputContext setPriority(int value) {
        map.guard.requireOwner(Bindings.WHAT);
        priority = value;
        map.share();
        return this;
    }

    @Override
    public InputContext setGamepad(int number) {
        map.guard.requireOwner(Bindings.WHAT);
        if (number < ANY_GAMEPAD || number >= Gamepad.MAX_COUNT) {
            throw new IllegalArgumentException(
                    "A gamepad's number must be from 0 to 15, or ANY_GAMEPAD, not " + number);
        }
        gamepad = number;
        map.share();
        return this;
    }

    void takeControls(List<ActionSet> all) {
        for (BoundAction action : actions.values()) {
            action.listenTo(
                    action.bindings().stream()
                            .filter(_ -> enabled)
                            .filter(each -> all.stream().noneMatch(over -> over.takes(each, this)))
                            .toList());
        }
    }

    private boolean takes(Control control, ActionSet from) {
        boolean sameDevice =
                !(control instanceof GamepadButton)
                        || gamepad == from.gamepad
                        || Math.min(gamepad, from.gamepad) == ANY_GAMEPAD;
        return enabled
                && priority > from.priority
                && sameDevice
                && actions.values().stream().anyMatch(each -> each.bindings().contains(control));
    }

    private <T> T named(String kind, Map<String, T> all, String wanted) {
        map.guard.requireOwnerOrSystem(Bindings.WHAT);
        T found = all.get(wanted.toLowerCase(Locale.ROOT));
        if (found == null) {
            throw new IllegalArgumentException(
                    "The context '%s' has no %s '%s', but %s"
                            .formatted(name, kind, wanted, all.keySet()));
        }
        return found;
    }
}
