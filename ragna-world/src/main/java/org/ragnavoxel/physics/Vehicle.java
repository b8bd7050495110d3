package org.ragnavoxel.physics;

import java.util.List;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component that puts its entity's {@link RigidBody} on wheels. {@link VehicleControls} drive
 * it, and {@link VehicleState} tells how it goes. Springs, tyres, motor and brakes are all in
 * proportion to the body's mass. Immutable.
 *
 * @param wheels from 2 to 20
 * @param travel how far a wheel moves from fully out to fully in, in metres
 * @param frequency how often the body would bounce on its springs in a second
 * @param dampingRatio the share of the damping at which it would not bounce at all
 * @param grip the friction of the tyres
 * @param wattsPerKg the motor's power
 * @param topSpeed in metres a second; a third of it in reverse
 */
public record Vehicle(
        List<Wheel> wheels,
        double travel,
        double frequency,
        double dampingRatio,
        double grip,
        double wattsPerKg,
        double topSpeed) {
    /** The gravity that a wheel's resting place is given for. */
    static final double EARTH = 9.81;

    /** Checks the values. */
    public Vehicle {
        wheels = List.copyOf(wheels);
        if (wheels.size() < 2 || wheels.size() > 20) {
            throw new IllegalArgumentException(
                    "A vehicle must have from 2 to 20 wheels, not " + wheels.size());
        }
        Checks.within("A vehicle's travel", travel, 0.01, 5);
        Checks.within("A vehicle's frequency", frequency, 0.2, 6);
        Checks.within("A vehicle's dampingRatio", dampingRatio, 0, 2);
        Checks.within("A vehicle's grip", grip, 0.01, 4);
        Checks.within("A vehicle's wattsPerKg", wattsPerKg, 0, 10_000);
        Checks.within("A vehicle's topSpeed", topSpeed, 0.1, 150);
    }

    /** Returns one with long, soft springs that suit its wheels, for rough ground. */
    public static Vehicle of(List<Wheel> wheels) {
        double travel = wheels.stream().mapToDouble(Wheel::radius).average().orElse(1);
        double frequency = Math.sqrt(EARTH / (0.4 * travel)) / (2 * Math.PI);
        return new Vehicle(wheels, travel, frequency, 0.6, 1.2, 80, 30);
    }

    /**
     * Returns a car with four driven wheels around the entity's position: front left, front right,
     * rear left and rear right. The front ones steer, and the rear ones have the handbrake.
     *
     * @param wheelbase the distance between the axles, in metres
     * @param track that between the middles of an axle's wheels
     * @param axleY the height of the axles above the entity's position, so mostly negative
     */
    public static Vehicle car(double wheelbase, double track, double axleY, double wheelRadius) {
        double x = Checks.within("track", track, 0.05, 100) / 2;
        double z = Checks.within("wheelbase", wheelbase, 0.05, 100) / 2;
        return of(
                List.of(
                        Wheel.at(-x, axleY, -z, wheelRadius).withSteering(0.6),
                        Wheel.at(x, axleY, -z, wheelRadius).withSteering(0.6),
                        Wheel.at(-x, axleY, z, wheelRadius).withHandbrake(true),
                        Wheel.at(x, axleY, z, wheelRadius).withHandbrake(true)));
    }

    /** Sets the springs and the dampers. */
    public Vehicle withSuspension(double travelMetres, double hertz, double ratio) {
        return new Vehicle(wheels, travelMetres, hertz, ratio, grip, wattsPerKg, topSpeed);
    }

    /** Sets the friction of the tyres; 1.2 by default. */
    public Vehicle withGrip(double friction) {
        return new Vehicle(wheels, travel, frequency, dampingRatio, friction, wattsPerKg, topSpeed);
    }

    /** Sets the power; 80 W/kg by default. With 0 it is a trailer, which has no parking brake. */
    public Vehicle withPower(double wattsForEachKg) {
        return new Vehicle(wheels, travel, frequency, dampingRatio, grip, wattsForEachKg, topSpeed);
    }

    /** Sets the speed at which the motor stops pulling; 30 m/s by default. */
    public Vehicle withTopSpeed(double metresPerSecond) {
        return new Vehicle(
                wheels, travel, frequency, dampingRatio, grip, wattsPerKg, metresPerSecond);
    }

    /** Returns how far the body's weight presses each wheel in. */
    double sag() {
        return Math.min(EARTH / Math.pow(2 * Math.PI * frequency, 2), travel);
    }
}
