package org.ragnavoxel.physics;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Subscription;

/** The {@linkplain Joint joints} of a physics. It belongs to the thread of that. */
public final class Joints {
    private final Physics physics;

    private Joints(Physics physics) {
        this.physics = Objects.requireNonNull(physics, "physics");
    }

    /** Returns those of a physics. */
    public static Joints of(Physics physics) {
        return new Joints(physics);
    }

    /**
     * Tells a listener, at the end of each step, of the joints that have broken. It does not hear
     * of one that the game removes, or that is unloaded.
     */
    public Subscription onBreak(Consumer<? super JointBreak> listener) {
        return physics.listen(
                physics.feature(JointSync.class).listeners,
                Objects.requireNonNull(listener, "listener"));
    }

    /**
     * Returns the entities of the joints that have an end on an entity. It looks at every joint.
     */
    public List<Entity> attachedTo(Entity entity) {
        return physics.feature(JointSync.class).attachedTo(entity);
    }
}
