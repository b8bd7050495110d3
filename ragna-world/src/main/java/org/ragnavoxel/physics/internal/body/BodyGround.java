package org.ragnavoxel.physics.internal.body;

import static org.ragnavoxel.physics.internal.body.SimulationMember.LEEWAY;

import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.GroundColliders;
import org.ragnavoxel.physics.internal.physx.Filter;
import org.ragnavoxel.physics.internal.physx.PhysxScene;

/** Keeps a body over ground whose colliders are built, and out of it. */
final class BodyGround {
    /** A jointed body that goes this much further than its speed says has been snapped there. */
    private static final double SNAP_METRES = 0.25;

    private BodyGround() {}

    /** Returns how far it is expected to go in a step, and notes which way. */
    static double aim(Body body, StepParameters step) {
        if (body.kinematic) {
            return 0;
        }
        Vector3d heading = body.heading;
        if (body.disturbed) {
            body.loads.nextVelocity(heading);
        } else {
            heading.set(body.velocity);
        }
        heading.y -= step.gravity() * step.seconds();
        body.loads.addForcesTo(heading, step.seconds());
        return LEEWAY * step.seconds() * heading.length();
    }

    /**
     * Decides whether it has to wait, once it has been {@linkplain #aim aimed}.
     *
     * @param looks whether to look if new tiles anywhere have buried it
     */
    static void find(
            @Nullable GroundColliders ground, Body body, StepParameters step, boolean looks) {
        boolean ready =
                body.isInWorld()
                        && (body.kinematic
                                || ground == null
                                || standsOn(ground, body, step, looks));
        body.waiting =
                !ready
                        || body.actor == null
                        || body.entity == null
                        || body.scene == null
                        || body.detained;
        body.detained = false;
    }

    /** Holds the tiles on its way, and returns whether they are ready. */
    static boolean hold(GroundColliders ground, Body body, double seconds) {
        double swing = Math.min(1, body.spin.length() * seconds * LEEWAY) * body.radius();
        return body.holdGround(ground, body.heading, seconds, swing);
    }

    /** Takes back a move that a blow has sent over ground which was not there yet. */
    static void keepTo(@Nullable GroundColliders ground, Body body, PhysxScene in) {
        if (ground == null) {
            return;
        }
        Vector3d back = body.before.position.sub(body.pose.position, body.scratch);
        if (!ground.coversMove(body.lease, in, body.min, body.max, back)) {
            // A joint makes up for a teleport with no velocity, and would do so again each time.
            double flight = LEEWAY * body.stepSeconds * body.velocity.length();
            if (!body.jointed || back.length() < flight + SNAP_METRES) {
                body.pose.set(body.before);
                body.measure();
            }
            body.teleported = true;
            body.keepAwake();
        }
    }

    private static boolean standsOn(
            GroundColliders ground, Body body, StepParameters step, boolean looks) {
        if (!hold(ground, body, step.seconds())) {
            return false;
        }
        // It seldom gets into the ground unless it or the ground has been changed.
        boolean doubt =
                body.teleported
                        || body.waiting
                        || (looks && body.groundSwaps != ground.builds.swaps())
                        || step.lulls();
        body.groundSwaps = doubt ? ground.builds.swaps() : body.groundSwaps;
        boolean lifts = doubt && !body.pinned && body.filter.meets(Filter.GROUND);
        Vector3d way = lifts ? wayOut(ground, body) : null;
        if (way == null) {
            return true;
        }
        body.pose.position.add(way);
        body.measure();
        body.setVelocity(way.zero());
        body.teleported = true;
        body.moved = true;
        return hold(ground, body, step.seconds()) && wayOut(ground, body) == null;
    }

    static @Nullable Vector3d wayOut(GroundColliders ground, Body body) {
        return ground.tiles.wayOut(body.toWorld(body.shape.core(), body.scratch));
    }
}
