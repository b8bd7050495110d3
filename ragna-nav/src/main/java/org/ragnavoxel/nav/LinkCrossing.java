package org.ragnavoxel.nav;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.nav.internal.mesh.Crossing;
import org.ragnavoxel.nav.internal.mesh.Route.Stop;
import org.ragnavoxel.physics.CharacterController;

/** Takes a character over one link: a jump, a drop, a ladder or a door. */
final class LinkCrossing {
    enum Outcome {
        UNDER_WAY,
        DONE,
        FAILED
    }

    /** In the air it brakes by this much, in m/s², which is a little less than a character can. */
    private static final double BRAKING = 6;

    private static final double RUN_UP_SECONDS = 0.1;
    private static final double CLIMB_SPEED = 2.5;
    private static final double STEPPING_SPEED = 2;

    /** How long it waits at a door that the game does not open. */
    private static final double DOOR_SECONDS = 5;

    final Stop from;
    final Stop to;

    private final double gravity;
    private final Vector3d way = new Vector3d();
    private double seconds;
    private boolean jumped;
    private boolean left;

    LinkCrossing(Stop from, Stop to, double gravity) {
        this.from = from;
        this.to = to;
        this.gravity = Math.max(gravity, 0.1);
    }

    /** Writes the velocity to strive for in this step. */
    Outcome step(CharacterController legs, Vector3dc feet, double stepSeconds, Vector3d wish) {
        seconds += stepSeconds;
        double across = wish.set(to.x() - feet.x(), 0, to.z() - feet.z()).length();
        double span = way.set(to.x() - from.x(), 0, to.z() - from.z()).length();
        double rise = to.y() - feet.y();
        boolean stands = legs.isOnGround() || (legs.isSwimming() && !jumped);
        boolean there = across < 0.25 && Math.abs(rise) < 0.5;
        if (there && (legs.isOnGround() || legs.isSwimming())) {
            return Outcome.DONE;
        }
        double speed = STEPPING_SPEED;
        double limit =
                2 + 2 * Math.sqrt(2 * (Math.abs(to.y() - from.y()) + to.jumpMetres()) / gravity);
        switch (to.crossing()) {
            case JUMP -> {
                double fall = Math.max(0, to.jumpMetres() - Math.max(0, to.y() - from.y()));
                double flight =
                        Math.sqrt(2 * to.jumpMetres() / gravity) + Math.sqrt(2 * fall / gravity);
                speed = Math.max(STEPPING_SPEED, 1.5 * span / flight);
                boolean ready =
                        legs.velocity().dot(way) > 0.6 * speed * span || seconds > RUN_UP_SECONDS;
                if (!jumped && ready) {
                    jumped = legs.jump(to.jumpMetres());
                } else if (jumped && left && stands && rise > 0.5) {
                    return Outcome.FAILED;
                }
                left |= jumped && !legs.isOnGround();
            }
            case CLIMB -> limit += Math.abs(to.y() - from.y());
            case DOOR -> limit = DOOR_SECONDS;
            default -> {}
        }
        wish.mul(
                Math.min(speed, Math.min(Math.sqrt(2 * BRAKING * across), across / stepSeconds))
                        / (across + 1e-9));
        if (legs.isClimbing() && to.crossing() == Crossing.CLIMB) {
            wish.set(0, Math.copySign(CLIMB_SPEED, to.y() - from.y()), 0);
        }
        return seconds > limit + (legs.isSwimming() ? 3 : 0) ? Outcome.FAILED : Outcome.UNDER_WAY;
    }
}
