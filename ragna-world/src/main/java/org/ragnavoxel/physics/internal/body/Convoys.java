package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Keeps bodies that travel together so while one of them waits for ground: those that are tied, and
 * a load and what it lies on. They all wait, and a kinematic body, which cannot, takes them along.
 */
final class Convoys {
    /** In metres a second. What is slower does not get far from a body that waits. */
    private static final double LEAST_SPEED = 0.5;

    /** Neighbours travel together if their velocities differ by less than this share. */
    private static final double SLIP_SHARE = 0.25;

    private static final double TOUCHING_METRES = 0.05;

    /** A piece may lie this far above what carries it, on others. */
    private static final double STACK_METRES = 16;

    private final MemberIndex index;
    private final List<Body> waiting = new ArrayList<>();
    private final List<Body> waitingPieces = new ArrayList<>();
    private final Set<Body> seen = new HashSet<>();
    private final List<Body> convoy = new ArrayList<>();
    private final Vector3d low = new Vector3d();
    private final Vector3d high = new Vector3d();
    private @Nullable Body carrier;

    Convoys(MemberIndex index) {
        this.index = index;
    }

    /** Notes a body that has to wait in this step. */
    void add(Body body) {
        if (!body.ties.isEmpty() || travels(body)) {
            (body.debris && body.ties.isEmpty() ? waitingPieces : waiting).add(body);
        }
    }

    /** Deals with the convoys of those bodies, before any body enters the step. */
    void hold(List<Body> bodies, double seconds) {
        // A shard in a cloud holds up no others, but one on a train is a part of its load.
        for (int i = 0; i < bodies.size() && !waitingPieces.isEmpty(); i++) {
            Body vehicle = bodies.get(i);
            if (!vehicle.debris && travels(vehicle)) {
                waitingPieces.removeIf(
                        piece -> ridesOn(piece, vehicle, seconds) && waiting.add(piece));
            }
        }
        waitingPieces.clear();
        for (Body first : waiting) {
            take(first);
            for (int i = 0; i < convoy.size(); i++) {
                spread(convoy.get(i), seconds);
            }
            for (Body body : convoy) {
                if (carrier != null && travels(body)) {
                    KinematicMoves.carry(body, carrier, seconds);
                }
            }
            convoy.clear();
            carrier = null;
        }
        waiting.clear();
        seen.clear();
    }

    private void spread(Body body, double seconds) {
        body.ties.forEach(tie -> take(tie.other(body)));
        if (!travels(body)) {
            return;
        }
        surround(body, seconds);
        index.forEachIn(
                low,
                high,
                member -> {
                    if (member instanceof Body other
                            && other.isInScene()
                            && goesWith(other, body)) {
                        carrier = other.kinematic ? other : carrier;
                        take(other);
                    }
                });
    }

    private boolean ridesOn(Body piece, Body vehicle, double seconds) {
        surround(piece, seconds);
        low.y -= STACK_METRES;
        return goesWith(vehicle, piece);
    }

    private void surround(Body body, double seconds) {
        // A kinematic body is already where the step takes it.
        double margin = TOUCHING_METRES + body.velocity.length() * seconds;
        body.min.sub(margin, margin, margin, low);
        body.max.add(margin, margin, margin, high);
    }

    /**
     * Takes the body that was surrounded last. The index visits more, by a slack that depends on
     * earlier queries.
     */
    private boolean goesWith(Body other, Body body) {
        return Intersectiond.testAabAab(low, high, other.min, other.max)
                && other.filter.meets(body.filter)
                && other.velocityAt(body.centreOfMass()).distance(body.velocity)
                        < SLIP_SHARE * body.velocity.length();
    }

    private void take(Body body) {
        if (!body.kinematic && seen.add(body)) {
            body.waiting = true;
            convoy.add(body);
        }
    }

    private static boolean travels(Body body) {
        return (body.isInScene() || (body.debris && body.entity != null))
                && !body.pinned
                && body.velocity.lengthSquared() > LEAST_SPEED * LEAST_SPEED;
    }
}
