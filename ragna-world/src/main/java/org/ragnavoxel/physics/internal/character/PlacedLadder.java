package org.ragnavoxel.physics.internal.character;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.BodyPose;

/** A ladder in the world. It rises along its own Y from its origin, and faces its own +Z. */
public record PlacedLadder(Entity entity, BodyPose pose, double width, double height) {
    private static final double CLIMB_SPEED = 3;

    /** How far from a character's side its hands reach. */
    private static final double REACH_METRES = 0.2;

    /** Feet that are this near the top stand on the floor there. */
    private static final double TOP_METRES = 0.05;

    /** Returns how far from its middle it can be held, by the box around a character. */
    public double reach() {
        return Math.hypot(width, height) / 2 + REACH_METRES;
    }

    public Vector3d middle() {
        return pose.toWorld(new Vector3d(0, height / 2, 0), new Vector3d());
    }

    /** Returns whether a character takes hold of it, or keeps hold. */
    boolean holds(Motion motion, Vector3dc move, double radius) {
        Vector3d hips = hipsOf(motion, radius);
        double top = height + radius - (motion.climbing ? 0 : TOP_METRES);
        if (Math.abs(hips.x) > width / 2
                || hips.y < -radius
                || hips.y > top
                || hips.z < 0
                || hips.z > radius + REACH_METRES) {
            return false;
        }
        boolean falling =
                !motion.onGround && !motion.swimming && motion.momentum.y <= motion.carried.y;
        return rate(move) > 0.3 * move.length() || falling || (motion.climbing && !motion.onGround);
    }

    /**
     * Writes the velocity of a character on it: up for a move towards it, and down for one away.
     */
    void steer(Motion motion, Vector3dc move, double radius, double seconds, Vector3d out) {
        Vector3d hips = hipsOf(motion, radius);
        double rate = Math.clamp(rate(move), -CLIMB_SPEED, CLIMB_SPEED);
        // Near the top it leans over, onto whatever is there.
        double inwards =
                hips.y > height
                        ? Math.max(0, rate)
                        : Math.clamp((hips.z - radius) / seconds, -1, 1);
        double sideways = Math.clamp(own(move).x, -CLIMB_SPEED / 3, CLIMB_SPEED / 3);
        pose.rotation.transformUnit(out.set(sideways, rate, -inwards));
    }

    Vector3d front() {
        return pose.rotation.transformUnit(new Vector3d(0, 0, 1));
    }

    private double rate(Vector3dc move) {
        return move.y() != 0 ? move.y() : -own(move).z;
    }

    private Vector3d own(Vector3dc move) {
        return pose.rotation.transformInverseUnit(new Vector3d(move.x(), 0, move.z()));
    }

    /** Returns the middle of the capsule's round foot, in the ladder's space. */
    private Vector3d hipsOf(Motion motion, double radius) {
        return pose.toLocal(motion.feet.add(0, radius, 0, new Vector3d()), new Vector3d());
    }
}
