package org.ragnavoxel.physics.internal.physx;

import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import physx.geometry.PxBoxGeometry;
import physx.physics.PxConstraint;
import physx.physics.PxQueryFilterCallback;
import physx.physics.PxQueryFilterData;
import physx.support.PxArray_PxReal;
import physx.support.PxArray_PxVec3;
import physx.vehicle2.BaseVehicleParams;
import physx.vehicle2.BaseVehicleState;
import physx.vehicle2.DirectDriveVehicle;
import physx.vehicle2.PxVehicleAxesEnum;
import physx.vehicle2.PxVehicleAxleDescription;
import physx.vehicle2.PxVehicleCommandResponseParams;
import physx.vehicle2.PxVehicleCommandState;
import physx.vehicle2.PxVehicleDirectDriveTransmissionCommandStateEnum;
import physx.vehicle2.PxVehicleFrame;
import physx.vehicle2.PxVehiclePhysXConstraintLimitsEnum;
import physx.vehicle2.PxVehiclePhysXConstraints;
import physx.vehicle2.PxVehiclePhysXMaterialFriction;
import physx.vehicle2.PxVehiclePhysXRoadGeometryQueryTypeEnum;
import physx.vehicle2.PxVehiclePhysXSimulationContext;
import physx.vehicle2.PxVehicleRigidBodyState;
import physx.vehicle2.PxVehicleRoadGeometryState;
import physx.vehicle2.PxVehicleSuspensionComplianceParams;
import physx.vehicle2.PxVehicleSuspensionForceParams;
import physx.vehicle2.PxVehicleSuspensionJounceCalculationTypeEnum;
import physx.vehicle2.PxVehicleSuspensionParams;
import physx.vehicle2.PxVehicleTireForceParams;
import physx.vehicle2.PxVehicleTireForceParamsExt;
import physx.vehicle2.PxVehicleTireSpeedState;
import physx.vehicle2.PxVehicleTopLevelFunctions;
import physx.vehicle2.PxVehicleWheelParams;

/**
 * PhysX's model of suspension, tyres and directly driven wheels, on an actor that it does not own.
 * It is told the body's motion and the road under each wheel, and answers with a force and a
 * torque. Points are in metres from the centre of mass, so it knows of no scene's origin. It must
 * be closed before the actor leaves its scene.
 */
public final class PhysxVehicle implements AutoCloseable {
    /** A wheel, whose top is where its middle lies when fully in, along the body's axes. */
    public record Mount(Vector3dc top, double radius, double width) {}

    /**
     * All that does not change.
     *
     * @param inertia about the body's axes
     * @param springRate the angular frequency of the body on its springs
     * @param sag how far the wheels are pressed in at rest
     */
    public record Build(
            List<Mount> mounts,
            double mass,
            Vector3dc inertia,
            double travel,
            double springRate,
            double dampingRatio,
            double sag) {}

    private static final double GRAVITY = 9.81;

    // A tyre's force for a unit of slip, as a multiple of its load at rest.
    private static final double STIFFNESS_ALONG = 8;
    private static final double STIFFNESS_ACROSS = 14;

    /** The wheels turn by explicit steps, which these three together keep stable. */
    private static final double WHEEL_MASS_SHARE = 0.06;

    private static final float SLIP_SPEED = 4;
    private static final double SUBSTEPS_A_SECOND = 240;

    /**
     * Tyres push at this share of the way from the centre of mass down to the road. A collider's
     * centre is higher than a real car's, which would roll over in each bend.
     */
    private static final double ROLL_ARM = 0.3;

    private final DirectDriveVehicle model = new DirectDriveVehicle();
    private final PxVehiclePhysXSimulationContext context = new PxVehiclePhysXSimulationContext();
    private final Scratch scratch = new Scratch(Arena.ofAuto());
    private final Build build;
    private final double[] sprungMasses;
    private final BaseVehicleState state = model.getBaseState();
    private final BaseVehicleParams params = model.getBaseParams();
    private final PxVehicleCommandResponseParams drive =
            model.getDirectDriveParams().getDirectDriveThrottleResponseParams();

