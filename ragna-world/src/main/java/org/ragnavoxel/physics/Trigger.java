package org.ragnavoxel.physics;

import java.util.Objects;
import org.ragnavoxel.objects.Transform;

/**
 * The component that makes a volume around its entity's {@link Transform} a sensor. It stops
 * nothing, and {@link Physics#onTriggerEnter} tells of the bodies and characters that come into it,
 * if their {@linkplain CollisionLayer layers} meet its own. It does not notice its own entity.
 *
 * @param collider the volume, which the transform places and scales
 */
public record Trigger(Collider collider) {
    /** Checks that there is a collider. */
    public Trigger {
        Objects.requireNonNull(collider, "collider");
    }
}
