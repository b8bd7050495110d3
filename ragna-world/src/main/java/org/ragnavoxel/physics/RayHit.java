package org.ragnavoxel.physics;

import java.util.Optional;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;

/**
 * Where a ray first met something.
 *
 * @param entity that of a body or a character; empty for the terrain
 * @param point in world metres
 * @param normal of unit length, or zero if the ray began inside the terrain
 * @param distance from the ray's origin, in metres
 * @param id the voxel's id in the palette of what was hit, or air for a plain shape
 */
public record RayHit(
        Optional<Entity> entity, Vector3dc point, Vector3dc normal, double distance, int id) {}
