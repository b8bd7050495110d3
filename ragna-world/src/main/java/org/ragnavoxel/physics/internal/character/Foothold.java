package org.ragnavoxel.physics.internal.character;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Decides whether a capsule can stand where it is, within a character's steps and slopes. */
final class Foothold {
    /** What is this near touches it. */
    static final double NEAR_METRES = 0.005;

    /** So that it climbs a slope of just its limit. */
    private static final double SLOPE_TOLERANCE = Math.toRadians(1);

    // A smooth slope's triangles stray this far from its angle, and from its plane.
    private static final double ROUGHNESS_RADIANS = Math.toRadians(12);
    private static final double ROUGHNESS_METRES = 0.025;

    /** Even with no step it gets over a bump of one voxel. */
    private static final double LEAST_STEP = 0.025;

    private static final double STEP_TOLERANCE = 0.008;

    /** From the air it lands on an edge only if the normal rises this much: it does not grab. */
    private static final double LANDING_NORMAL = 0.85;

    private static final double PROBE_RADIUS = 0.001;

    /** What it was last found to stand on. */
    final Touch touch = new Touch();

    /** The height in the world from which the next step counts. */
    double footing;

    /** If it does not stand: the level way down the slope that it touches, or zero. */
    final Vector3d downhill = new Vector3d();

    /** The limits of the character in hand. */
    double step;

    double gradient;

    private final Surroundings around;
    private final List<Touch> touches = new ArrayList<>();
    private final UprightCapsule probe = new UprightCapsule();
    private final Touch probed = new Touch();
    private final Vector3d at = new Vector3d();
    private final Vector3d way = new Vector3d();
    private double maxSlope = Double.NaN;

    // The Y of the normals at the limit, well under it and well over it.
    private double leastNormal;
    private double plainNormal;
    private double doubtfulNormal;

    Foothold(Surroundings around) {
        this.around = around;
    }

    void limit(CharacterSettings settings, double height) {
        step = Math.clamp(settings.step(), LEAST_STEP, 0.9 * height) + STEP_TOLERANCE;
        if (settings.maxSlope() != maxSlope) {
            maxSlope = settings.maxSlope();
            leastNormal = StrictMath.cos(maxSlope + SLOPE_TOLERANCE);
            plainNormal = StrictMath.cos(Math.max(maxSlope / 2, maxSlope - ROUGHNESS_RADIANS));
            doubtfulNormal = StrictMath.cos(maxSlope + ROUGHNESS_RADIANS);
            gradient = StrictMath.tan(maxSlope + SLOPE_TOLERANCE);
        }
    }

    /**
     * Returns whether it stands.
     *
     * @param from the footing that it has walked here from, or NaN if it comes through the air
     */
    boolean find(UprightCapsule capsule, double from) {
        around.touching(capsule, NEAR_METRES, touches);
        dropNearMisses();
        downhill.zero();
        Touch firm = null;
        Touch steep = null;
        for (Touch each : touches) {
            if (each.normal.y >= leastNormal && isInReach(each, capsule, from)) {
                firm = firm == null || each.normal.y > firm.normal.y ? each : firm;
            } else if (each.normal.y > 1e-3) {
                steep = steep == null || each.gap < steep.gap ? each : steep;
            }
        }
        if (firm != null && (firm.normal.y >= plainNormal || !isSteepAround(capsule, firm))) {
            footing = touch.set(firm).point.y;
            return true;
        }
        if (firm == null
                && steep != null
                && steep.normal.y >= doubtfulNormal
                && isInReach(steep, capsule, from)
                && !isSteepAround(capsule, steep)) {
            footing = touch.set(steep).point.y;
            return true;
        }
        if (firm == null && steep == null) {
            return false;
        }
        lean(firm == null ? Objects.requireNonNull(steep) : firm);
        footing = capsule.low - capsule.radius;
        return (firm == null && isWedged(from)) || isOnAStep(capsule, from);
    }

    /** The triangles beside the one that it touches are near too, and their normals mislead. */
    private void dropNearMisses() {
        for (int i = touches.size() - 1; i >= 0; i--) {
            Touch each = touches.get(i);
            for (int other = 0; other < touches.size(); other++) {
                if (touches.get(other).gap < each.gap - 1e-7
                        && touches.get(other).normal.dot(each.normal) > Obstacle.ON_FACE) {
                    touches.remove(i);
                    break;
                }
            }
        }
    }

