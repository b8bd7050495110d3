package org.ragnavoxel.physics.internal.character;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;

/**
 * Answers what is in the way of a capsule, among the ground and some neighbours. It gathers their
 * obstacles around wherever it is asked. One serves all characters in turn.
 */
final class Surroundings {
    /** Which obstacles count. */
    interface Scope {
        boolean has(@Nullable Neighbour owner);
    }

    /** The obstacles of one neighbour. */
    record Only(Neighbour neighbour) implements Scope {
        @Override
        public boolean has(@Nullable Neighbour owner) {
            return neighbour.equals(owner);
        }
    }

    static final Scope ALL = _ -> true;
    static final Scope TERRAIN = owner -> owner == null;

    /** It gathers this much further than it is asked, which mostly does for a whole step. */
    private static final double SPARE_METRES = 0.08;

    /** Anything thinner is a probe, and no character. */
    private static final double PROBE_METRES = 0.01;

    private static final Vector3dc STILL = new Vector3d();

    final List<Neighbour> neighbours = new ArrayList<>();
    @Nullable AttachedTerrain terrain;

    /** Whether every tile that it has needed was built. */
    boolean complete;

    // A box around all that it has gathered for the character in hand.
    final Vector3d gatheredMin = new Vector3d();
    final Vector3d gatheredMax = new Vector3d();

    private final ShapeObstacles shapes = new ShapeObstacles();
    private final ObstacleBox aroundCapsule = new ObstacleBox(shapes);
    private final ObstacleBox aroundProbe = new ObstacleBox(shapes);
    private final List<Obstacle> found = new ArrayList<>();
    private final Vector3d low = new Vector3d();
    private final Vector3d high = new Vector3d();
    private final UprightCapsule moved = new UprightCapsule();
    private final Touch candidate = new Touch();
    private final List<Touch> spareTouches = new ArrayList<>();

    /** Turns to another character, whose neighbours are then added. */
    void begin(@Nullable AttachedTerrain around) {
        terrain = around;
        neighbours.clear();
        gatheredMin.set(Double.POSITIVE_INFINITY);
        gatheredMax.set(Double.NEGATIVE_INFINITY);
        forgetObstacles();
    }

    /** Lets only later questions count for whether it is {@link #complete}. */
    void forgetGaps() {
        if (!complete) {
            forgetObstacles();
        }
    }

    /** Forgets the models that nobody has been near since the last call. */
    void trim() {
        shapes.trim();
    }

    /** Returns the obstacle with the least gap under a limit, and writes where that is. */
    @Nullable Obstacle nearest(UprightCapsule capsule, double limit, Scope scope, Touch out) {

        Obstacle nearest = null;
        double least = limit;
        for (Obstacle obstacle : candidates(capsule, STILL, Math.max(limit, 0), scope)) {
            if (obstacle.isNear(capsule, STILL, Math.max(least, 0))
                    && scope.has(obstacle.owner)
                    && obstacle.measure(capsule, candidate).gap < least) {
                nearest = obstacle;
                least = out.set(candidate).gap;
            }
        }
        return nearest;
    }

    /** Lists all that is within a distance. The touches are used again by the next call. */
    void touching(UprightCapsule capsule, double within, List<Touch> out) {
        out.clear();
        for (Obstacle obstacle : candidates(capsule, STILL, within, ALL)) {
            if (obstacle.isNear(capsule, STILL, within)
                    && obstacle.measure(capsule, candidate).gap < within) {
                if (out.size() == spareTouches.size()) {
                    spareTouches.add(new Touch());
                }
                out.add(spareTouches.get(out.size()).set(candidate));
            }
        }
    }

    /** Returns the share of a way that a capsule can go. Under 1, it writes what stops it. */
    double sweep(UprightCapsule capsule, Vector3dc way, Scope scope, Touch out) {
        double least = 1;
        for (Obstacle obstacle : candidates(capsule, way, 0, scope)) {
            if (obstacle.isNear(capsule, way, 0) && scope.has(obstacle.owner)) {
                double share = obstacle.sweep(capsule, way, least, moved, candidate);
                if (share < least) {
                    least = share;
                    out.set(candidate);
                }
                if (least == 0) {
                    break;
                }
            }
        }
        return least;
    }

    /** Makes sure of the obstacles within a margin of a capsule's way. */
    void cover(UprightCapsule capsule, Vector3dc way, double margin) {
        measure(capsule, way, margin);
        fill(aroundCapsule);
    }

    /** Sets {@link #low} and {@link #high} to the box that is asked about. */
    private void measure(UprightCapsule capsule, Vector3dc way, double margin) {
        double reach = capsule.radius + margin;
        way.min(STILL, low).add(capsule.x - reach, capsule.low - reach, capsule.z - reach);
        way.max(STILL, high).add(capsule.x + reach, capsule.high + reach, capsule.z + reach);
    }

    private ObstacleBox fill(ObstacleBox box) {
        if (!box.contains(low, high)) {
            complete &= box.fill(low, high, SPARE_METRES, terrain, neighbours);
            box.addTo(gatheredMin, gatheredMax);
        }
        return box;
    }

    /** Returns a list that the next call uses again. */
    private List<Obstacle> candidates(
            UprightCapsule capsule, Vector3dc way, double margin, Scope scope) {
        measure(capsule, way, margin);
        found.clear();
        if (scope instanceof Only(Neighbour neighbour) && !neighbour.touches(low, high)) {
            return found;
        }
        if (aroundCapsule.contains(low, high)) {
            aroundCapsule.find(low, high, capsule, way, margin, found);
        } else if (scope instanceof Only(Neighbour neighbour)) {
            // A fast body is looked for far around, where the ground has many triangles.
            shapes.add(neighbour, low, high, found);
        } else {
            // A probe is followed by more questions about the capsule beside it.
            fill(capsule.radius < PROBE_METRES ? aroundProbe : aroundCapsule)
                    .find(low, high, capsule, way, margin, found);
        }
        return found;
    }

    private void forgetObstacles() {
        complete = true;
        aroundCapsule.clear();
        aroundProbe.clear();
    }
}
