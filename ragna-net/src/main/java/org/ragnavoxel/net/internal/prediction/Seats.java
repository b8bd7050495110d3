package org.ragnavoxel.net.internal.prediction;

import java.util.function.UnaryOperator;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.CharacterInput;
import org.ragnavoxel.physics.CharacterState;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.physics.VehicleControls;

/** Puts avatars on vehicles and off them, and keeps them in their seats on both sides. */
final class Seats {
    /** Holds the character of an avatar that sits. It is saved, and stays on the server. */
    record Standing(CharacterController character) {}

    /** Marks a vehicle whose controls are a player's. A save may bring it back without them. */
    record Driven(Entity avatar) {}

    private static final double MAX_SPEED = 99;

    private Seats() {}

    static void register(ComponentRegistry registry) {
        if (registry.find(CharacterController.class).isPresent()) {
            registry.register("ragna:standing", Standing.class).passive();
            registry.register("ragna:driven", Driven.class).passive();
        }
    }

    static void seat(World world, Entity avatar, Seated seated) {
        release(world, avatar);
        if (world.has(avatar, CharacterController.class)) {
            CharacterController copy =
                    ComponentRegistry.of(world)
                            .copy(
                                    world.get(avatar, CharacterController.class),
                                    UnaryOperator.identity());
            world.add(avatar, new Standing(copy.setInput(CharacterInput.NONE)));
            world.remove(avatar, CharacterController.class);
        }
        world.add(avatar, seated);
        if (seated.driving()) {
            world.add(seated.vehicle(), new Driven(avatar));
        }
        place(world, avatar, seated);
    }

    /** Puts an avatar on its feet at a place, or with null on top of its vehicle. */
    static void unseat(World world, Entity avatar, @Nullable Vector3dc feet) {
        if (!world.has(avatar, Seated.class)) {
            return;
        }
        Transform at = world.get(avatar, Transform.class);
        Vector3d place = feet == null ? at.position() : new Vector3d(feet);
        RigidBody body = bodyOf(world, world.get(avatar, Seated.class).vehicle());
        if (feet == null && body != null && !body.isWaiting()) {
            place.y = body.bounds().max().y();
        }

        world.set(avatar, at.withPosition(place).withYaw(at.yaw()));
        release(world, avatar);
        world.remove(avatar, Seated.class);
        if (world.has(avatar, Standing.class)) {
            Vector3d velocity = body == null ? new Vector3d() : body.velocity();
            velocity.mul(Math.min(1, MAX_SPEED / velocity.length()));
            world.add(
                    avatar,
                    world.get(avatar, Standing.class)
                            .character
                            .setState(CharacterState.watched(place, velocity, 0)));
            world.remove(avatar, Standing.class);
        }
    }

    /** Moves all who sit along with their vehicles. */
    static void follow(World world) {
        for (Entity avatar : world.query(Seated.class).entities()) {
            place(world, avatar, world.get(avatar, Seated.class));
        }
    }

    /** Lets go of the controls of the vehicles whose drivers have gone. */
    static void releaseAbandoned(World world) {
        for (Entity vehicle : world.query(Driven.class).entities()) {
            if (!vehicle.equals(drivenBy(world, world.get(vehicle, Driven.class).avatar))) {
                letGo(world, vehicle);
            }
        }
    }

    static boolean hasVehicle(World world, Seated seated) {
        return world.alive(seated.vehicle()) && world.has(seated.vehicle(), Transform.class);
    }

    /** Returns the vehicle that an avatar drives, or null. */
    static @Nullable Entity drivenBy(World world, @Nullable Entity avatar) {
        Seated seated = find(world, avatar, Seated.class);
        return seated != null && seated.driving() && hasVehicle(world, seated)
                ? seated.vehicle()
                : null;
    }

    static @Nullable RigidBody bodyOf(World world, @Nullable Entity vehicle) {
        RigidBody body = find(world, vehicle, RigidBody.class);
        return body == null || body.isClosed() ? null : body;
    }

    static @Nullable CharacterController characterOf(World world, @Nullable Entity avatar) {
        CharacterController character = find(world, avatar, CharacterController.class);
        return character == null || character.isClosed() ? null : character;
    }

    static <T> @Nullable T find(World world, @Nullable Entity entity, Class<T> type) {
        return entity != null && world.alive(entity) && world.has(entity, type)
                ? world.get(entity, type)
                : null;
    }

    private static void release(World world, Entity avatar) {
        Entity vehicle = drivenBy(world, avatar);
        if (vehicle != null) {
            letGo(world, vehicle);
        }
    }

    /** With no controls, a vehicle rolls to a stop. */
    private static void letGo(World world, Entity vehicle) {
        world.remove(vehicle, VehicleControls.class);
        world.remove(vehicle, Driven.class);
    }

    private static void place(World world, Entity avatar, Seated seated) {
        if (hasVehicle(world, seated) && world.has(avatar, Transform.class)) {
            Transform was = world.get(avatar, Transform.class);
            Transform now =
                    seated.seat()
                            .in(world.get(seated.vehicle(), Transform.class))
                            .withScale(was.scale());
            if (!now.equals(was)) {
                world.set(avatar, now);
            }
        }
    }
}
