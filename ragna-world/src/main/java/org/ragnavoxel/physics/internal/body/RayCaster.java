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
            Predicate<? super Entity> filter) {
        Checks.inWorld("A ray's origin", origin);
        Checks.within("A ray's maxMetres", maxMetres, 0, Double.POSITIVE_INFINITY);
        if (Checks.finite("A ray's direction", given).length() == 0) {
            throw new IllegalArgumentException("A ray's direction must not be zero");
        }
        Vector3dc direction = given.normalize(new Vector3d());
        Hit nearest = null;
        if (simulation.terrain != null) {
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
        var offset = new Vector3d();
        for (SimulationMember member : simulation.members()) {
            member.min.add(member.max, offset).mul(0.5).sub(origin);
            double along = offset.dot(direction);
            if (member.entity == null
                    || member.closed
                    || offset.lengthSquared() - along * along
                            > member.min.distanceSquared(member.max) / 4
                    || !filter.test(member.entity)) {
                continue;
            }
            CollisionShape.Entry entry =
                    member.enter(
                            origin, direction, nearest == null ? maxMetres : nearest.distance());
            if (entry != null) {
                nearest =
                        new Hit(
                                member.entity,
                                origin.fma(entry.distance(), direction, new Vector3d()),
                                entry.normal(),
                                entry.distance(),
                                entry.id());
            }
        }
        return Optional.ofNullable(nearest);
    }
}
