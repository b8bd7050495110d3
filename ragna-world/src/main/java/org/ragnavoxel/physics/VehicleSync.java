package org.ragnavoxel.physics;

import java.util.LinkedHashMap;
import java.util.Map;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.SimulationFeature;
import org.ragnavoxel.physics.internal.body.StepParameters;
import org.ragnavoxel.physics.internal.physx.RoadFinder;

/** Keeps a simulation's vehicles and a world's {@link Vehicle} entities in step, both ways. */
final class VehicleSync implements SimulationFeature {
    private final World world;
    private final Simulation simulation;
    private final Query1<Vehicle> vehicles;
    private final Query1<WheelMount> mounts;
    private final Map<Entity, LiveVehicle> live = new LinkedHashMap<>();
    private @Nullable RoadFinder finder;
    private long steps;

    VehicleSync(World world, Simulation simulation) {
        this.world = world;
        this.simulation = simulation;
        vehicles = world.query(Vehicle.class);
        mounts = world.query(WheelMount.class);
    }

    @Override
    public void exchange() {
        steps++;
        vehicles.entities().forEach(this::exchange);
        for (var all = live.values().iterator(); all.hasNext(); ) {
            LiveVehicle each = all.next();
            if (each.seenInStep != steps) {
                each.close();
                all.remove();
            }
        }
        mounts.entities().forEach(this::show);
    }

    @Override
    public void beforeStep(StepParameters step) {
        for (LiveVehicle each : live.values()) {
            if (each.body.isMoving()) {
                if (finder == null) {
                    finder = new RoadFinder();
                }
                each.step(finder, step);
            }
        }
    }

    @Override
    public void leaving(Body body) {
        LiveVehicle each = body.entity == null ? null : live.get(body.entity);
        if (each != null && each.body == body) {
            each.leaveScene();
        }
    }

    @Override
    public void close() {
        live.values().forEach(LiveVehicle::close);
        live.clear();
        if (finder != null) {
            finder.close();
            finder = null;
        }
    }

    /** The state is written with the transform that its step has led to. */
    private void exchange(Entity entity) {
        Body body = JointEnd.bodyOf(world, entity);
        if (body == null || body.kinematic) {
            return;
        }
        Vehicle vehicle = world.get(entity, Vehicle.class);
        LiveVehicle each = live.get(entity);
        if (each == null || each.body != body || !each.vehicle.equals(vehicle)) {
            if (each != null) {
                each.close();
            }
            each = new LiveVehicle(simulation, vehicle, body, VehicleState.of(world, entity));
            live.put(entity, each);
        }
        each.seenInStep = steps;
        if (body.asleep && each.state.speed() != 0) {
            each.state = new VehicleState(0, each.state.steer(), each.state.wheels());
        }
        each.control(
                world.has(entity, VehicleControls.class)
                        ? world.get(entity, VehicleControls.class)
                        : VehicleControls.IDLE);
        if (!world.has(entity, VehicleState.class)
                || !world.get(entity, VehicleState.class).equals(each.state)) {
            world.add(entity, each.state);
        }
    }

    private void show(Entity child) {
        Entity parent = world.parent(child).orElse(null);
        if (parent == null
                || !world.has(parent, Vehicle.class)
                || !world.has(parent, Transform.class)) {
            return;
        }
        int index = world.get(child, WheelMount.class).wheel();
        Vehicle vehicle = world.get(parent, Vehicle.class);
        if (index >= vehicle.wheels().size()) {
            return;
        }
        Wheel wheel = vehicle.wheels().get(index);
        WheelState state = VehicleState.of(world, parent).wheels().get(index);
        LocalTransform before =
                world.has(child, LocalTransform.class)
                        ? world.get(child, LocalTransform.class)
                        : null;
        double scale = world.get(parent, Transform.class).scale();
        var now =
                LocalTransform.of(
                        Transform.at(
                                        wheel.x() / scale,
                                        (wheel.y() + state.lift()) / scale,
                                        wheel.z() / scale)
                                .withRotation(
                                        new Quaterniond()
                                                .rotateY(-state.steerAngle())
                                                .rotateX(-state.angle()))
                                .withScale(before == null ? 1 : before.scale()));
        if (!now.equals(before)) {
            world.add(child, now);
        }
    }
}
