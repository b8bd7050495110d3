package org.ragnavoxel.examples.game.play;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ThirdPersonCamera;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.game.art.BuggyModels;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.physics.Vehicle;
import org.ragnavoxel.physics.VehicleControls;
import org.ragnavoxel.physics.VehicleState;
import org.ragnavoxel.physics.WheelMount;

/** A player at the wheel: the keys drive a car, and the camera follows it. */
public final class Buggy {
    private final World world;
    private final Input input;
    private final Entity entity;

    Buggy(Application app, Vector3dc place, double yaw) {
        world = app.world();
        input = app.input();
        entity =
                world.create(
                        Transform.at(place).withYaw(yaw),
                        VoxelObject.of(BuggyModels.body()),
                        RigidBody.builder(Collider.box(1.4, 0.5, 3))
                                .massKg(900)
                                .friction(0.1)
                                .build(),
                        Vehicle.car(2.6, 1.8, -0.3, BuggyModels.WHEEL_RADIUS),
                        ThirdPersonCamera.chasing(6, 1.4));
        VoxelObject wheel = VoxelObject.of(BuggyModels.wheel());
        for (int index = 0; index < 4; index++) {
            world.setParent(world.create(wheel, new WheelMount(index)), entity);
        }
    }

    public Entity entity() {
        return entity;
    }

    public Vector3d position() {
        return world.get(entity, Transform.class).position();
    }

    public Vector3d forward() {
        return world.get(entity, Transform.class).rotation().transform(new Vector3d(0, 0, -1));
    }

    public VehicleState state() {
        return VehicleState.of(world, entity);
    }

    /** Turns the keys into controls, in each fixed step. */
    void step() {
        double throttle = axis(Key.W, Key.S) + axis(Key.UP, Key.DOWN);
        double steer = axis(Key.D, Key.A) + axis(Key.RIGHT, Key.LEFT);
        world.add(
                entity,
                VehicleControls.of(Math.signum(throttle), Math.signum(steer))
                        .withHandbrake(input.held(Key.SPACE)));
    }

    void remove() {
        world.destroy(entity);
    }

    private int axis(Key plus, Key minus) {
        return (input.held(plus) ? 1 : 0) - (input.held(minus) ? 1 : 0);
    }
}
