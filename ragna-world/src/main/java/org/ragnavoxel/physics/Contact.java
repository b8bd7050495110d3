package org.ragnavoxel.physics;

import java.util.Optional;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.body.Impact;

/** A body has run into something. A meeting of two bodies is reported once. Immutable. */
public final class Contact {
    private final Impact impact;

    Contact(Impact impact) {
        this.impact = impact;
    }

    /** Returns the body's entity. */
    public Entity entity() {
        return impact.entity();
    }

    /** Returns the entity of the other body or the character; empty for the ground. */
    public Optional<Entity> other() {
        return Optional.ofNullable(impact.other());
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

    @Override
    public String toString() {
        return "Contact of %s with %s at %s m/s"
                .formatted(entity(), other().map(Entity::toString).orElse("the ground"), speed());
    }
}
