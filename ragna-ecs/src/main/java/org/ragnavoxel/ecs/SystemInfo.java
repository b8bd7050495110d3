package org.ragnavoxel.ecs;

/** A system as {@link Scheduler#systems()} found it. Immutable. */
public final class SystemInfo {
    private final String name;
    private final Stage stage;
    private final double lastMs;

    SystemInfo(String name, Stage stage, double lastMs) {
        this.name = name;
        this.stage = stage;
        this.lastMs = lastMs;
    }

    /** {@return the name it was added under} */
    public String name() {
        return name;
    }

    /** {@return when it runs} */
    public Stage stage() {
        return stage;
    }

    /** {@return how many milliseconds its last run took, or 0 before the first} */
    public double lastMs() {
        return lastMs;
    }

    @Override
    public String toString() {
        return name + " in " + stage + ", " + lastMs + " ms";
    }
}
