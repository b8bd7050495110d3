package org.ragnavoxel.physics.internal.character;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Moves a character's capsule as far as it fits and its limits allow. */
final class CapsuleMover {
    private static final int MOST_ROUNDS = 6;

    /** It pushes a light body for this long, and climbs it if it has not given way by then. */
    private static final double PATIENCE_SECONDS = 0.2;

    final Foothold foothold;

    /** The bodies that have barred its way in this step, each with a level normal. */
    final List<Touch> bumps = new ArrayList<>();

    private final Surroundings around;
    private final UprightCapsule capsule = new UprightCapsule();
    private final UprightCapsule swept = new UprightCapsule();
    private final Touch touch = new Touch();
    private final Touch blocker = new Touch();
    private final Touch climbed = new Touch();
    private final Vector3d target = new Vector3d();
    private final Vector3d way = new Vector3d();
    private final Vector3d rest = new Vector3d();
    private final Vector3d plane = new Vector3d();
    private final Vector3d scratch = new Vector3d();
    private Motion motion = new Motion();
    private double radius;
    private double height;

    // What the last stride has already found out: that it stands, or that it touches nothing.
    private boolean lifted;
    private boolean hovers;

    CapsuleMover(Surroundings around) {
        this.around = around;
        foothold = new Foothold(around);
    }

    /** Turns to a character, or takes its new height. */
    void take(CharacterSettings settings, Motion next) {
        motion = next;
        radius = settings.radius();
        height = settings.height(next.crouching);
        foothold.limit(settings, height);
    }

    /** Returns its capsule at a place, which the next call overwrites. */
    UprightCapsule at(Vector3dc feet) {
        return capsule.stand(feet, radius, height);
    }

    /** Returns whether it can stand where it is, and notes its footing if so. */
    boolean stands() {
        boolean stands = foothold.find(at(motion.feet), footing());
        if (stands) {
            motion.footing = foothold.footing - motion.feet.y;
        }
        return stands;
    }

    /** Goes a level way, up the steps and slopes that it can climb and along all else. */
    void walk(double x, double z) {
        // A stride is too short to pass the capsule's axis through anything.
        int strides = Math.max(1, (int) Math.ceil(2 * Math.sqrt(x * x + z * z) / radius));
        for (int i = 0; i < strides; i++) {
            double length = stride(x / strides, z / strides);
            motion.onGround = motion.onGround && followGround(length);
        }
    }

    /** Rises or falls, sliding along what is steep, and returns whether it has landed. */
    boolean rise(double metres) {
        double from = motion.feet.y;
        if (slide(scratch.set(0, metres, 0), Surroundings.ALL, metres < 0, true)) {
            return true;
        }
        // What cannot fall stands, whatever holds it.
        if (metres < -10 * Obstacle.TOLERANCE && from - motion.feet.y < 1e-6) {
            foothold.touch.set(touch);
            motion.footing = 0;
            return true;
        }
        return false;
    }

    /** Is moved along by something, as far as the terrain lets it. */
    void shove(Vector3dc by) {
        slide(by, Surroundings.TERRAIN, false, false);
    }

    private double footing() {
        return motion.onGround || motion.swimming ? motion.feet.y + motion.footing : Double.NaN;
    }

    /** Returns how far it has gone. */
    private double stride(double x, double z) {
        Vector3d feet = motion.feet;
        way.set(x, 0, z);
        lifted = false;
        hovers = false;
        for (int round = 0; round < 2 * MOST_ROUNDS && way.lengthSquared() > 1e-14; round++) {
            if (fits(feet.add(way, target))) {
                feet.set(target);
                return way.length();
            }
            double across = blocker.across();
            blocker.normal.set(blocker.normal.x, 0, blocker.normal.z).div(across + 1e-12);
            double into = -way.dot(blocker.normal);
            // Around a corner it needs a little more than to stop going in.
            double back =
                    blocker.gap < 0
                            ? Math.min(Math.max(into, 0) + way.length() / 4, -blocker.gap / across)
                            : into;
            if (back > 1e-9 && round < MOST_ROUNDS) {
                way.fma(back, blocker.normal);
                brake(blocker);
                if (blocker.owner != null) {
                    bumps.add(new Touch().set(blocker));
                }
            } else {
                way.div(2);
            }
            // In a sharp corner each wall would send it back along the other.
            if (way.x * x + way.z * z < -2 * Obstacle.TOLERANCE * (Math.abs(x) + Math.abs(z))) {
                break;
            }
        }
        if (!motion.onGround && way.lengthSquared() > 1e-14) {
            // In the air it goes on with what has stopped it, and not with what it has left.
            Neighbour owner = blocker.owner;
            Vector3dc theirs =
                    owner == null ? scratch.zero() : owner.velocityAt(blocker.point, scratch);
            motion.carried.set(theirs.x(), motion.carried.y, theirs.z());
        }
        motion.momentum.set(motion.carried.x, motion.momentum.y, motion.carried.z);
        return 0;
    }

