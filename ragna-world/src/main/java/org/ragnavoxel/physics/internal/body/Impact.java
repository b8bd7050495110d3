package org.ragnavoxel.physics.internal.body;

import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;

/**
 * A body has run into something.
 *
 * @param other null for the ground
 * @param normal pointing towards {@code entity}
 * @param impulse in newton seconds
 */
public record Impact(
        Entity entity,
        @Nullable Entity other,
        Vector3dc point,
        Vector3dc normal,
        double speed,
        double impulse) {}
