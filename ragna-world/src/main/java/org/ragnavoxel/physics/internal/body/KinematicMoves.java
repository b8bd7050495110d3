package org.ragnavoxel.physics.internal.body;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.physx.PhysxScene;

/** Turns the poses that the game gives a kinematic body into motion. */
final class KinematicMoves {
    private KinematicMoves() {}

    /** Moves its actor so that it shoves others, unless that would be a jump. */
    static void followGame(Body body, Actor actor, PhysxScene in, double seconds) {
        if (measure(body, seconds)) {
            actor.setPose(in, body.pose);
        }
        if (body.teleported) {
            actor.moveTo(in, body.pose);
        }
    }

    /** Takes a step for one that has no actor, so that it still carries characters. */
    static void followAlone(Body body, double seconds) {
        if (body.waiting) {
            body.waiting = false;
            body.before.set(body.pose);
        }
        var _ = measure(body, seconds);
        body.teleported = false;
    }

    /** Sets its velocities by its move, and returns whether that is a jump. */
    private static boolean measure(Body body, double seconds) {
        Vector3d spin = body.spin;
        if (body.gliding) {
            body.velocity.zero();
            spin.zero();
        }
        body.gliding = body.teleported;
        if (!body.teleported) {
            return false;
        }
        Vector3dc centre = body.shape.centreOfMass().mul(body.scale, new Vector3d());
        Vector3d way = body.centreOfMass().sub(body.before.toWorld(centre, body.scratch));
        boolean jumps = way.length() > Actor.MAX_SPEED * seconds;
        if (!jumps) {
            way.div(seconds, body.velocity);
            Quaterniond turn = turnOfStep(body);
            double sine = spin.set(turn.x, turn.y, turn.z).length();
            double angle = 2 * Math.atan2(sine, Math.abs(turn.w));
            spin.mul(sine == 0 ? 0 : Math.copySign(angle, turn.w) / sine / seconds);
        }
        body.before.set(body.pose);
        return jumps;
    }

    /** Moves a body that waits as a kinematic one is about to move, unless that is a jump. */
    static void carry(Body body, Body carrier, double seconds) {
        BodyPose pose = body.pose;
        Vector3d place = carrier.before.toLocal(pose.position, new Vector3d());
        if (carrier.pose.toWorld(place, place).distance(pose.position)
                <= Actor.MAX_SPEED * seconds) {
            Vector3d from = body.centreOfMass();
            pose.position.set(place);
            pose.rotation.premul(turnOfStep(carrier)).normalize();
            body.centreOfMass().sub(from).div(seconds, body.velocity);
            body.measure();
            body.teleported = true;
            body.moved = true;
        }
    }

    private static Quaterniond turnOfStep(Body body) {
        return body.before.rotation.conjugate(new Quaterniond()).premul(body.pose.rotation);
    }
}
