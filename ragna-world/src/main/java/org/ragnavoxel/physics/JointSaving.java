package org.ragnavoxel.physics;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.saving.internal.SavedWorld;

/**
 * Has joints saved with their bodies. The three may lie in three chunks, which come and go in any
 * order, so a body is held still while its joint or the other end is missing.
 */
final class JointSaving {
    /**
     * The component by which a saved body knows of its joints before they are loaded.
     *
     * @param reachMetres how far away they and their other ends may lie
     */
    record Jointed(List<Entity> joints, double reachMetres) {
        Jointed {
            joints = List.copyOf(joints);
        }
    }

    private static final double MARGIN_METRES = 2;

    private final World world;
    private final SavedWorld saved;
    private final Query1<Jointed> jointed;

    JointSaving(World world) {
        this.world = world;
        saved = SavedWorld.of(world);
        jointed = world.query(Jointed.class).readOnly(Jointed.class).with(Transform.class);
    }

    /** Returns whether a joint has an entity to itself, as it should, which may then be moved. */
    static boolean isOwnEntity(World world, Entity entity, Joint joint) {
        return !entity.equals(joint.body().entity())
                && !entity.equals(joint.base().entity())
                && !world.has(entity, RigidBody.class)
                && !world.has(entity, CharacterController.class);
    }

    /** Puts a joint's entity at its base's end, which decides the chunk that it is saved with. */
    void place(Entity entity, Joint joint) {
        Transform at = JointEnd.placeOf(world, joint.base());
        if (at != null
                && isOwnEntity(world, entity, joint)
                && !world.has(entity, LocalTransform.class)) {
            Transform wanted = Transform.at(at.x(), at.y(), at.z());
            if (!world.has(entity, Transform.class)) {
                world.add(entity, wanted);
            } else if (!world.get(entity, Transform.class).position().equals(at.position())) {
                world.set(entity, world.get(entity, Transform.class).withPosition(at.position()));
            }
        }
    }

    /** Has a joint saved if the entities at its ends are, and notes on those a joint that is. */
    void enrol(Entity entity, Joint joint) {
        Saved manner = savedFor(entity, joint);
        if (manner != null) {
            world.add(entity, manner);
        }
        if (saved.isSaved(entity)) {
            note(entity, joint, joint.body().entity());
            note(entity, joint, joint.base().entity());
        }
    }

    /**
     * Holds the end of a joint that is here while the other is not.
     *
     * @return false if the other will never come
     */
    boolean awaitEnd(LiveJoint each) {
        if (world.has(each.entity, Transform.class)
                && saved.hasLoadedAround(
                        world.get(each.entity, Transform.class),
                        reachOf(each.entity, each.joint))) {
            return false;
        }
        hold(each.body.body);
        hold(each.base.body);
        return true;
    }

    void holdBodiesThatAwaitJoints() {
        List<Entity> doubtful = new ArrayList<>(0);
        jointed.forEach(
                (entity, noted) -> {
                    if (!noted.joints.stream().allMatch(world::alive)) {
                        doubtful.add(entity);
                    }
                });
        for (Entity entity : doubtful) {
            Jointed noted = world.get(entity, Jointed.class);
            boolean mayCome =
                    !saved.hasLoadedAround(world.get(entity, Transform.class), noted.reachMetres);
            List<Entity> kept =
                    noted.joints.stream()
                            .filter(one -> world.alive(one) || (mayCome && world.isReserved(one)))
                            .toList();
            if (kept.isEmpty()) {
                world.remove(entity, Jointed.class);
            } else if (kept.size() < noted.joints.size()) {
                world.set(entity, new Jointed(kept, noted.reachMetres));
            }
            if (!kept.stream().allMatch(world::alive)) {
                hold(JointEnd.bodyOf(world, entity));
            }
        }
    }

    /**
     * Returns a new joint as placing and enrolling would leave it, or null if they would not save
     * it.
     */
    @Nullable EntityState asEnrolled(Entity entity) {
        Joint joint = world.get(entity, Joint.class);
        Saved manner = savedFor(entity, joint);
        Transform at = JointEnd.placeOf(world, joint.base());
        if (manner == null || at == null) {
            return null;
        }
        List<Object> components =
                new ArrayList<>(ComponentRegistry.of(world).stateOf(world, entity).components());
        components.add(manner);
        if (!world.has(entity, Transform.class)) {
            components.add(Transform.at(at.position()));
        }
        return new EntityState(entity, null, components);
    }

    /** Returns what a joint needs in order to be saved, or null if it is or should not be. */
    private @Nullable Saved savedFor(Entity entity, Joint joint) {
        if (world.has(entity, Saved.class)
                || !isSaved(joint.body())
                || !isSaved(joint.base())
                || saved.isSaved(entity)) {
            return null;
        }
        boolean tiesAny = !joint.body().isInWorld() || !joint.base().isInWorld();
        return tiesAny && staysLoaded(joint.body()) && staysLoaded(joint.base())
                ? Saved.ALWAYS_LOADED
                : Saved.WITH_CHUNK;
    }

    private boolean isSaved(JointAnchor end) {
        return end.isInWorld() || world.isReserved(end.entity()) || saved.isSaved(end.entity());
    }

    private boolean staysLoaded(JointAnchor end) {
        return end.isInWorld() || saved.isAlwaysLoaded(end.entity());
    }

    private void note(Entity entity, Joint joint, Entity end) {
        if (end.equals(Entity.NONE) || !world.alive(end) || !world.has(end, RigidBody.class)) {
            return;
        }
        Jointed before =
                world.has(end, Jointed.class)
                        ? world.get(end, Jointed.class)
                        : new Jointed(List.of(), 0);
        double reach = reachOf(entity, joint);
        if (!before.joints.contains(entity) || before.reachMetres < reach) {
            List<Entity> all = new ArrayList<>(before.joints);
            all.remove(entity);
            all.add(entity);
            world.add(end, new Jointed(all, Math.max(reach, before.reachMetres)));
        }
    }

    /** Returns a distance that a joint and the entities at its ends are within of one another. */
    private double reachOf(Entity entity, Joint joint) {
        double span = joint.type().turns() ? 0 : JointState.of(world, entity).position();
        return MARGIN_METRES + Math.abs(span) + armOf(joint.body()) + armOf(joint.base());
    }

    private static double armOf(JointAnchor end) {
        LocalTransform frame = end.frame();
        // The frame's scale is the inverse of what its entity's was.
        return end.isInWorld()
                ? 0
                : Vector3d.length(frame.x(), frame.y(), frame.z()) / frame.scale();
    }

    private static void hold(@Nullable Body body) {
        if (body != null) {
            body.holdThisStep();
        }
    }
}
