package org.ragnavoxel.physics;

import java.util.Optional;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.body.SceneQueries;

/** Where a ray or a swept shape first met something. Immutable. */
public final class RayHit {
    private final SceneQueries.Hit hit;

    RayHit(SceneQueries.Hit hit) {
        this.hit = hit;
    }

    /** Returns the entity of the body or the character; empty for the terrain. */
    public Optional<Entity> entity() {
        return Optional.ofNullable(hit.entity());
    }

    /** Returns the point in world metres. */
    public Vector3dc point() {
        return hit.point();
    }

    /** Returns the normal of unit length, or zero if a ray or a sweep began inside. */
    public Vector3dc normal() {
        return hit.normal();
    }

    /** Returns how far the ray or the shape went, in metres. */
    public double distance() {
        return hit.distance();
    }

    /** Returns the voxel's id in the palette of what was hit, or air for a plain shape. */
    public int id() {
        return hit.id();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RayHit that && hit.equals(that.hit);
    }

    @Override
    public int hashCode() {
        return hit.hashCode();
    }

    @Override
    public String toString() {
        return "Ray" + hit;
    }
}