    private void lean(Touch on) {
        touch.set(on);
        downhill.set(on.normal.x, 0, on.normal.z).div(on.across() + 1e-12);
    }

    /** Returns whether it can have come to a touch by a step, along a slope or by a fall. */
    private boolean isInReach(Touch each, UprightCapsule capsule, double from) {
        if (Double.isNaN(from)) {
            return each.isOnFace() || each.normal.y >= LANDING_NORMAL;
        }
        double slope =
                each.isOnFace()
                        ? Math.min(
                                gradient, Math.sqrt(Math.max(0, 1 / (each.faceY * each.faceY) - 1)))
                        : 0;
        return each.point.y <= from + step + 1.5 * capsule.radius * slope;
    }

    /**
     * One triangle says little near the limit, so this measures the slope over a radius each way.
     */
    private boolean isSteepAround(UprightCapsule capsule, Touch on) {
        lean(on);
        boolean walkable = on.normal.y >= leastNormal;
        double most = capsule.radius * gradient;
        on.point.fma(capsule.radius, downhill, at);
        if (!probe(way.set(0, -2 * most, 0))) {
            return !walkable || !isOpenPast(capsule, capsule.radius, on.point.y + most);
        }
        double drop = on.point.y - probed.point.y;
        double rise = Math.min(2 * most - drop, most + ROUGHNESS_METRES);
        if (isOpenPast(capsule, capsule.radius, on.point.y + Math.max(rise, NEAR_METRES))) {
            return false;
        }
        // A ramp that ends at a wall is no steeper for that.
        return !walkable || drop > most || probed.normal.y > doubtfulNormal;
    }

    /** Returns whether two steep things hold it between them, in a groove that is not steep. */
    private boolean isWedged(double from) {
        for (Touch one : touches) {
            for (Touch other : touches) {
                double alike = one.normal.dot(other.normal);
                double first = one.normal.y - alike * other.normal.y;
                double second = other.normal.y - alike * one.normal.y;
                if (alike < Obstacle.ON_FACE
                        && alike > -0.999
                        && first > 0
                        && second > 0
                        && first * one.normal.y + second * other.normal.y
                                >= leastNormal * leastNormal * (1 - alike * alike)
                        && canHold(one, from)
                        && canHold(other, from)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean canHold(Touch each, double from) {
        boolean isPerson = each.owner != null && each.owner.kind == Neighbour.Kind.CHARACTER;
        boolean isHighEdge = !each.isOnFace() && each.normal.y > 1e-3 && each.point.y > from + step;
        return !isPerson && !isHighEdge;
    }

    /** Returns whether what it leans on has a top, and that is at most a step above firm ground. */
    private boolean isOnAStep(UprightCapsule capsule, double from) {
        Vector3dc point = touch.point;
        footing = from;
        if (point.y() > from + STEP_TOLERANCE && point.y() <= from + step && hasTop(capsule)) {
            return true;
        }
        for (double share = 0.1; share < 1; share += 0.4) {
            point.fma(share * capsule.radius * touch.across(), downhill, at);
            if (probe(way.set(0, -step, 0))
                    && probed.normal.y >= leastNormal
                    && probed.point.y < point.y() - NEAR_METRES) {
                footing = probed.point.y;
                if (hasTop(capsule)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Looks past the touch for air, under both the steepest slope and the highest step. */
    private boolean hasTop(UprightCapsule capsule) {
        for (int halves = 1; halves <= 3; halves++) {
            double past = halves * capsule.radius / 2;
            double rise =
                    Math.min(past * gradient - ROUGHNESS_METRES, footing + step - touch.point.y);
            if (isOpenPast(capsule, past, touch.point.y + Math.max(rise, NEAR_METRES))) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether a level line is free from the capsule's axis to some way past the touch. */
    private boolean isOpenPast(UprightCapsule capsule, double metres, double height) {
        at.set(capsule.x, height, capsule.z);
        touch.point.fma(-metres, downhill, way).sub(at).y = 0;
        return !probe(way);
    }

    private boolean probe(Vector3dc along) {
        probe.stand(at, PROBE_RADIUS, 2 * PROBE_RADIUS);
        return around.sweep(probe, along, Surroundings.ALL, probed) < 1;
    }
}
