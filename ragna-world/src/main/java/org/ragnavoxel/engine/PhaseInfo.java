package org.ragnavoxel.engine;

import java.util.List;
import org.ragnavoxel.ecs.SystemInfo;

/** A phase as {@link Engine#phases()} found it. Immutable. */
public final class PhaseInfo {
    private final Phase phase;
    private final double lastMs;
    private final double hookMs;
    private final List<SystemInfo> systems;

    PhaseInfo(Phase phase, double lastMs, double hookMs, List<SystemInfo> systems) {
        this.phase = phase;
        this.lastMs = lastMs;
        this.hookMs = hookMs;
        this.systems = List.copyOf(systems);
    }

    /** Returns which phase it is. */
    public Phase phase() {
        return phase;
    }

    /**
     * Returns the milliseconds that it took in the last whole frame, over all of its fixed steps.
     */
    public double lastMs() {
        return lastMs;
    }

    /**
     * Returns the part of that which went to the game's {@code onFixedStep} or {@code onUpdate}.
     */
    public double hookMs() {
        return hookMs;
    }

    /** Returns its systems in their order: the plugins', as "plugin: name", and the game's. */
    public List<SystemInfo> systems() {
        return systems;
    }

    @Override
    public String toString() {
        return phase + ", " + lastMs + " ms";
    }
}
