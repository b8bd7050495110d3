package org.ragnavoxel.ecs;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.run.Permissions;

/** A system in a scheduler. A world knows it by this object's identity. */
final class ScheduledSystem {
    final String name;
    final Stage stage;
    final @Nullable Access access;
    final @Nullable Permissions permissions;

    /** One of the two. */
    private final @Nullable GameSystem system;

    final @Nullable LoopSystem loop;
    long lastNanos;

    ScheduledSystem(
            String name,
            Stage stage,
            @Nullable Access access,
            @Nullable GameSystem system,
            @Nullable LoopSystem loop) {
        this.name = Objects.requireNonNull(name, "name");
        this.stage = Objects.requireNonNull(stage, "stage");
        Objects.requireNonNull(system == null ? loop : system, "system");
        this.access = access;
        this.system = system;
        this.loop = loop;
        permissions = access == null ? null : access.permissions(name);
    }

    /** Whether it can be in one group with a neighbour. */
    boolean joins(ScheduledSystem other) {
        return stage == other.stage
                && ((access != null && other.access != null)
                        || (loop != null && other.loop != null));
    }

    boolean conflictsWith(ScheduledSystem other) {
        return access == null || other.access == null || access.conflictsWith(other.access);
    }

    void run(World world, float seconds) {
        long start = System.nanoTime();
        try {
            Objects.requireNonNull(system).run(world, seconds);
        } finally {
            lastNanos = System.nanoTime() - start;
        }
    }
}
