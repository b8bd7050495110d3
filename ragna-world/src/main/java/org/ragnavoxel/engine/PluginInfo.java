package org.ragnavoxel.engine;

/** A plugin as {@link Engine#plugins()} found it. Immutable. */
public final class PluginInfo {
    private final String name;
    private final double lastMs;

    PluginInfo(String name, double lastMs) {
        this.name = name;
        this.lastMs = lastMs;
    }

    /** Returns its {@linkplain Plugin#name name}. */
    public String name() {
        return name;
    }

    /** Returns the sum of the milliseconds that each of its systems took when it last ran. */
    public double lastMs() {
        return lastMs;
    }

    @Override
    public String toString() {
        return name + ", " + lastMs + " ms";
    }
}
