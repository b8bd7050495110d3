package org.ragnavoxel.physics;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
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
    private final Thread owner = Thread.currentThread();
    private final World world;
    private final Simulation simulation;
    private final Query2<Transform, RigidBody> bodies;
    private final Query2<Transform, CharacterController> characters;
    private final Query2<Transform, RigidBody> changedBodies;
    private final Query2<Transform, CharacterController> changedCharacters;
    private final Query1<CollisionLayer> changedLayers;
    private final List<Subscription> subscriptions;

    /** The entities that have gained or lost {@link Remote} since the last step. */
    private final Set<Entity> handedOver = new LinkedHashSet<>();

    private final List<Runnable> refusals = new ArrayList<>();
    private @Nullable RuntimeException refusal;
    private long step;
    private boolean catchingUp;
    private boolean closed;

    BodySync(World world, Simulation simulation) {
        this.world = world;
        this.simulation = simulation;
        bodies = world.query(Transform.class, RigidBody.class).readOnly(RigidBody.class);
        characters =
                world.query(Transform.class, CharacterController.class)
                        .readOnly(CharacterController.class);
        changedBodies = bodies.readOnly(Transform.class).changed(Transform.class, RigidBody.class);
        changedCharacters = characters.changed(Transform.class, CharacterController.class);
        changedLayers = world.query(CollisionLayer.class).changed(CollisionLayer.class);
        bodies.forEach((entity, _, body) -> body.link.set(this, entity));
        characters.forEach((entity, _, controller) -> controller.link.set(this, entity));
        subscriptions =
                List.of(
                        world.onAdd(
                                CharacterController.class,
                                (entity, controller) -> controller.link.set(this, entity)),
                        world.onRemove(CollisionLayer.class, (entity, _) -> setLayer(entity, -1)),
                        world.onAdd(Remote.class, (entity, _) -> handedOver.add(entity)),
                        world.onRemove(Remote.class, (entity, _) -> handedOver.add(entity)),
                        world.onAdd(RigidBody.class, (entity, body) -> body.link.set(this, entity)),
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
        for (Entity entity : handedOver) {
            if (world.alive(entity) && memberOf(entity) instanceof Body body) {
                body.setRemote(world.has(entity, Remote.class));
            } else if (world.alive(entity) && memberOf(entity) instanceof CharacterBody character) {
                character.remote = world.has(entity, Remote.class);
            }
        }
        handedOver.clear();
        bodies.update(
                (entity, transform, body) -> {
                    body.link.set(this, entity);
                    return exchange(entity, transform, body);
                });
        // All of them are taken in, so the next query need not look at those just written.
        changedBodies.forEachChunk(_ -> {});
        characters.forEach(this::read);
        changedLayers.forEach((entity, layer) -> setLayer(entity, layer.index()));
        refusals.forEach(Runnable::run);
        refusals.clear();
        simulation.bodies.forEach(this::closeIfUnseen);
        simulation.characters.forEach(this::closeIfUnseen);
    }

    /**
     * Takes in what the game has made, moved and scaled since the last step or call, while a step
     * may be under way. What is to be refused is left to the next step.
     */
    void catchUp() {
        if (!canCatchUp()) {
            return;
        }
        catchingUp = true;
        try {
            changedBodies.forEach(
                    (entity, transform, body) -> {
                        if (!transform.equals(body.body().written)) {
                            body.link.set(this, entity);
                            read(entity, transform, body.body());
                        }
                    });
            changedCharacters.forEach(this::read);
            changedLayers.forEach((entity, layer) -> setLayer(entity, layer.index()));
        } finally {
            catchingUp = false;
        }
    }

    /**
     * Does the same for one member. Before its first step any thread may call this, to no effect.
     */
    void catchUp(Entity entity, SimulationMember member) {
        if (canCatchUp()
                && world.alive(entity)
                && world.has(entity, Transform.class)
                && (member.entity != null || member.equals(memberOf(entity)))) {
            catchingUp = true;
            try {
                Transform transform = world.get(entity, Transform.class);
                if (member instanceof Body body) {
                    read(entity, transform, body);
                } else if (member instanceof CharacterBody character) {
                    read(entity, transform, character);
                }
            } finally {
                catchingUp = false;
            }
        }
    }

    /** Returns whether a member is still its entity's, which otherwise only a step finds out. */
    boolean isCurrent(SimulationMember member) {
        Entity entity = member.entity;
        if (entity == null || member.closed || !canReadWorld()) {
            return entity != null && !member.closed;
        }
        return world.alive(entity)
                && world.has(entity, Transform.class)
                && member.equals(memberOf(entity));
    }

    void writeCharacters() {
        for (CharacterBody character : simulation.characters) {
            if (character.entity != null && !character.closed) {
                Transform was = world.get(character.entity, Transform.class);
                Vector3d feet = character.written.set(character.pose.position).add(character.lag);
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
        closed = true;
        if (!world.isClosed()) {
            subscriptions.forEach(Subscription::close);
        }
    }

    private boolean canCatchUp() {
        return owner.equals(Thread.currentThread()) && !closed && canReadWorld();
    }

    /** A system with declared access may read only what it has declared. */
    private boolean canReadWorld() {
        return !world.isClosed() && !world.isInParallelWork();
    }

    private @Nullable SimulationMember memberOf(Entity entity) {
        if (world.has(entity, RigidBody.class)) {
            return world.get(entity, RigidBody.class).body();
        }
        return world.has(entity, CharacterController.class)
                ? world.get(entity, CharacterController.class).character
                : null;
    }

    private void setLayer(Entity entity, int layer) {
        SimulationMember member = memberOf(entity);
        if (member != null && entity.equals(member.entity)) {
            member.setLayer(layer);
        }
    }

    private Transform exchange(Entity entity, Transform transform, RigidBody component) {
        Body body = component.body();
        boolean simulated = read(entity, transform, body);
        if (simulated && component.shift != null) {
            Transform shift = component.shift;
            component.shift = null;
            Vector3d to = shift.position().add(body.pose.position);
            body.pose.rotation.premul(shift.rotation()).normalize();
            body.teleport(to.x, to.y, to.z, simulation.terrain);
            body.measure();
            body.keepAwake();
            body.moved = true;
        }
        if (simulated && body.moved) {
            body.written = body.pose.toTransform(transform.scale());
            body.moved = false;
            return body.written;
        }
        return transform;
    }

    /** Returns whether the body is part of the simulation. */
    private boolean read(Entity entity, Transform transform, Body body) {
        Transform was = body.written;
        boolean moved = !transform.equals(was);
        if (was == null && !hasUsableSize(entity, body, transform.scale())) {
            double size = transform.scale() * body.shape.longestEdge();
            refuse(entity, RigidBody.class, "is scaled to " + size + " m, and not 0.01 to 100");
            return false;
        }
        if (!admit(entity, transform, body, RigidBody.class, moved)) {
            return false;
        }
        if (was == null) {
            body.setRemote(world.has(entity, Remote.class));
            body.scale = usableScale(body, transform);
            place(body, transform);
            simulation.add(body);
        } else if (moved) {
            if (was.scale() != transform.scale()) {
                // A game may shrink something to nothing as it fades out.
                body.scale = usableScale(body, transform);
            }
            place(body, transform);
        }
        return true;
    }

    private static double usableScale(Body body, Transform transform) {
        double size = body.shape.longestEdge();
        return Math.clamp(
                transform.scale(),
                Math.min(1, Collider.MIN_METRES / size),
                Math.max(1, Collider.MAX_METRES / size));
    }

    private boolean hasUsableSize(Entity entity, Body body, double scale) {
        double size = scale * body.shape.longestEdge();
        // A piece, or what is left of an object, comes back from a save at whatever size it has.
        return body.sleepDetector.isOfDebris()
                || world.has(entity, Remote.class)
                || (size < Collider.MIN_METRES && world.has(entity, Breakable.class))
                || (size >= 0.99 * Collider.MIN_METRES && size <= 1.01 * Collider.MAX_METRES);
    }

    private void place(Body body, Transform transform) {
        body.written = transform;
        body.pose.rotation.set(transform.rotation());
        body.teleport(transform.x(), transform.y(), transform.z(), simulation.terrain);
        body.measure();
        body.moved = false;
        body.disturb();
    }

    private void read(Entity entity, Transform transform, CharacterController controller) {
        controller.link.set(this, entity);
        read(entity, transform, controller.character);
    }

    private void read(Entity entity, Transform transform, CharacterBody character) {
        if (world.has(entity, RigidBody.class)) {
            refuse(entity, CharacterController.class, "cannot share its entity with a RigidBody");
        } else if (admit(entity, transform, character, CharacterController.class, true)) {
            boolean isNew = character.owner == null;
            Vector3d feet = transform.position();
            if (isNew || !feet.equals(character.written)) {
                // A character that has been loaded or restored is already there.
                boolean elsewhere = !feet.equals(character.pose.position);
                character.teleport(feet.x, feet.y, feet.z, simulation.terrain);
                if (elsewhere) {
                    character.place(feet);
                }
                character.written.set(feet);
            }
            if (isNew) {
                character.remote = world.has(entity, Remote.class);
                simulation.add(character);
            }
        }
    }

    private boolean admit(
            Entity entity,
            Transform transform,
            SimulationMember member,
            Class<?> type,
            boolean moved) {
        if (member.closed) {
            refuse(entity, type, "is closed; make a new one");
        } else if (member.entity != null && !member.entity.equals(entity)) {
            refuse(entity, type, "is already that of " + member.entity + "; each needs its own");
        } else if (moved && !BodyPose.canBe(transform)) {
            refuse(entity, type, "lies outside the world, at " + transform);
        } else {
            if (member.entity == null && world.has(entity, CollisionLayer.class)) {
                member.setLayer(world.get(entity, CollisionLayer.class).index());
            }
            member.entity = entity;
            member.seenInStep = step;
            return true;
        }
        return false;
    }

    private void refuse(Entity entity, Class<?> type, String reason) {
        if (catchingUp) {
            return;
        }
        refusals.add(() -> world.remove(entity, type));
        // What is remote is not this game's doing, so it must not stop it.
        if (refusal == null && !world.has(entity, Remote.class)) {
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