    public PhysxVehicle(Actor actor, Build build) {
        this.build = build;
        int count = build.mounts.size();
        sprungMasses = shareMass();
        model.getBaseParams().getScale().setScale(1);
        face(params.getFrame());
        params.getRigidBodyParams().setMass((float) build.mass);
        params.getRigidBodyParams().setMoi(scratch.vector(build.inertia));
        params.getSuspensionStateCalculationParams()
                .setSuspensionJounceCalculationType(
                        PxVehicleSuspensionJounceCalculationTypeEnum.eSWEEP);
        params.getSuspensionStateCalculationParams().setLimitSuspensionExpansionVelocity(false);
        params.getAckermannParams(0).setStrength(0);
        params.setNbAntiRollForceParams(0);
        PxVehicleAxleDescription axles = params.getAxleDescription();
        axles.setNbAxles(count);
        axles.setNbWheels(count);
        for (int i = 0; i < count; i++) {
            axles.setNbWheelsPerAxle(i, 1);
            axles.setAxleToWheelIds(i, i);
            axles.setWheelIdsInAxleOrder(i, i);
            describeWheel(i);
        }
        // Each wheel gets its own angle and torques, as multiples of commands that stay at 1.
        List.of(
                        drive,
                        params.getSteerResponseParams(),
                        params.getBrakeResponseParams(0),
                        params.getBrakeResponseParams(1))
                .forEach(response -> response.setMaxResponse(1));
        start(actor);
    }

    /** Returns the share of the mass that rests on a wheel. */
    public double sprungMass(int wheel) {
        return sprungMasses[wheel];
    }

    /** Puts a wheel back as it was in an earlier vehicle. */
    public void restoreWheel(int wheel, double angle, double spin) {
        state.getWheelRigidBody1dStates(wheel).setRotationAngle((float) angle);
        state.getWheelRigidBody1dStates(wheel).setRotationSpeed((float) spin);
    }

    /** Sets a wheel's angle to the right, and its torques. */
    public void command(int wheel, double steerAngle, double driveTorque, double brakeTorque) {
        params.getSteerResponseParams().setWheelResponseMultipliers(wheel, (float) -steerAngle);
        drive.setWheelResponseMultipliers(wheel, (float) driveTorque);
        params.getBrakeResponseParams(0).setWheelResponseMultipliers(wheel, (float) brakeTorque);
    }

    public void setRoad(
            int wheel, Vector3dc point, Vector3dc normal, Vector3dc velocity, double grip) {
        PxVehicleRoadGeometryState road = state.getRoadGeomStates(wheel);
        road.setHitState(true);
        road.getPlane().setN(scratch.vector(normal));
        road.getPlane().setD((float) -normal.dot(point));
        road.setVelocity(scratch.vector(velocity));
        road.setFriction((float) grip);
    }

    public void clearRoad(int wheel) {
        state.getRoadGeomStates(wheel).setToDefault();
    }

    /** Takes a step, and gets the mean force and torque that the wheels put on the body in it. */
    public void step(
            double seconds,
            double gravity,
            Quaterniondc rotation,
            Vector3dc velocity,
            Vector3dc spin,
            Vector3d force,
            Vector3d torque) {
        PxVehicleRigidBodyState body = state.getRigidBodyState();
        body.setPose(scratch.pose(0, 0, 0, rotation));
        body.setLinearVelocity(scratch.vector(velocity));
        body.setAngularVelocity(scratch.vector(spin));
        context.setGravity(scratch.vector(0, -gravity, 0));
        model.getComponentSequence()
                .setSubsteps(
                        model.getComponentSequenceSubstepGroupHandle(),
                        (byte) Math.ceil(seconds * SUBSTEPS_A_SECOND - 0.01));
        model.step((float) seconds, context);
        Scratch.read(body.getLinearVelocity(), force).sub(velocity).div(seconds);
        force.add(0, gravity, 0).mul(build.mass);
        Scratch.read(body.getAngularVelocity(), torque).sub(spin).div(seconds);
        rotation.transformUnit(rotation.transformInverseUnit(torque).mul(build.inertia));
    }

