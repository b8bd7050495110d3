package org.ragnavoxel.physics.internal.body;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.physx.CapsuleController;

/** One move of a character's capsule, held to the steps and slopes that it can climb. */
final class CharacterMove {
    private static final double SLOPE_PROBE_METRES = 0.3;

    /** A face whose normal rises less than this gives no footing for a further step. */
    private static final double FIRM_NORMAL = 0.4;

    /** Even with a step height of 0 it gets over a cell of the colliders. */
    private static final double LEAST_STEP = 0.07;

    private static final Vector3dc UP = new Vector3d(0, 1, 0);

    /** The normal of what it has last come down on. */
    final Vector3d floor = new Vector3d(UP);

    private final CharacterBody.Settings settings;
    private final double step;
    private final Vector3d feet;
    private final Vector3d from = new Vector3d();
    private final Vector3d change = new Vector3d();
    private final Vector3d away = new Vector3d();

    /** How far it has risen above what the steepest slope allows. A step's height is the limit. */
    private double overclimb;

    /** The height of the point that it stands on. */
    private double footing;

    /** Takes the vector in which it keeps the place of the feet. */
    CharacterMove(CharacterBody.Settings settings, Vector3d feet) {
        this.settings = settings;
        this.feet = feet;
        step = Math.max(settings.step(), LEAST_STEP);
    }

    /** Moves as far as PhysX lets it. */
    void begin(CapsuleController capsule, Vector3dc metres, boolean overSteps) {
        from.set(feet);
        change.set(metres);
        // PhysX climbs steps only on a move that points down.
        capsule.move(
                change.x, change.y == 0 ? -1e-4 : change.y, change.z, overSteps ? step : 0, feet);
    }

    /** Takes back too steep a climb and follows the ground down. Returns whether it is on any. */
    boolean end(CapsuleController capsule, boolean walking) {
        if (walking && isTooHigh(capsule)) {
            // Go only along the wall or the slope.
            away.zero();
            capsule.bumps.forEach(bump -> away.add(bump.normal().x, 0, bump.normal().z));
            if (away.lengthSquared() > 0) {
                change.fma(-Math.min(0, change.dot(away.normalize())), away);
            }
            capsule.jumpTo(from);
            capsule.move(change.x, change.y, change.z, 0, feet);
            if (isTooHigh(capsule)) {
                capsule.jumpTo(feet.set(from));
                return true;
            }
        }
        if (walking && !capsule.hitBelow()) {
            change.set(feet);
            capsule.move(0, -step, 0, 0, feet);
            if (!capsule.hitBelow()) {
                capsule.jumpTo(feet.set(change));
            }
        }
        overclimb = walking ? overclimbAfter() : 0;
        floor.set(floorOf(capsule));
        if (!walking || floor.y > FIRM_NORMAL) {
            footing = footingOn(floor);
        }
        return capsule.hitBelow();
    }

    /** Returns how far up the last move went. */
    double rise() {
        return feet.y - from.y;
    }

    /**
     * The edges of cells give a normal that swings widely, so it also looks further up the slope.
     */
    boolean isOnCliff(@Nullable AttachedTerrain terrain) {
        if (floor.y > 0.85 || floor.y < 0.25 || terrain == null) {
            return floor.y < 0.25;
        }
        double across = Math.hypot(floor.x, floor.z);
        double out = settings.radius() + SLOPE_PROBE_METRES / across;
        double up = SLOPE_PROBE_METRES * Math.tan(settings.maxSlope()) + 0.1;
        return terrain.ground.isHard(feet.x - out * floor.x, footing + up, feet.z - out * floor.z);
    }

    /** The round end of a capsule catches on edges that are higher than a step. */
    private boolean isTooHigh(CapsuleController capsule) {
        return overclimbAfter() > step + 0.01
                || footingOn(floorOf(capsule)) > footing + step + 0.02;
    }

    private static Vector3dc floorOf(CapsuleController capsule) {
        return capsule.hitBelow() && !capsule.bumps.isEmpty()
                ? capsule.bumps.getLast().normal()
                : UP;
    }

    private double footingOn(Vector3dc normal) {
        return feet.y + settings.radius() * (1 - normal.y());
    }

    private double overclimbAfter() {
        double across = Math.hypot(feet.x - from.x, feet.z - from.z);
        return Math.max(0, overclimb + rise() - across * Math.tan(settings.maxSlope()));
    }
}
