package org.ragnavoxel.physics;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.body.SceneQueries;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.physics.internal.shape.ShapeCast;

/**
 * Rays and sweeps in which some entities have other shapes or places than in the {@link Physics},
 * such as those of a moment ago. The terrain and all other entities are met as they are. Nothing in
 * the physics changes. It belongs to the physics' thread.
 */
public final class Hitboxes {
    private record Hitbox(Entity entity, PlacedShape shape, CollisionLayer layer) {
        /** Returns whether the ball around it comes within a distance of a line. */
        boolean isNear(Vector3dc point, Vector3dc unit, double metres) {
            return shape.toOuter(shape.shape().middle()).sub(point).cross(unit).length()
                    <= metres + shape.scale() * shape.shape().half().length();
        }
    }

    private final Physics physics;
    private final Set<Entity> replaced = new HashSet<>();
    private final List<Hitbox> hitboxes = new ArrayList<>();

    /** Makes one in which all is as it is now. */
    public Hitboxes(Physics physics) {
        this.physics = Objects.requireNonNull(physics, "physics");
    }

    /** Has queries meet an entity, which need be no body, as a shape at a place. */
    public void put(Entity entity, Collider shape, Transform place, CollisionLayer layer) {
        hide(entity);
        hitboxes.add(new Hitbox(entity, shape.at(place), layer));
    }

    /** Has queries pass through the body or the character that an entity has now. */
    public void hide(Entity entity) {
        replaced.add(entity);
    }

    /** Does what {@link Physics#raycast(Vector3dc, Vector3dc, double, QueryFilter)} does. */
    public Optional<RayHit> raycast(
            Vector3dc origin, Vector3dc direction, double maxMetres, QueryFilter filter) {
        Optional<RayHit> present = physics.raycast(origin, direction, maxMetres, others(filter));
        Vector3dc unit = direction.normalize(new Vector3d());
        return first(
                present,
                maxMetres,
                filter,
                box -> box.isNear(origin, unit, 0),
                (box, reach) -> {
                    CollisionShape.Entry entry =
                            box.shape.enter(origin, unit, reach, filter.voxels);
                    return entry == null
                            ? null
                            : new SceneQueries.Hit(
                                    box.entity,
                                    origin.fma(entry.distance(), unit, new Vector3d()),
                                    entry.normal(),
                                    entry.distance(),
                                    entry.id());
                });
    }

    /**
     * Does what {@link Physics#sweep(Collider, Transform, Vector3dc, double, QueryFilter)} does.
     */
    public Optional<RayHit> sweep(
            Collider shape,
            Transform from,
            Vector3dc direction,
            double maxMetres,
            QueryFilter filter) {
        Optional<RayHit> present = physics.sweep(shape, from, direction, maxMetres, others(filter));
        Vector3dc unit = direction.normalize(new Vector3d());
        var cast = new ShapeCast(shape.placedAt(from));
        Vector3dc middle = new Vector3d(cast.min).lerp(cast.max, 0.5);
        double radius = middle.distance(cast.max);
        return first(
                present,
                maxMetres,
                filter,
                box -> box.isNear(middle, unit, radius),
                (box, reach) -> {
                    ShapeCast.Hit hit = cast.against(box.shape, unit, reach);
                    return hit == null
                            ? null
                            : new SceneQueries.Hit(
                                    box.entity,
                                    hit.point(),
                                    hit.normal(),
                                    hit.distance(),
                                    hit.id());
                });
    }

    private QueryFilter others(QueryFilter filter) {
        return filter.matching(entity -> !replaced.contains(entity));
    }

    private Optional<RayHit> first(
            Optional<RayHit> present,
            double maxMetres,
            QueryFilter filter,
            Predicate<Hitbox> near,
            BiFunction<Hitbox, Double, SceneQueries.@Nullable Hit> test) {
        Optional<RayHit> first = present;
        for (Hitbox box : hitboxes) {
            if ((filter.layers >> box.layer.index() & 1) != 0
                    && near.test(box)
                    && filter.entities.test(box.entity)) {
                SceneQueries.Hit hit =
                        test.apply(box, first.map(RayHit::distance).orElse(maxMetres));
                first = hit == null ? first : Optional.of(new RayHit(hit));
            }
        }
        return first;
    }
}