    /** Returns how far a wheel is pressed in. */
    public double jounce(int wheel) {
        return state.getSuspensionStates(wheel).getJounce();
    }

    public double angle(int wheel) {
        return state.getWheelRigidBody1dStates(wheel).getRotationAngle();
    }

    public double spin(int wheel) {
        return state.getWheelRigidBody1dStates(wheel).getRotationSpeed();
    }

    public double load(int wheel) {
        return Math.max(0, state.getSuspensionForces(wheel).getNormalForce());
    }

    /** Returns how fast a tyre slides. */
    public double skid(int wheel) {
        PxVehicleTireSpeedState speed = state.getTireSpeedStates(wheel);
        double rolling = spin(wheel) * build.mounts.get(wheel).radius;
        return Math.hypot(speed.getSpeedStates(0) - rolling, speed.getSpeedStates(1));
    }

    /** Returns the force of a wheel's spring and tyre on the body. */
    public Vector3d force(int wheel) {
        var part = new Vector3d();
        return Scratch.read(state.getSuspensionForces(wheel).getForce(), new Vector3d())
                .add(Scratch.read(state.getTireForces(wheel).getForces(0), part))
                .add(Scratch.read(state.getTireForces(wheel).getForces(1), part));
    }

    /** Frees it. Call it once. */
    @Override
    public void close() {
        model.destroyState();
        model.destroy();
        context.destroy();
    }

    private void start(Actor actor) {
        Natives natives = Natives.load();
        try (var call = Scratch.forOneCall()) {
            // The binding insists on making an actor of its own, which never enters a scene.
            model.getPhysXParams()
                    .create(
                            params.getAxleDescription(),
                            PxQueryFilterData.createAt(call, Scratch::allocate),
                            new PxQueryFilterCallback(0) {},
                            new PxVehiclePhysXMaterialFriction(0) {},
                            0,
                            1,
                            call.pose(0, 0, 0),
                            PxBoxGeometry.createAt(call, Scratch::allocate, 1, 1, 1),
                            call.pose(0, 0, 0),
                            PxVehiclePhysXRoadGeometryQueryTypeEnum.eNONE);
            if (!model.initialize(natives.physics, natives.cooking, natives.ground, false)) {
                throw new IllegalStateException("PhysX refuses the vehicle " + build);
            }
        }
        // These stop a wheel at the end of its travel.
        PxVehiclePhysXConstraints constraints = model.getPhysXState().getPhysxConstraints();
        int wheelsEach = PxVehiclePhysXConstraintLimitsEnum.eNB_WHEELS_PER_PXCONSTRAINT.value;
        for (int i = 0; i < Math.ceilDiv(build.mounts.size(), wheelsEach); i++) {
            PxConstraint constraint = constraints.getConstraints(i);
            constraint.setActors(actor.body, PhysxJoint.actorOrWorld(null));
        }
        PxVehicleCommandState commands = model.getCommandState();
        commands.setThrottle(1);
        commands.setSteer(1);
        commands.setNbBrakes(1);
        commands.setBrakes(0, 1);
        model.getTransmissionCommandState()
                .setGear(PxVehicleDirectDriveTransmissionCommandStateEnum.eFORWARD);
        context.setToDefault();
        face(context.getFrame());
        context.getTireSlipParams().setMinActiveLongSlipDenominator(SLIP_SPEED);
        context.getTireSlipParams().setMinPassiveLongSlipDenominator(SLIP_SPEED);
        // Sticky tyres hold on to the world with no limit: on a ferry too, and when they are
        // rammed.
        context.getTireStickyParams().getStickyParams(0).setThresholdSpeed(0);
    }