    /**
     * Lifts a place onto whatever the capsule overlaps there, and returns whether it can stand on
     * that. If not, {@link #blocker} has what to go along.
     */
    private boolean fits(Vector3d place) {
        double level = place.y;
        double most = foothold.step + way.length() * foothold.gradient;
        Obstacle under = null;
        for (int round = 0; round < 2 * MOST_ROUNDS; round++) {
            Obstacle obstacle =
                    around.nearest(at(place), Obstacle.TOLERANCE, Surroundings.ALL, touch);
            if (obstacle == null || touch.gap >= -Obstacle.TOLERANCE) {
                if (under == null) {
                    hovers = obstacle == null;
                    return true;
                }
                if (foothold.find(at(place), footing())) {
                    motion.footing = foothold.footing - place.y;
                    lifted = true;
                    return true;
                }
                break;
            }
            blocker.set(touch);
            double top = canClimb(obstacle) ? topOf(obstacle, place, level + most) : Double.NaN;
            if (Double.isNaN(top)) {
                // Lifted against a ceiling, it goes along what has lifted it.
                if (under == null || blocker.normal.y > -0.7) {
                    return false;
                }
                break;
            }
            under = obstacle;
            under.measure(at(scratch.set(place.x, level, place.z)), climbed);
            place.y = top;
        }
        blocker.set(climbed);
        return false;
    }

    private boolean canClimb(Obstacle obstacle) {
        Neighbour owner = obstacle.owner;
        return touch.normal.y > -0.5
                && (owner == null
                        || owner.entity.equals(motion.platform)
                        || switch (owner.kind) {
                            case DRIVEN, HEAVY -> true;
                            case LIGHT ->
                                    touch.normal.y > 0.9
                                            || motion.stalledSeconds > PATIENCE_SECONDS;
                            case CHARACTER -> false;
                        });
    }

    /** Returns the height of feet that rest on an obstacle, or NaN if that is over a limit. */
    private double topOf(Obstacle obstacle, Vector3dc place, double limit) {
        UprightCapsule raised = at(scratch.set(place.x(), limit, place.z()));
        if (obstacle.measure(raised, touch).gap < 0) {
            return Double.NaN;
        }
        double share =
                obstacle.sweep(raised, scratch.set(0, place.y() - limit, 0), 1, swept, touch);
        return share < 1 ? limit + share * scratch.y : Double.NaN;
    }

    /**
     * Keeps it on ground that falls away by a step or a slope, and returns whether there is any.
     */
    private boolean followGround(double strideMetres) {
        if (lifted || (!hovers && stands() && foothold.touch.gap < Obstacle.TOLERANCE)) {
            return true;
        }
        // Its round foot has already sunk a part of the way down a step.
        double step = Math.max(Math.min(foothold.step, radius), foothold.step - radius);
        double footing = motion.footing;
        target.set(motion.feet);
        if (slide(
                scratch.set(0, -step - strideMetres * foothold.gradient, 0),
                Surroundings.ALL,
                true,
                false)) {
            return true;
        }
        boolean held = target.y - motion.feet.y < 1e-6;
        foothold.touch.set(touch);
        motion.feet.set(target);
        motion.footing = held ? Math.min(0, footing) : 0;
        return held;
    }

    /**
     * Goes a way and along what it meets.
     *
     * @param lands whether it stops where it can stand, and then returns true
     * @param brakes whether its momentum is turned too
     */
    private boolean slide(Vector3dc by, Surroundings.Scope scope, boolean lands, boolean brakes) {
        rest.set(by);
        plane.zero();
        double dx = by.x();
        double dy = by.y();
        double dz = by.z();
        for (int round = 0; round < MOST_ROUNDS && rest.dot(dx, dy, dz) > 1e-14; round++) {
            double share = around.sweep(at(motion.feet), rest, scope, touch);
            motion.feet.fma(share, rest);
            motion.footing -= lands ? share * rest.y : 0;
            if (share == 1) {
                break;
            }
            if (lands && stands()) {
                return true;
            }
            if (brakes) {
                brake(touch);
            }
            rest.mul(1 - share).fma(-rest.dot(touch.normal), touch.normal);
            if (rest.dot(plane) < 0 && plane.cross(touch.normal).lengthSquared() > 1e-12) {
                plane.mul(plane.dot(rest) / plane.lengthSquared(), rest);
            }
            plane.set(touch.normal);
        }
        return false;
    }

    /** Takes away the momentum with which it runs into something. */
    private void brake(Touch at) {
        Neighbour owner = at.owner;
        if (owner == null || owner.kind != Neighbour.Kind.LIGHT) {
            double own = motion.momentum.dot(at.normal);
            double theirs = owner == null ? 0 : owner.velocityAt(at.point, scratch).dot(at.normal);
            motion.momentum.fma(Math.max(0, Math.min(theirs, 0) - own), at.normal);
            if (!motion.onGround && at.normal.y == 0) {
                motion.carried.fma(
                        Math.max(0, Math.min(theirs, 0) - motion.carried.dot(at.normal)),
                        at.normal);
            }
        }
    }
}
