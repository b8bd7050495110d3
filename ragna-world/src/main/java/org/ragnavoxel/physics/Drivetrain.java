package org.ragnavoxel.physics;

import java.util.List;

/**
 * Turns a vehicle's controls into an angle and torques for each wheel, in one step. It has the aids
 * of a modern car, so that keys which are all or nothing drive it well.
 */
final class Drivetrain {
    /** Below this speed the throttle sets the way, and a vehicle that is left alone parks. */
    private static final double CRAWL = 0.7;

    /** How much of the way from straight to full lock the steering covers in a second. */
    private static final double STEER_RATE = 4;

    /** The share of a tyre's grip that the motor or the brakes may use. */
    private static final double TRACTION = 0.85;

    /** How the motor slows a vehicle that rolls, in metres a second squared. */
    private static final double COASTING = 0.6;

    /** Where the steering has got to. */
    final double steer;

    /** Whether the brakes hold it at a standstill. */
    final boolean parked;

    private final Vehicle vehicle;
    private final VehicleState state;
    private final boolean handbrake;
    private final double mass;
    private final double throttle;
    private final double brake;
    private final double drivenLoad;

    Drivetrain(
            Vehicle vehicle,
            VehicleControls controls,
            VehicleState state,
            double mass,
            double seconds) {
        this.vehicle = vehicle;
        this.state = state;
        this.mass = mass;
        handbrake = controls.handbrake();
        double most = STEER_RATE * seconds;
        steer = state.steer() + Math.clamp(controls.steer() - state.steer(), -most, most);
        boolean powered = vehicle.wattsPerKg() > 0;
        boolean against =
                controls.throttle() * state.speed() < 0 && Math.abs(state.speed()) > CRAWL;
        throttle = against || !powered ? 0 : controls.throttle() * (1 - controls.brake());
        parked =
                throttle == 0
                        && Math.abs(state.speed()) < CRAWL
                        && (powered || handbrake || controls.brake() > 0);
        double coasting = throttle == 0 && powered ? COASTING / Vehicle.EARTH : 0;
        brake =
                Math.max(
                        Math.max(controls.brake(), coasting),
                        against ? Math.abs(controls.throttle()) : 0);
        double load = 0;
        for (int i = 0; i < vehicle.wheels().size(); i++) {
            load += vehicle.wheels().get(i).driven() ? state.wheels().get(i).load() : 0;
        }
        drivenLoad = load;
    }

    /** All wheels turn about one point, which lies level with those that do not steer. */
    double steerAngle(int index) {
        List<Wheel> wheels = vehicle.wheels();
        Wheel wheel = wheels.get(index);
        if (wheel.steering() == 0 || steer == 0) {
            return 0;
        }
        double pivot =
                wheels.stream()
                        .filter(other -> other.steering() == 0)
                        .mapToDouble(Wheel::z)
                        .average()
                        .orElse(0);
        double arm = Math.max(Math.abs(wheel.z() - pivot), wheel.radius());
        // At speed, the bend is no tighter than the tyres can hold.
        double holds =
                0.8
                        * vehicle.grip()
                        * Vehicle.EARTH
                        / Math.max(state.speed() * state.speed(), 1e-6);
        double lock = Math.min(Math.abs(wheel.steering()), Math.atan(arm * holds) + 0.01);
        double tangent = Math.tan(steer * lock);
        double angle = Math.atan2(tangent, Math.max(0.3, 1 - tangent * wheel.x() / arm));
        return Math.signum(wheel.steering()) * angle;
    }

    /** The wheels share the motor by their loads, as through locked differentials. */
    double driveTorque(int index) {
        Wheel wheel = vehicle.wheels().get(index);
        if (throttle == 0 || !wheel.driven() || (handbrake && wheel.handbrake())) {
            return 0;
        }
        WheelState was = state.wheels().get(index);
        double way = Math.signum(throttle);
        double speed = way * state.speed();
        double top = vehicle.topSpeed() * (way > 0 ? 1 : 1 / 3.0);
        double pull = mass * Math.min(vehicle.wattsPerKg() / Math.max(speed, 1), Vehicle.EARTH);
        pull *= Math.abs(throttle) * Math.clamp((top - speed) / (0.05 * top), 0, 1);
        double share = drivenLoad > 0 ? pull * was.load() / drivenLoad : 0;
        double force = Math.min(share, TRACTION * vehicle.grip() * was.load());
        double spinning = way * was.spin() * wheel.radius() - Math.max(speed, 0);
        double allowed = 2 + 0.2 * Math.abs(speed);
        return way * wheel.radius() * force * Math.clamp(2 - 2 * spinning / allowed, 0, 1);
    }

    double brakeTorque(int index) {
        Wheel wheel = vehicle.wheels().get(index);
        if (parked || (handbrake && wheel.handbrake())) {
            return wheel.radius() * mass * Vehicle.EARTH * vehicle.grip();
        }
        return wheel.radius()
                * state.wheels().get(index).load()
                * brake
                * TRACTION
                * vehicle.grip();
    }
}
