package org.ragnavoxel.net.internal.entities;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.ragnavoxel.animation.Bone;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.CollisionLayer;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Hitboxes;
import org.ragnavoxel.physics.RigidBody;

/** Gives entities the hitboxes of an earlier tick. A figure with parts is hit by those alone. */
final class Rewinder {
    private final World world;

    /** Empty for a model with no solid voxel, such as a flame. */
    private final Map<ObjectModel, Optional<Collider>> shapes = new WeakHashMap<>();

    Rewinder(World world) {
        this.world = world;
    }

    void add(Hitboxes boxes, Tracked root, double tick) {
        Set<Tracked> figures = Set.of();
        for (Tracked member : root.members.reversed()) {
            Entity entity = member.entity;
            PoseHistory history = member.history;
            if (history == null || !world.alive(entity)) {
                continue;
            }
            if (world.has(entity, RigidBody.class)) {
                RigidBody body = world.get(entity, RigidBody.class);
                if (!history.isStillSince(tick) && !body.isClosed()) {
                    boxes.put(
                            entity,
                            body.collider(),
                            history.at(tick),
                            layerOf(
                                    entity,
                                    world.has(entity, Debris.class)
                                            ? CollisionLayer.DEBRIS
                                            : CollisionLayer.DEFAULT));
                }
            } else if (world.has(entity, VoxelObject.class)
                    && (world.has(entity, Bone.class)
                            || (world.has(entity, Avatar.class)
                                    && !world.has(entity, CharacterController.class)))) {
                Tracked figure = member;
                while (figure.parent != null && world.has(figure.entity, Bone.class)) {
                    figure = figure.parent;
                }
                if (addPart(boxes, entity, figure.entity, history.at(tick))
                        && !figures.contains(figure)) {
                    figures = new HashSet<>(figures);
                    figures.add(figure);
                }
            } else if (figures.contains(member)) {
                boxes.hide(entity);
            } else if (world.has(entity, CharacterController.class)
                    && !history.isStillSince(tick)) {
                addCapsule(boxes, entity, history.at(tick), history.heightAt(tick));
            }
        }
    }

    private boolean addPart(Hitboxes boxes, Entity part, Entity figure, Transform place) {
        Collider collider =
                shapes.computeIfAbsent(
                                world.get(part, VoxelObject.class).model(), Rewinder::shapeOf)
                        .orElse(null);
        if (collider != null) {
            boolean walks =
                    world.has(figure, CharacterController.class) || world.has(figure, Avatar.class);
            boxes.put(
                    part,
                    collider,
                    place,
                    layerOf(figure, walks ? CollisionLayer.CHARACTER : CollisionLayer.DEFAULT));
        }
        return collider != null;
    }

    private void addCapsule(Hitboxes boxes, Entity entity, Transform feet, double height) {
        CharacterController character = world.get(entity, CharacterController.class);
        if (!character.isClosed() && height >= 2 * character.radiusMetres()) {
            boxes.put(
                    entity,
                    Collider.capsule(character.radiusMetres(), height),
                    Transform.at(feet.x(), feet.y() + height / 2, feet.z()),
                    layerOf(entity, CollisionLayer.CHARACTER));
        }
    }

    private CollisionLayer layerOf(Entity entity, CollisionLayer usual) {
        return world.has(entity, CollisionLayer.class)
                ? world.get(entity, CollisionLayer.class)
                : usual;
    }

    private static Optional<Collider> shapeOf(ObjectModel model) {
        try {
            return Optional.of(Collider.of(model));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }
}
