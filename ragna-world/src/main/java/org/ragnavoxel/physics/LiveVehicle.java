package org.ragnavoxel.physics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.SimulationMember;
import org.ragnavoxel.physics.internal.body.StepParameters;
import org.ragnavoxel.physics.internal.physx.PhysxVehicle;
import org.ragnavoxel.physics.internal.physx.RoadFinder;
import org.ragnavoxel.physics.internal.physx.RoadFinder.Road;

/** A {@link Vehicle} in the simulation: it finds the road, and pushes its body and the road's. */
final class LiveVehicle {
    /** A wheel looks for the road from this share of its radius above its highest place. */
    private static final double HEADROOM = 0.6;

    /** Wheels pass through a body with less than this share of the vehicle's mass. */
    private static final double LIGHTEST_ROAD = 0.005;

    /** In metres a second. */
    private static final double STILL = 0.03;

    /** A body under a wheel wakes the vehicle once it has moved this far, however slowly. */
    private static final double SHIFT_METRES = 0.002;

    /** A body that a wheel stands on, and how it lay when it last woke the vehicle. */
    private record Carrier(Body body, BodyPose pose, double scale) {
        Carrier(Body body) {
            this(body, new BodyPose().set(body.pose), body.scale);
        }

        boolean hasShifted() {
            Quaterniond turn = pose.rotation.difference(body.pose.rotation, new Quaterniond());
            double swing = 2 * Vector3d.length(turn.x, turn.y, turn.z) * body.radius();
            return body.scale != scale
                    || pose.position.distance(body.pose.position) + swing > SHIFT_METRES;
        }
    }

    final Vehicle vehicle;
    final Body body;
    VehicleState state;
    long seenInStep;

    private final Simulation simulation;

    /** One for each wheel that stands on a body. */
    private final @Nullable Carrier[] carriers;

    private VehicleControls controls = VehicleControls.IDLE;
    private @Nullable PhysxVehicle model;
    private double modelScale;
    private double modelMass;

    LiveVehicle(Simulation simulation, Vehicle vehicle, Body body, VehicleState state) {
        this.simulation = simulation;
        this.vehicle = vehicle;
        this.body = body;
        this.state = state;
        carriers = new Carrier[vehicle.wheels().size()];
        body.reachMetres = reach();
        body.keepAwake();
    }

    /** Takes in the controls, and wakes the body if it has reason to move. */
    void control(VehicleControls next) {
        boolean stirs =
                !next.equals(controls) || next.throttle() != 0 || next.steer() != state.steer();
        for (int i = 0; i < carriers.length; i++) {
            Carrier carrier = carriers[i];
            if (carrier != null && isUnsettling(carrier)) {
                carriers[i] = new Carrier(carrier.body);
                stirs = true;
            }
        }
        controls = next;
        if (stirs) {
            body.keepAwake();
        }
    }

    void step(RoadFinder finder, StepParameters step) {
        PhysxVehicle now = model();
        var drivetrain = new Drivetrain(vehicle, controls, state, body.mass(), step.seconds());
        Vector3d centre = body.centreOfMass();
        RoadFinder.Among among = among();
        int count = carriers.length;
        @Nullable Road[] roads = new Road[count];
        double[] angles = new double[count];
        var ground = new Vector3d();
        var normal = new Vector3d();
        int touching = 0;
        for (int i = 0; i < count; i++) {
            angles[i] = drivetrain.steerAngle(i);
            now.command(i, angles[i], drivetrain.driveTorque(i), drivetrain.brakeTorque(i));
            Road road = findRoad(finder, among, vehicle.wheels().get(i), angles[i]);
            roads[i] = road;
            Body carrier =
                    road != null && simulation.memberOf(road.actor()) instanceof Body on
                            ? on
                            : null;
            if (carrier != carrierOf(i)) {
                carriers[i] = carrier == null ? null : new Carrier(carrier);
            }
            if (road == null) {
                now.clearRoad(i);
            } else {
                Vector3d velocity =
                        carrier == null ? new Vector3d() : carrier.velocityAt(road.point());
                now.setRoad(
                        i,
                        road.point().sub(centre, new Vector3d()),
                        road.normal(),
                        velocity,
                        vehicle.grip());
                ground.add(velocity);
                normal.add(road.normal());
                touching++;
            }
        }
        Vector3d velocity = body.nextVelocity();
        var force = new Vector3d();
        var torque = new Vector3d();
        now.step(
                step.seconds(),
                step.gravity(),
                body.pose.rotation,
                velocity,
                body.nextSpin(),
                force,
                torque);
        velocity.sub(ground.div(Math.max(1, touching)));
        state = read(now, velocity, drivetrain.steer, angles);
        Vector3d hold =
                drivetrain.parked && touching > 0
                        ? staticFriction(velocity, force, normal.normalize(), step)
                        : new Vector3d();
        body.addForce(force.add(hold), null);
        body.addTorque(torque);
        for (int i = 0; i < count; i++) {
            Road road = roads[i];
            Body carrier = carrierOf(i);
            if (road != null && carrier != null && !carrier.kinematic) {
                press(carrier, now.force(i).fma(1.0 / touching, hold), road, now.sprungMass(i));
            }
        }
    }

    /** Frees what it has in PhysX, which is made again for its next step. */
    void leaveScene() {
        if (model != null) {
            model.close();
            model = null;
        }
    }

    void close() {
        leaveScene();
        body.reachMetres = 0;
        Arrays.fill(carriers, null);
        if (!body.closed) {
            body.keepAwake();
        }
    }

    private @Nullable Body carrierOf(int wheel) {
        Carrier carrier = carriers[wheel];
        return carrier == null ? null : carrier.body;
    }

