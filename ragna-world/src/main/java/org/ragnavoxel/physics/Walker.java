package org.ragnavoxel.physics;

import java.util.function.LongFunction;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.Ground;
import org.ragnavoxel.physics.internal.physx.Mover;
import org.ragnavoxel.physics.internal.shape.Shape;

/** The state of a character, and the rules by which it moves. */
final class Walker extends Member {
    static final double MAX_SPEED = 100;

    /** Its measures, in metres, radians and newtons. */
    record Build(double height, double radius, double step, double maxSlope, double push) {}

    // How quickly it takes up the wished velocity, in metres a second squared.
    private static final double GRIP_ON_GROUND = 50;
    private static final double GRIP_IN_AIR = 8;
    private static final double GRIP_IN_WATER = 20;

    // As shares of its height.
    private static final double CHEST = 0.6;
    private static final double NECK = 0.75;

    private static final double FLOAT_SPEED = 0.8;
    private static final double SLIP_SPEED = 2.5;
    private static final double SLOPE_PROBE_METRES = 0.3;

    /** A face whose normal rises less than this gives no footing for a further step. */
    private static final double FIRM_NORMAL = 0.4;

    private static final Vector3dc UP = new Vector3d(0, 1, 0);

    /** After slipping nowhere for this many steps it is wedged, stands, and can jump out. */
    private static final int STEPS_WEDGED = 15;

    /** Even with a step height of 0 it gets over a cell of the colliders. */
    private static final double LEAST_STEP = 0.07;

    final Build build;
    final Vector3d wish = new Vector3d();
    @Nullable Mover mover;
    boolean onGround;
    boolean swimming;

    private final Vector3d feet = pose.position;
    private final Vector3d from = new Vector3d();
    private final Vector3d change = new Vector3d();
    private final Vector3d floor = new Vector3d(0, 1, 0);
    private final Vector3d away = new Vector3d();
    private boolean headIsOut;
    private boolean slipping;
    private boolean leaping;
    private double jumpMetres = -1;

    /** How far it has risen above what the steepest slope allows. A step's height is the limit. */
    private double overclimb;

    /** The height of the point that it stands on. */
    private double footing;

    private int stuckSteps;

    Walker(Build build) {
        this.build = build;
    }

    @Override
    String kind() {
        return "CharacterController";
    }

    boolean jump(double metres) {
        boolean can = onGround || (swimming && headIsOut);
        if (can) {
            jumpMetres = metres;
            onGround = false;
        }
        return can;
    }

    void launch(Vector3dc value) {
        velocity.set(value);
        onGround &= value.y() <= 0;
    }

    @Override
    Shape.@Nullable Entry enter(Vector3dc origin, Vector3dc direction, double maxMetres) {
        return new Shape.Capsule(build.radius, build.height / 2 - build.radius)
                .enter(
                        origin.sub(feet, new Vector3d()).sub(0, build.height / 2, 0),
                        direction,
                        maxMetres);
    }

    void measure() {
        feet.sub(build.radius, build.step, build.radius, min);
        feet.add(build.radius, build.height + build.step, build.radius, max);
    }

    void step(
            Mover capsule,
            @Nullable Terrain terrain,
            double gravity,
            double seconds,
            LongFunction<@Nullable Member> members) {
        waiting = terrain != null && !standsOn(terrain.ground, seconds);
        if (teleported) {
            teleported = false;
            capsule.teleportTo(feet);
        }
        if (waiting) {
            return;
        }
        swimming =
                terrain != null && terrain.isLiquid(feet.x, feet.y + CHEST * build.height, feet.z);
        headIsOut =
                terrain == null
                        || !swimming
                        || !terrain.isLiquid(feet.x, feet.y + build.height, feet.z);
        boolean deep =
                terrain != null
                        && swimming
                        && terrain.isLiquid(feet.x, feet.y + NECK * build.height, feet.z);
        accelerate(gravity, deep, seconds);
        land(travel(capsule, seconds, members), terrain);
        measure();
    }

    private boolean standsOn(Ground ground, double seconds) {
        measure();
        if (!holdGround(ground, velocity, velocity.length() * seconds * 1.5)) {
            return false;
        }
        double cell = ground.cellMetres();
        if (!ground.isHard(feet.x, feet.y + build.radius / 3, feet.z)
                && !ground.isHard(feet.x, feet.y + build.height / 2, feet.z)) {
            return true;
        }
        feet.y = Math.floor(feet.y / cell) * cell;
        for (double up = cell / 2; up < build.height; up += cell) {
            if (ground.isHard(feet.x, feet.y + up, feet.z)) {
                feet.y += up + cell / 2;
                up = -cell / 2;
            }
        }
        velocity.y = 0;
        teleported = true;
        measure();
        // It goes on in the next step, once the tiles up there have been checked too.
        return false;
    }