    private void describeWheel(int i) {
        Mount mount = build.mounts.get(i);
        double mass = sprungMasses[i];
        PxVehicleWheelParams wheel = params.getWheelParams(i);
        double inertia = WHEEL_MASS_SHARE * mass * mount.radius * mount.radius;
        wheel.setRadius((float) mount.radius);
        wheel.setHalfWidth((float) mount.width / 2);
        wheel.setMass((float) (WHEEL_MASS_SHARE * mass));
        wheel.setMoi((float) inertia);
        wheel.setDampingRate((float) (0.3 * inertia));

        PxVehicleSuspensionParams suspension = params.getSuspensionParams(i);
        suspension.setSuspensionAttachment(
                scratch.pose(mount.top.x(), mount.top.y(), mount.top.z()));
        suspension.setSuspensionTravelDir(scratch.vector(0, -1, 0));
        suspension.setSuspensionTravelDist((float) build.travel);
        suspension.setWheelAttachment(scratch.pose(0, 0, 0));
        PxVehicleSuspensionForceParams spring = params.getSuspensionForceParams(i);
        spring.setSprungMass((float) mass);
        spring.setStiffness((float) (mass * build.springRate * build.springRate));
        spring.setDamping((float) (2 * build.dampingRatio * mass * build.springRate));

        double road = mount.top.y() - (build.travel - build.sag) - mount.radius;
        var push = scratch.vector(0, ROLL_ARM * road - mount.top.y(), 0);
        PxVehicleSuspensionComplianceParams compliance = params.getSuspensionComplianceParams(i);
        compliance.getTireForceAppPoint().addPair(0, push);
        compliance.getSuspForceAppPoint().addPair(0, push);

        PxVehicleTireForceParams tyre = params.getTireForceParams(i);
        tyre.setRestLoad((float) (mass * GRAVITY));
        tyre.setLongStiff((float) (STIFFNESS_ALONG * mass * GRAVITY));
        tyre.setLatStiffX(0.01f);
        // Stiffer tyres behind than in front keep the tail from coming round.
        tyre.setLatStiffY(
                (float) ((mount.top.z() > 0 ? 1.3 : 1) * STIFFNESS_ACROSS * mass * GRAVITY));
        tyre.setCamberStiff(0);
        float[] slips = {0, 0.1f, 1};
        for (int point = 0; point < slips.length; point++) {
            PxVehicleTireForceParamsExt.setFrictionVsSlip(tyre, point, 0, slips[point]);
            PxVehicleTireForceParamsExt.setFrictionVsSlip(tyre, point, 1, point < 2 ? 1 : 0.8f);
        }
        for (int point = 0; point < 2; point++) {
            PxVehicleTireForceParamsExt.setLoadFilter(tyre, point, 0, 3 * point);
            PxVehicleTireForceParamsExt.setLoadFilter(tyre, point, 1, 3 * point);
        }
        command(i, 0, 0, 0);
        params.getBrakeResponseParams(1).setWheelResponseMultipliers(i, 0);
    }

    /** Shares the mass out so that the body stands level, or evenly where that cannot be. */
    private double[] shareMass() {
        int count = build.mounts.size();
        var places = new PxArray_PxVec3();
        var masses = new PxArray_PxReal(count);
        build.mounts.forEach(mount -> places.pushBack(scratch.vector(mount.top)));
        boolean level =
                PxVehicleTopLevelFunctions.VehicleComputeSprungMasses(
                        count, places, (float) build.mass, PxVehicleAxesEnum.eNegY, masses);
        double[] shares = new double[count];
        for (int i = 0; i < count; i++) {
            shares[i] = masses.get(i);
            level &= shares[i] > 0.05 * build.mass / count && shares[i] < build.mass;
        }
        places.destroy();
        masses.destroy();
        if (!level) {
            Arrays.fill(shares, build.mass / count);
        }
        return shares;
    }

    static void face(PxVehicleFrame frame) {
        frame.setLngAxis(PxVehicleAxesEnum.eNegZ);
        frame.setLatAxis(PxVehicleAxesEnum.eNegX);
        frame.setVrtAxis(PxVehicleAxesEnum.ePosY);
    }
}