    /** PhysX sees no contact at a wheel, so it would leave a resting vehicle in the air. */
    private boolean isUnsettling(Carrier carrier) {
        return carrier.body.closed
                || isUnderWay(carrier.body)
                || !canCarry(carrier.body)
                || carrier.hasShifted();
    }

    private VehicleState read(
            PhysxVehicle now, Vector3d overGround, double steer, double[] angles) {
        List<WheelState> wheels = new ArrayList<>(angles.length);
        for (int i = 0; i < angles.length; i++) {
            double load = now.load(i);
            wheels.add(
                    new WheelState(
                            now.jounce(i) - vehicle.sag(),
                            angles[i],
                            now.angle(i) % (2 * Math.PI),
                            now.spin(i),
                            load,
                            load > 0 ? now.skid(i) : 0));
        }
        double speed = -body.pose.rotation.transformInverseUnit(overGround, new Vector3d()).z;
        return new VehicleState(speed, steer, wheels);
    }

    /**
     * A tyre's force comes from its slip, so without this a parked vehicle would creep downhill.
     */
    private Vector3d staticFriction(
            Vector3d overGround, Vector3d force, Vector3d normal, StepParameters step) {
        Vector3d hold = overGround.mul(-body.mass() / step.seconds(), new Vector3d()).sub(force);
        hold.add(0, body.mass() * step.gravity(), 0);
        hold.fma(-hold.dot(normal), normal);
        // What the tyres do already counts towards their grip.
        Vector3d along = force.fma(-force.dot(normal), normal, new Vector3d());
        double most = vehicle.grip() * state.wheels().stream().mapToDouble(WheelState::load).sum();
        hold.add(along);
        return (hold.length() > most ? hold.normalize(most) : hold).sub(along);
    }

    /** A whole wheel's load would shoot something light away. */
    private void press(Body carrier, Vector3d onVehicle, Road road, double sprungMass) {
        if (carrier.asleep && isUnderWay(body)) {
            carrier.keepAwake();
        }
        carrier.addForce(
                onVehicle.mul(-Math.min(1, 2 * carrier.mass() / sprungMass)), road.point());
    }

    private @Nullable Road findRoad(
            RoadFinder finder, RoadFinder.Among among, Wheel wheel, double steerAngle) {
        double above = vehicle.travel() - vehicle.sag() + HEADROOM * wheel.radius();
        var from = new BodyPose();
        body.pose.toWorld(new Vector3d(wheel.x(), wheel.y() + above, wheel.z()), from.position);
        body.pose.rotation.rotateY(-steerAngle, from.rotation);
        // A little further, for the road that it comes down on within the step.
        double metres = above + vehicle.sag() + 0.3 * wheel.radius();
        return finder.find(among, from, wheel.radius(), wheel.width(), metres);
    }

    private RoadFinder.Among among() {
        var reach = new Vector3d(body.reachMetres);
        boolean[] any = {false};
        simulation.index.forEachIn(
                body.min.sub(reach, new Vector3d()),
                body.max.add(reach, new Vector3d()),
                member -> any[0] |= canCarry(member));
        return new RoadFinder.Among(
                Objects.requireNonNull(body.scene()),
                body.filter.mask(),
                any[0] ? actor -> canCarry(simulation.memberOf(actor)) : null);
    }

    private boolean canCarry(@Nullable SimulationMember member) {
        return member instanceof Body other
                && other != body
                && other.filter.meets(body.filter)
                && (other.kinematic || other.mass() > LIGHTEST_ROAD * body.mass());
    }

    private PhysxVehicle model() {
        if (modelScale != body.scale || modelMass != body.mass()) {
            leaveScene();
            modelScale = body.scale;
            modelMass = body.mass();
        }
        if (model == null) {
            Vector3d centre = body.shape.centreOfMass().mul(body.scale, new Vector3d());
            double above = vehicle.travel() - vehicle.sag();
            List<PhysxVehicle.Mount> mounts = new ArrayList<>();
            for (Wheel wheel : vehicle.wheels()) {
                Vector3d top = new Vector3d(wheel.x(), wheel.y() + above, wheel.z()).sub(centre);
                mounts.add(new PhysxVehicle.Mount(top, wheel.radius(), wheel.width()));
            }
            var turn = new Matrix3d().rotation(body.pose.rotation);
            Matrix3d own =
                    turn.transpose(new Matrix3d()).mul(body.inertia(new Matrix3d())).mul(turn);
            model =
                    new PhysxVehicle(
                            Objects.requireNonNull(body.actor()),
                            new PhysxVehicle.Build(
                                    mounts,
                                    body.mass(),
                                    new Vector3d(own.m00, own.m11, own.m22),
                                    vehicle.travel(),
                                    2 * Math.PI * vehicle.frequency(),
                                    vehicle.dampingRatio(),
                                    vehicle.sag()));
            for (int i = 0; i < mounts.size(); i++) {
                model.restoreWheel(i, state.wheels().get(i).angle(), state.wheels().get(i).spin());
            }
            body.reachMetres = reach();
        }
        return model;
    }

    /** Returns how far the wheels can stick out of the box around the body. */
    private double reach() {
        double most = 0;
        for (Wheel wheel : vehicle.wheels()) {
            Vector3d out = new Vector3d(wheel.x(), wheel.y(), wheel.z());
            out.fma(-body.scale, body.shape.middle())
                    .absolute()
                    .fma(-body.scale, body.shape.half());
            most = Math.max(most, out.max(new Vector3d()).length() + 1.3 * wheel.radius());
        }
        return most + vehicle.sag();
    }

    private static boolean isUnderWay(Body body) {
        return !body.asleep && body.velocity.length() + body.spin.length() * body.radius() > STILL;
    }
}
