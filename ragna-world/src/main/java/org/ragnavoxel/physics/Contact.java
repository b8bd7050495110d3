package org.ragnavoxel.physics;

import java.util.Optional;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.body.Impact;

/**
 * A body has run into something. Each pair, the ground being one thing, is reported at most once in
 * a step. Immutable.
 */
public final class Contact {
    private final Impact impact;
    private final int id;

    Contact(Impact impact, int id) {
        this.impact = impact;
        this.id = id;
    }

    /** Returns the body's entity. */
    public Entity entity() {
        return impact.entity();
    }

    /** Returns the entity of the other body or the character; empty for the ground. */
    public Optional<Entity> other() {
        return Optional.ofNullable(impact.other());
    }

    /**
     * Returns the id of the ground's voxel there; air for another body, or a chunk not in memory.
     */
    public int id() {
        return id;
    }

    /** Returns where they met, in world metres. */
    public Vector3dc point() {
        return impact.point();
    }

    /** Returns the normal of unit length, which points towards {@link #entity}. */
    public Vector3dc normal() {
        return impact.normal();
    }

    /** Returns how fast they closed along the normal, in metres a second. */
    public double speed() {
        return impact.speed();
    }

    /**
     * Returns the impulse between them along the normal, in newton seconds. It grows with their
     * masses as well as their speed, so it says how hard a blow is.
     */
    public double impulse() {
        return impact.impulse();
    }

    @Override
    public String toString() {
        return "Contact of %s with %s at %s m/s"
                .formatted(entity(), other().map(Entity::toString).orElse("the ground"), speed());
    }
}
