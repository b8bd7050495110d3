package org.ragnavoxel.physics;

import java.util.Optional;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;

/**
 * A body has run into something. A meeting of two bodies is reported once.
 *
 * @param entity the body's
 * @param other that of another body or a character; empty for the ground
 * @param point where they met, in world metres
 * @param normal of unit length, pointing towards {@code entity}
 * @param speed how fast they closed along the normal, in metres a second
 */
public record Contact(
        Entity entity, Optional<Entity> other, Vector3dc point, Vector3dc normal, double speed) {}
