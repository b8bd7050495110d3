package org.ragnavoxel.examples.game.play;

import org.joml.Vector3d;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ThirdPersonCamera;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.game.art.BuggyModels;
import org.ragnavoxel.examples.village.Ride;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.VehicleControls;
import org.ragnavoxel.physics.VehicleState;

/** A player at the wheel: the keys drive a car or a boat, and the camera follows it. */
public final class Driver {
    private final World world;
    private final Input input;
    private final Entity entity;

    Driver(Application app, Entity entity) {
        world = app.world();
        input = app.input();
        this.entity = entity;
        world.add(entity, ThirdPersonCamera.chasing(6, 1.4));
    }

    /** Takes a new car, which lasts until the driver gets out. */
    static Driver ofNewCar(Application app, Transform at) {
        VoxelObject body = VoxelObject.of(BuggyModels.body());
        VoxelObject wheel = VoxelObject.of(BuggyModels.wheel());
        return new Driver(app, Ride.unmarkedCar(app.world(), at, body, wheel));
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

    void getOut() {
        if (world.has(entity, Ride.class)) {
            world.remove(entity, ThirdPersonCamera.class);
            world.add(entity, VehicleControls.IDLE);
        } else {
            world.destroy(entity);
        }
    }

    private int axis(Key plus, Key minus) {
        return (input.held(plus) ? 1 : 0) - (input.held(minus) ? 1 : 0);
    }
}
