package org.ragnavoxel.physics;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query2;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.CharacterBody;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.SimulationMember;

/** Keeps a simulation's members and a world's entities in step, both ways. */
final class BodySync implements AutoCloseable {
    private final World world;
    private final Simulation simulation;
    private final Query2<Transform, RigidBody> bodies;
    private final Query2<Transform, CharacterController> characters;
    private final List<Subscription> subscriptions;
    private final List<Runnable> refusals = new ArrayList<>();
    private @Nullable RuntimeException refusal;
    private long step;

    BodySync(World world, Simulation simulation) {
        this.world = world;
        this.simulation = simulation;
        bodies = world.query(Transform.class, RigidBody.class).readOnly(RigidBody.class);
        characters =
                world.query(Transform.class, CharacterController.class)
                        .readOnly(CharacterController.class);
        subscriptions =
                List.of(
                        world.onRemove(
                                RigidBody.class, (entity, gone) -> left(entity, gone.body())),
                        world.onRemove(
                                CharacterController.class,
                                (entity, gone) -> left(entity, gone.character)));
    }

    /**
     * Takes in new components and what the game has moved, writes the bodies' transforms, and
     * closes what is gone. A component that is refused is taken off its entity; see {@link
     * #throwRefusal}.
     */
    void exchange() {
        step++;
        bodies.update((entity, transform, body) -> exchange(entity, transform, body.body()));
        characters.forEach(
                (entity, transform, controller) -> read(entity, transform, controller.character));
        refusals.forEach(Runnable::run);
        refusals.clear();
        simulation.bodies.forEach(this::closeIfUnseen);
        simulation.characters.forEach(this::closeIfUnseen);
    }

    void writeCharacters() {
        for (CharacterBody character : simulation.characters) {
            if (character.entity != null && !character.closed) {
                Transform was = world.get(character.entity, Transform.class);
                Vector3d feet = character.pose.position;
                if (!feet.equals(was.x(), was.y(), was.z())) {
                    world.set(character.entity, was.withPosition(feet.x, feet.y, feet.z));
                }
            }
        }
    }

    /** Throws for the first component that was refused since the last call. */
    void throwRefusal() {
        RuntimeException first = refusal;
        refusal = null;
        if (first != null) {
            throw first;
        }
    }

    @Override
    public void close() {
        if (!world.isClosed()) {
            subscriptions.forEach(Subscription::close);
        }
    }

    private Transform exchange(Entity entity, Transform transform, Body body) {
        if (!admit(entity, transform, body, RigidBody.class)) {
            return transform;
        }
        Transform was = body.written;
        if (was == null) {
            double size =
                    2 * transform.scale() * body.shape.half().get(body.shape.half().maxComponent());
            // A piece comes back from a save at whatever size it broke off.
            boolean isPiece = body.sleepDetector.isOfDebris() && transform.scale() == 1;
            if (!isPiece
                    && (size < 0.99 * Collider.MIN_METRES || size > 1.01 * Collider.MAX_METRES)) {
                refuse(entity, RigidBody.class, "is scaled to " + size + " m, and not 0.01 to 100");
                return transform;
            }
            body.scale = transform.scale();
            place(body, transform);
            simulation.add(body);
        } else if (!was.equals(transform)) {
            place(body, transform);
        } else if (body.moved) {
            body.written = body.pose.toTransform(transform.scale());
            body.moved = false;
            return body.written;
        }
        return transform;
    }

    private void place(Body body, Transform transform) {
        body.written = transform;
        body.pose.rotation.set(transform.rotation());
        body.teleport(transform.x(), transform.y(), transform.z(), simulation.terrain);
        body.measure();
        body.moved = false;
        body.disturb();
    }

    private void read(Entity entity, Transform transform, CharacterBody character) {
        if (world.has(entity, RigidBody.class)) {
            refuse(entity, CharacterController.class, "cannot share its entity with a RigidBody");
        } else if (admit(entity, transform, character, CharacterController.class)) {
            boolean isNew = character.owner == null;
            if (isNew) {
                simulation.add(character);
            }
            if (isNew
                    || !character.pose.position.equals(
                            transform.x(), transform.y(), transform.z())) {
                character.teleport(transform.x(), transform.y(), transform.z(), simulation.terrain);
                character.measure();
                character.onGround = false;
            }
        }
    }

    private boolean admit(
            Entity entity, Transform transform, SimulationMember member, Class<?> type) {
        if (member.closed) {
            refuse(entity, type, "is closed; make a new one");
        } else if (member.entity != null
                && (!member.entity.equals(entity) || member.seenInStep == step)) {
            refuse(entity, type, "is already that of " + member.entity + "; each needs its own");
        } else if (!BodyPose.canBe(transform)) {
            refuse(entity, type, "lies outside the world, at " + transform);
        } else {
            member.entity = entity;
            member.seenInStep = step;
            return true;
        }
        return false;
    }

    private void refuse(Entity entity, Class<?> type, String reason) {
        refusals.add(() -> world.remove(entity, type));
        if (refusal == null) {
            refusal =
                    new IllegalStateException(
                            "The %s of %s %s".formatted(type.getSimpleName(), entity, reason));
        }
    }

    private void closeIfUnseen(SimulationMember member) {
        if (member.entity != null && member.seenInStep != step) {
            member.closed = true;
        }
    }

    private static void left(Entity entity, SimulationMember member) {
        if (member.entity == null || entity.equals(member.entity)) {
            member.closed = true;
        }
    }
}
