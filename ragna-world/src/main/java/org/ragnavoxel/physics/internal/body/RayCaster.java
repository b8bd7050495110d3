package org.ragnavoxel.physics.internal.body;

import java.util.Optional;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.Checks;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.voxel.query.Face;
import org.ragnavoxel.voxel.query.VoxelHit;

/**
 * Casts rays at voxels and shapes rather than at PhysX's stand-ins for them, so they are exact,
 * reach past the colliders, and need not wait for a step.
 */
public final class RayCaster {
    /**
     * Where a ray first met something.
     *
     * @param entity null for the terrain
     */
    public record Hit(
            @Nullable Entity entity, Vector3dc point, Vector3dc normal, double distance, int id) {}

    private RayCaster() {}

    /** Returns the nearest hit on the terrain, or on an entity that a filter accepts. */
    public static Optional<Hit> cast(
            Simulation simulation,
            Vector3dc origin,
            Vector3dc given,
            double maxMetres,
            boolean withTerrain,
            Predicate<SimulationMember> filter) {
        Checks.inWorld("A ray's origin", origin);
        Checks.within("A ray's maxMetres", maxMetres, 0, Double.POSITIVE_INFINITY);
        if (Checks.finite("A ray's direction", given).length() == 0) {
            throw new IllegalArgumentException("A ray's direction must not be zero");
        }
        Vector3dc direction = given.normalize(new Vector3d());
        Hit nearest = null;
        if (withTerrain && simulation.terrain != null) {
            VoxelHit hit =
                    simulation.terrain.voxels.raycast(origin, direction, maxMetres).orElse(null);
            if (hit != null) {
                Face face = hit.face();
                nearest =
                        new Hit(
                                null,
                                origin.fma(hit.distance(), direction, new Vector3d()),
                                new Vector3d(face.normalX(), face.normalY(), face.normalZ()),
                                hit.distance(),
                                hit.id());
            }
        }
        Hit[] first = {nearest};
        simulation.index.cast(
                origin,
                origin,
                direction,
                nearest == null ? maxMetres : nearest.distance(),
                (member, reach) -> {
                    Entity entity = member.entity;
                    CollisionShape.Entry entry =
                            entity == null || member.closed
                                    ? null
                                    : member.placedShape().enter(origin, direction, reach);
                    if (entity == null || entry == null || !filter.test(member)) {
                        return reach;
                    }
                    Vector3d point = origin.fma(entry.distance(), direction, new Vector3d());
                    first[0] = new Hit(entity, point, entry.normal(), entry.distance(), entry.id());
                    return entry.distance();
                });
        return Optional.ofNullable(first[0]);
    }
}
