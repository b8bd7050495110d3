package org.ragnavoxel.physics;

import java.util.Objects;
import java.util.function.Consumer;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Subscription;

/** Damages things by their materials, and tells what breaks. It belongs to its physics' thread. */
public final class Destruction {
    private final Physics physics;

    private Destruction(Physics physics) {
        this.physics = Objects.requireNonNull(physics, "physics");
    }

    /** Returns that of a physics. */
    public static Destruction of(Physics physics) {
        return new Destruction(physics);
    }

    /**
     * Damages the terrain, the {@link Debris} and every {@link Breakable} object. Liquids stay.
     * Workers do it within a few frames, in the order of the calls. It is a part of its author's
     * undo step from this call on.
     */
    public void damage(Damage damage) {
        physics.dispatcher()
                .add(Objects.requireNonNull(damage, "damage"), DestructionCauses.DAMAGE);
    }

    /**
     * Tells a listener, at the end of each step, of each material that has broken since the last,
     * the largest amount first. An undo or a redo tells nothing.
     */
    public Subscription onBreak(Consumer<? super BreakEvent> listener) {
        return physics.listen(
                physics.dispatcher().listeners(), Objects.requireNonNull(listener, "listener"));
    }
}
