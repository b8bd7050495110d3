package org.ragnavoxel.net.internal.entities;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.net.internal.poses.PoseTrack;
import org.ragnavoxel.net.internal.poses.Poses;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.CharacterState;
import org.ragnavoxel.physics.Vehicle;
import org.ragnavoxel.physics.VehicleControls;
import org.ragnavoxel.physics.VehicleState;
import org.ragnavoxel.physics.Wheel;
import org.ragnavoxel.physics.WheelState;
import org.ragnavoxel.voxel.Units;

/**
 * What goes with the pose of a character or a vehicle, so that a client can show it and ask it as
 * the server does. A vehicle's extras are its controls, its steering, and each wheel's lift, angle,
 * load and skid.
 */
final class PoseDetails {
    private static final int CONTROLS = 5;
    private static final int OF_A_WHEEL = 4;
    private static final double STEPS = 32;
    private static final double LIFT_STEPS_A_METRE = 128;

    /** Loads go as powers of this, since they swing widely and serve only for effects. */
    private static final double LOAD_RATIO = 2;

    private PoseDetails() {}

    static long[] quantise(World world, Entity entity, Transform pose, int flags) {
        if (world.has(entity, CharacterController.class)) {
            CharacterController character = world.get(entity, CharacterController.class);
            return Poses.of(
                    pose,
                    flags
                            | (character.isClosed()
                                    ? 0
                                    : character.state().flags() << Poses.CHARACTER_SHIFT),
                    0);
        }
        if (!world.has(entity, Vehicle.class)) {
            return Poses.of(pose, flags, 0);
        }
        VehicleState state = VehicleState.of(world, entity);
        VehicleControls controls =
                world.has(entity, VehicleControls.class)
                        ? world.get(entity, VehicleControls.class)
                        : VehicleControls.IDLE;
        long[] values = Poses.of(pose, flags, CONTROLS + OF_A_WHEEL * state.wheels().size());
        int at = Poses.EXTRAS;
        values[at++] = Math.round(controls.throttle() * STEPS);
        values[at++] = Math.round(controls.steer() * STEPS);
        values[at++] = Math.round(controls.brake() * STEPS);
        values[at++] = controls.handbrake() ? 1 : 0;
        values[at++] = Math.round(state.steer() * STEPS);
        for (WheelState wheel : state.wheels()) {
            values[at++] = Math.round(wheel.lift() * LIFT_STEPS_A_METRE);
            values[at++] = Math.round(wheel.steerAngle() * STEPS);
            values[at++] = Math.round(Math.log1p(wheel.load()) / Math.log(LOAD_RATIO));
            values[at++] = Math.round(wheel.skid());
        }
        return values;
    }

    /** Gives a remote entity the state that goes with what its track shows. */
    static void apply(World world, Entity entity, PoseTrack track, double seconds) {
        PoseTrack.Key key = track.shown();
        long[] values = key.details();
        if (world.has(entity, CharacterController.class)) {
            CharacterController character = world.get(entity, CharacterController.class);
            Vector3d feet = key.pose().position();
            if (!character.isClosed()
                    && !Poses.isLocal(values)
                    && feet.length() < Units.WORLD_LIMIT_METRES
                    && track.velocity().length() < 1000) {
                character.setState(
                        CharacterState.watched(
                                feet,
                                track.velocity(),
                                (int) (values[Poses.FLAGS] >> Poses.CHARACTER_SHIFT)));
            }
        } else if (values.length > Poses.EXTRAS && world.has(entity, Vehicle.class)) {
            applyToVehicle(
                    world,
                    entity,
                    values,
                    -key.pose().rotation().transformInverseUnit(track.velocity(), new Vector3d()).z,
                    seconds);
        }
    }

    private static void applyToVehicle(
            World world, Entity entity, long[] values, double forwards, double seconds) {
        List<Wheel> wheels = world.get(entity, Vehicle.class).wheels();
        if (values.length != Poses.EXTRAS + CONTROLS + OF_A_WHEEL * wheels.size()) {
            return;
        }
        double speed = Math.clamp(forwards, -1000, 1000);
        int at = Poses.EXTRAS;
        var controls =
                new VehicleControls(
                        share(values[at++]),
                        share(values[at++]),
                        Math.abs(share(values[at++])),
                        values[at++] != 0);
        double steer = share(values[at++]);
        List<WheelState> before = VehicleState.of(world, entity).wheels();
        List<WheelState> now = new ArrayList<>();
        for (Wheel wheel : wheels) {
            double spin = controls.handbrake() && wheel.handbrake() ? 0 : speed / wheel.radius();
            now.add(
                    new WheelState(
                            values[at++] / LIFT_STEPS_A_METRE,
                            values[at++] / STEPS,
                            (before.get(now.size()).angle() + spin * seconds) % (2 * Math.PI),
                            spin,
                            Math.pow(LOAD_RATIO, Math.clamp(values[at++], 0, 64)) - 1,
                            (double) values[at++]));
        }
        world.add(entity, controls);
        world.add(entity, new VehicleState(speed, steer, now));
    }

    private static double share(long steps) {
        return Math.clamp(steps / STEPS, -1, 1);
    }
}
