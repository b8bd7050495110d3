package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.physx.Filter;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.physics.internal.shape.ShapeCast;
import org.ragnavoxel.voxel.internal.checks.Checks;
import org.ragnavoxel.voxel.query.Face;
import org.ragnavoxel.voxel.query.VoxelFilter;
import org.ragnavoxel.voxel.query.VoxelHit;

/**
 * One ray, sweep or overlap test. They meet voxels and shapes rather than PhysX's stand-ins for
 * them, so they are exact, reach past the colliders, and need not wait for a step.
 */
public final class SceneQueries {
    /**
     * Where a ray or a shape first met something.
     *
     * @param entity null for the terrain
     */
    public record Hit(
            @Nullable Entity entity, Vector3dc point, Vector3dc normal, double distance, int id) {}

    private static final Vector3dc UP = new Vector3d(0, 1, 0);

    private final MemberIndex index;
    private final @Nullable AttachedTerrain terrain;
    private final int layers;
    private final Predicate<SimulationMember> filter;
    private @Nullable Hit first;

    /** Takes the bits of the layers that count, and what has the last word on a member. */
    public SceneQueries(Simulation simulation, int layers, Predicate<SimulationMember> filter) {
        index = simulation.index;
        terrain = (layers & Filter.GROUND.layerBit()) == 0 ? null : simulation.terrain;
        this.layers = layers;
        this.filter = filter;
    }

    public @Nullable Hit raycast(
            Vector3dc origin, Vector3dc given, double maxMetres, VoxelFilter voxels) {
        Checks.inWorld("A ray's origin", origin);
        Vector3dc direction = unit(given, maxMetres);
        VoxelHit hit =
                terrain == null
                        ? null
                        : terrain.voxels.raycast(origin, direction, maxMetres, voxels).orElse(null);
        if (hit != null) {
            Face face = hit.face();
            first =
                    new Hit(
                            null,
                            origin.fma(hit.distance(), direction, new Vector3d()),
                            new Vector3d(face.normalX(), face.normalY(), face.normalZ()),
                            hit.distance(),
                            hit.id());
        }
        index.cast(
                origin,
                origin,
                direction,
                first == null ? maxMetres : first.distance,
                (member, reach) -> {
                    CollisionShape.Entry entry =
                            counts(member)
                                    ? member.placedShape().enter(origin, direction, reach, voxels)
                                    : null;
                    if (entry == null || !filter.test(member)) {
                        return reach;
                    }
                    double distance = entry.distance();
                    Vector3d point = origin.fma(distance, direction, new Vector3d());
                    first = new Hit(member.entity, point, entry.normal(), distance, entry.id());
                    return distance;
                });
        return first;
    }

    public @Nullable Hit sweep(PlacedShape shape, Vector3dc given, double maxMetres) {
        Vector3dc direction = unit(given, maxMetres);
        var cast = new ShapeCast(shape);
        if (terrain != null) {
            take(null, cast.against(terrain.voxels, terrain.materials, direction, maxMetres));
        }
        index.cast(
                cast.min,
                cast.max,
                direction,
                first == null ? maxMetres : first.distance,
                (member, reach) -> {
                    ShapeCast.Hit hit =
                            counts(member)
                                    ? cast.against(member.placedShape(), direction, reach)
                                    : null;
                    if (hit == null || !filter.test(member)) {
                        return reach;
                    }
                    take(member.entity, hit);
                    return hit.distance();
                });
        return first;
    }

    public boolean overlapsTerrain(PlacedShape shape) {
        return terrain != null
                && new ShapeCast(shape).against(terrain.voxels, terrain.materials, UP, 0) != null;
    }

    /** Lists the entities that a shape overlaps, in an order that no earlier query changes. */
    public List<Entity> overlap(PlacedShape shape) {
        var cast = new ShapeCast(shape);
        List<SimulationMember> near = new ArrayList<>();
        index.forEachIn(cast.min, cast.max, near::add);
        List<Entity> found = new ArrayList<>();
        for (SimulationMember member : near) {
            Entity entity = member.entity;
            if (entity != null
                    && counts(member)
                    && cast.overlaps(member.placedShape())
                    && filter.test(member)) {
                found.add(entity);
            }
        }
        found.sort(Comparator.comparingInt(Entity::index));
        return found;
    }

    private void take(@Nullable Entity entity, ShapeCast.@Nullable Hit hit) {
        if (hit != null) {
            first = new Hit(entity, hit.point(), hit.normal(), hit.distance(), hit.id());
        }
    }

    private boolean counts(SimulationMember member) {
        return (layers >> member.layer() & 1) != 0 && member.entity != null && !member.closed;
    }

    private static Vector3dc unit(Vector3dc direction, double maxMetres) {
        Checks.within("maxMetres", maxMetres, 0, Double.POSITIVE_INFINITY);
        if (Checks.finite("A direction", direction).length() == 0) {
            throw new IllegalArgumentException("A direction must not be zero");
        }
        return direction.normalize(new Vector3d());
    }
}