    private void accelerate(double gravity, boolean deep, double seconds) {
        if (jumpMetres >= 0) {
            velocity.y = Math.sqrt(2 * Math.max(gravity, 0) * jumpMetres) + gravity * seconds / 2;
            jumpMetres = -1;
            leaping = true;
        }
        leaping &= velocity.y > 0;
        boolean afloat = swimming && !leaping;
        double rise = deep ? (wish.y == 0 ? FLOAT_SPEED : wish.y) : Math.min(wish.y, 0);
        change.set(wish.x, afloat ? rise : velocity.y, wish.z).sub(velocity);
        double most = seconds * (afloat ? GRIP_IN_WATER : onGround ? GRIP_ON_GROUND : GRIP_IN_AIR);
        velocity.add(change.length() > most ? change.normalize(most) : change);
        if (!afloat) {
            velocity.y = Math.clamp(velocity.y - gravity * seconds, -MAX_SPEED, MAX_SPEED);
        }
        if (slipping && floor.y > -0.99) {
            away.set(floor.x, 0, floor.z).normalize();
            velocity.fma(Math.max(0, SLIP_SPEED - velocity.dot(away)), away);
        }
    }

    /** Moves by the velocity, and returns whether it ends up on something. */
    private boolean travel(Mover capsule, double seconds, LongFunction<@Nullable Member> members) {
        boolean walking = onGround && !swimming && velocity.y <= 0;
        double step = Math.max(build.step, LEAST_STEP);
        from.set(feet);
        velocity.mul(seconds, change);
        // PhysX climbs steps only on a move that points down.
        capsule.move(
                change.x,
                change.y == 0 ? -1e-4 : change.y,
                change.z,
                walking || swimming ? step : 0,
                feet);
        if (capsule.hitAbove()) {
            velocity.y = Math.min(velocity.y, 0);
        }
        push(capsule, seconds, members);
        if (walking && isTooHigh(capsule, step)) {
            // Go only along the wall or the slope.
            away.zero();
            capsule.bumps.forEach(bump -> away.add(bump.normal().x, 0, bump.normal().z));
            if (away.lengthSquared() > 0) {
                change.fma(-Math.min(0, change.dot(away.normalize())), away);
            }
            capsule.jumpTo(from);
            capsule.move(change.x, change.y, change.z, 0, feet);
            if (isTooHigh(capsule, step)) {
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
        return velocity.y <= 0 && capsule.hitBelow();
    }

    /** Decides whether it stands on what it has come down on, or slips off. */
    private void land(boolean supported, @Nullable Terrain terrain) {
        boolean steep = supported && !onGround && !swimming && isOnCliff(terrain);
        stuckSteps = steep && feet.y > from.y - 1e-3 ? stuckSteps + 1 : 0;
        slipping = steep && stuckSteps < STEPS_WEDGED;
        onGround = supported && !slipping;
        if (supported) {
            velocity.y = onGround ? 0 : Math.max(velocity.y, -3 * SLIP_SPEED);
        }
    }

    /**
     * The edges of cells give a normal that swings widely, so it also looks further up the slope.
     */
    private boolean isOnCliff(@Nullable Terrain terrain) {
        if (floor.y > 0.85 || floor.y < 0.25 || terrain == null) {
            return floor.y < 0.25;
        }
        double across = Math.hypot(floor.x, floor.z);
        double out = build.radius + SLOPE_PROBE_METRES / across;
        double up = SLOPE_PROBE_METRES * Math.tan(build.maxSlope) + 0.1;
        return terrain.ground.isHard(feet.x - out * floor.x, footing + up, feet.z - out * floor.z);
    }

    /** The round end of a capsule catches on edges that are higher than a step. */
    private boolean isTooHigh(Mover capsule, double step) {
        return overclimbAfter() > step + 0.01
                || footingOn(floorOf(capsule)) > footing + step + 0.02;
    }

    private static Vector3dc floorOf(Mover capsule) {
        return capsule.hitBelow() && !capsule.bumps.isEmpty()
                ? capsule.bumps.getLast().normal()
                : UP;
    }

    private double footingOn(Vector3dc normal) {
        return feet.y + build.radius * (1 - normal.y());
    }

    private double overclimbAfter() {
        double across = Math.hypot(feet.x - from.x, feet.z - from.z);
        return Math.max(0, overclimb + feet.y - from.y - across * Math.tan(build.maxSlope));
    }

    private void push(Mover capsule, double seconds, LongFunction<@Nullable Member> members) {
        Body pushed = null;
        for (Mover.Bump bump : capsule.bumps) {
            Vector3d normal = bump.normal();
            if (normal.y < 0.8
                    && members.apply(bump.actor()) instanceof Body body
                    && body != pushed) {
                pushed = body;
                var along = new Vector3d(-normal.x, 0, -normal.z);
                double closing = along.dot(velocity) - along.dot(body.velocity);
                if (closing > 0) {
                    body.push(
                            along.mul(Math.min(build.push * seconds, closing * body.mass())), null);
                }
            }
        }
    }
}
