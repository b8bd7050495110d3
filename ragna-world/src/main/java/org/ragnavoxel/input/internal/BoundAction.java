package org.ragnavoxel.input.internal;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.InputAction;

/** An action, which reads its state from that of the controls that it has at the moment. */
final class BoundAction implements InputAction {
    private final ActionSet context;
    private final Devices devices;
    private final String name;
    private final String entry;
    private final List<Control> defaults;
    private String label;

    /** The bindings that no other context has taken, and the frame in which it got each. */
    private List<Control> live = List.of();

    private long[] since = {};

    BoundAction(ActionSet context, String name, List<Control> defaults) {
        this.context = context;
        this.name = name;
        this.defaults = defaults;
        devices = context.map.devices;
        entry = context.name() + "." + name;
        label = Bindings.labelOf(name);
    }

    void listenTo(List<Control> controls) {
        since =
                controls.stream()
                        .mapToInt(live::indexOf)
                        .mapToLong(known -> known < 0 ? devices.frame : since[known])
                        .toArray();
        live = controls;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String label() {
        requireReader();
        return label;
    }

    @Override
    public InputAction setLabel(String text) {
        context.map.guard.requireOwner(Bindings.WHAT);
        label = Objects.requireNonNull(text, "label");
        return this;
    }

    @Override
    public boolean held() {
        requireReader();
        for (int i = 0; i < live.size(); i++) {
            if (devices.held(live.get(i), context.gamepad)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean pressed() {
        requireReader();
        for (int i = 0; i < live.size(); i++) {
            if (devices.pressed(live.get(i), context.gamepad, since[i])) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean released() {
        requireReader();
        for (int i = 0; i < live.size(); i++) {
            if (devices.released(live.get(i), context.gamepad, since[i])) {
                return !held();
            }
        }
        return false;
    }

    @Override
    public double value() {
        requireReader();
        double most = 0;
        for (int i = 0; i < live.size(); i++) {
            most = Math.max(most, devices.value(live.get(i), context.gamepad));
        }
        return most;
    }

    @Override
    public List<Control> defaults() {
        return defaults;
    }

    @Override
    public List<Control> bindings() {
        requireReader();
        return context.map.controlsOf(entry, defaults);
    }

    @Override
    public void setBindings(List<? extends Control> controls) {
        context.map.guard.requireOwner(Bindings.WHAT);
        context.map.set(entry, idsOf(controls), idsOf(defaults));
    }

    @Override
    public void reset() {
        setBindings(defaults);
    }

    @Override
    public List<InputAction> conflicts(Control control) {
        return context.actions().stream()
                .filter(other -> !other.equals(this) && other.bindings().contains(control))
                .toList();
    }

    @Override
    public String toString() {
        return entry;
    }

    private static String idsOf(List<? extends Control> controls) {
        return controls.stream().map(Controls::id).collect(Collectors.joining(", "));
    }

    private void requireReader() {
        context.map.guard.requireOwnerOrSystem(Bindings.WHAT);
    }
}
