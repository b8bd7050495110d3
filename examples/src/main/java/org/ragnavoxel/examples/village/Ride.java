package org.ragnavoxel.examples.village;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.game.art.BuggyModels;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.physics.Vehicle;
import org.ragnavoxel.physics.VehicleControls;
import org.ragnavoxel.physics.WheelMount;

/** Marks a car or a boat, which its {@link VehicleControls} drive. */
public record Ride(boolean floats) {
    private static final double THRUST_NEWTONS = 1500;
    private static final double RUDDER_RADIANS = 0.3;

    /** Returns where players sit, the driver first. */
    public List<LocalTransform> seats() {
        return floats
                ? List.of(LocalTransform.at(0, -0.05, 0.8), LocalTransform.at(0, -0.05, -0.75))
                : List.of(LocalTransform.at(-0.3, -0.05, 0.5), LocalTransform.at(0.3, -0.05, 0.5));
    }

    /** Makes a car that is not marked, and so is not saved. */
    public static Entity unmarkedCar(
            World world, Transform at, VoxelObject body, VoxelObject wheel) {
        Entity car =
                world.create(
                        at,
                        body,
                        RigidBody.builder(Collider.box(1.4, 0.5, 3))
                                .massKg(900)
                                .friction(0.1)
                                .build(),
                        Vehicle.car(2.6, 1.8, -0.3, BuggyModels.WHEEL_RADIUS));
        for (int index = 0; index < 4; index++) {
            world.setParent(world.create(wheel, new WheelMount(index)), car);
        }
        return car;
    }

    public static Entity car(World world, Transform at) {
        Entity car =
                unmarkedCar(world, at, Models.lookOf(world, "car"), Models.lookOf(world, "wheel"));
        world.add(car, new Ride(false));
        return car;
    }

    static void boat(World world, Transform at) {
        VoxelObject hull = Models.lookOf(world, "boat");
        world.create(at, hull, RigidBody.of(Collider.of(hull.model())), new Ride(true));
    }

    /** Returns the nearest one within some metres of a point. */
    public static Optional<Entity> near(World world, Vector3dc point, double metres) {
        ToDoubleFunction<Entity> distance =
                ride -> world.get(ride, Transform.class).position().distance(point);
        return world.query(Ride.class).entities().stream()
                .filter(ride -> distance.applyAsDouble(ride) < metres)
                .min(Comparator.comparingDouble(distance));
    }

    /** A propeller at the stern pushes while it is in the water, and the rudder swings it. */
    static void driveBoats(World world) {
        world.query(Ride.class, VehicleControls.class, RigidBody.class, Transform.class)
                .forEach(
                        (ride, controls, body, at) -> {
                            Vector3d stern = at.transformPoint(0, -0.55, 2);
                            if (ride.floats
                                    && !body.isKinematic()
                                    && controls.throttle() != 0
                                    && world.resource(LiquidFlow.class).sample(stern).isPresent()) {
                                var thrust =
                                        new Vector3d(0, 0, -THRUST_NEWTONS * controls.throttle());
                                thrust.rotateY(RUDDER_RADIANS * controls.steer());
                                body.applyForce(at.rotation().transform(thrust), stern);
                            }
                        });
    }
}
