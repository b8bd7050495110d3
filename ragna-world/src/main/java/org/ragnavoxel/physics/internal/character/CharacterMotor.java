package org.ragnavoxel.physics.internal.character;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.ground.GroundTiles;

/**
 * The rules by which a character moves. A step is a function of a {@link Motion}, an {@link Intent}
 * and what is around, and changes nothing but that motion, so it can be replayed. It never calls
 * PhysX. One motor serves all characters in turn.
 */
public final class CharacterMotor {
    public static final double MAX_SPEED = 100;

    /** How a step has ended. Unless it has moved, the motion is not to be used. */
    public enum Outcome {
        MOVED,
        LACKS_GROUND,
        /** There is no room for it nearby. */
        BURIED
    }

    // How quickly it takes up the wished velocity, in metres a second squared.
    private static final double GRIP_ON_GROUND = 50;
    private static final double GRIP_IN_AIR = 8;
    private static final double GRIP_IN_WATER = 20;

    // As shares of its height.
    private static final double CHEST = 0.6;
    private static final double NECK = 0.75;

    // In metres a second.
    private static final double FLOAT_SPEED = 0.8;
    private static final double OFF_A_LADDER_SPEED = 2.5;
    private static final double PARTING_SPEED = 3;
    private static final double YIELDING_SPEED = 0.5;

    /** It leaves a light body or a character gently, but at once past this depth. */
    private static final double MOST_OVERLAP_METRES = 0.05;

    /** A door that the game snaps open in one step is not to fling it across the map. */
    private static final double MOST_FLING_SPEED = 10;

    /** A platform that is faster than this has been teleported, and leaves its rider behind. */
    private static final double MAX_PLATFORM_SPEED = 250;

    private static final Surroundings.Scope PUSHERS =
            owner ->
                    owner != null
                            && (owner.kind == Neighbour.Kind.DRIVEN
                                    || owner.kind == Neighbour.Kind.HEAVY);

    private final Surroundings around = new Surroundings();
    private final CapsuleMover mover = new CapsuleMover(around);
    private final Escape escape = new Escape(around, mover);
    private final List<PlacedLadder> ladders = new ArrayList<>();
    private final Touch touch = new Touch();
    private final Vector3d start = new Vector3d();
    private final Vector3d ridden = new Vector3d();
    private final Vector3d way = new Vector3d();
    private final Vector3d change = new Vector3d();
    private CharacterSettings settings = new CharacterSettings(1, 1, 0.5, 0, 0, 0, 1);
    private Motion motion = new Motion();
    private @Nullable AttachedTerrain liquids;
    private double seconds;

    /** Turns to a character. Its neighbours and ladders are added next. */
    public void take(
            CharacterSettings nextSettings,
            Motion nextMotion,
            boolean meetsTerrain,
            @Nullable AttachedTerrain terrain,
            double stepSeconds) {
        liquids = terrain;
        settings = nextSettings;
        motion = nextMotion;
        seconds = stepSeconds;
        mover.take(settings, motion);
        mover.bumps.clear();
        around.begin(meetsTerrain ? terrain : null);
        ladders.clear();
    }

    public void add(Neighbour neighbour) {
        neighbour.velocityAt(motion.feet, neighbour.travel).sub(motion.momentum).mul(seconds);
        around.neighbours.add(neighbour);
    }

    public void add(PlacedLadder ladder) {
        ladders.add(ladder);
    }

    /** Forgets the models that nobody has been near since the last call. */
    public void trim() {
        around.trim();
    }

    /** Returns the bodies that have barred its way in the step, each with a level normal. */
    public List<Touch> bumps() {
        return mover.bumps;
    }

    /** Writes where it is nearest to a neighbour, and returns whether that is within a distance. */
    public boolean isNear(Neighbour neighbour, double metres, Touch out) {
        return around.nearest(mover.at(motion.feet), metres, new Surroundings.Only(neighbour), out)
                != null;
    }

    /**
     * Returns the share of a way that it can go until it meets a neighbour, or with null the
     * terrain.
     */
    public double shareUntil(@Nullable Neighbour neighbour, Vector3dc along, Touch out) {
        return around.sweep(
                mover.at(motion.feet),
                along,
                neighbour == null ? Surroundings.TERRAIN : new Surroundings.Only(neighbour),
                out);
    }

    /** Takes a step, unless the character's own standstill shows that it would change nothing. */
    public Outcome step(Intent intent, double gravity, Standstill standstill) {
        AttachedTerrain terrain = around.terrain;
        if (terrain == null
                || motion.velocity.lengthSquared() > 0
                || !around.neighbours.isEmpty()
                || !ladders.isEmpty()
                || isLiquidAt(CHEST)) {
            return step(intent, gravity);
        }
        GroundTiles tiles = terrain.ground.tiles;
        if (standstill.repeats(motion, intent, seconds, gravity, tiles)) {
            return Outcome.MOVED;
        }
        Outcome outcome = step(intent, gravity);
        if (outcome == Outcome.MOVED && !motion.swimming) {
            standstill.ended(motion, around, tiles);
        }
        return outcome;
    }

    public Outcome step(Intent intent, double gravity) {
        around.forgetGaps();
        // All that a plain step can touch, so that it is gathered once.
        motion.momentum.mul(seconds, way).y -= motion.onGround ? mover.foothold.step : 0;
        around.cover(mover.at(motion.feet), way, 0);
        if (!getOut()) {
            return around.complete ? Outcome.BURIED : Outcome.LACKS_GROUND;
        }
        start.set(motion.feet);
        ride();
        giveWay();
        crouch(intent.crouch);
        motion.swimming = isLiquidAt(CHEST);
        motion.submerged = motion.swimming && isLiquidAt(1);
        mover.foothold.downhill.zero();
        if (!motion.onGround
                && !motion.climbing
                && mover.stands()
                && motion.momentum.y <= groundVelocity().y() + 1e-6) {
            land();
            ridden.y = motion.carried.y;
        }
        PlacedLadder ladder = steer(intent, gravity);
        travel();
        if (motion.onGround) {
            land();
        } else if (ladder != null) {
            motion.platform = ladder.entity();
            ladder.pose().toLocal(motion.feet, motion.anchor);
            motion.stance.zero();
        } else {
            motion.letGo();
        }
        motion.feet.sub(start, motion.velocity).div(seconds);
        return around.complete ? Outcome.MOVED : Outcome.LACKS_GROUND;
    }

    /** In place of a step that it has no ground for, keeps it on its platform. */
    public void stayAboard() {
        if (findRide()) {
            motion.feet.add(way);
            way.div(seconds, motion.velocity);
        }
    }

    /** Takes it out of terrain that has closed around it, and returns whether it is free. */
    private boolean getOut() {
        AttachedTerrain terrain = around.terrain;
        if (terrain == null || !escape.isEnclosed(terrain, motion.feet)) {
            return true;
        }
        Vector3d free = escape.find(terrain, motion.feet);
        if (free != null) {
            if (free.distance(motion.feet) > settings.radius()) {
                motion.letGo();
                motion.momentum.y = 0;
            }
            motion.feet.set(free);
        }
        return free != null;
    }

    /** Brings its feet to where they were on what it stands on or holds. */
    private void ride() {
        if (findRide()) {
            mover.shove(way);
            motion.momentum.add(ridden).sub(motion.carried);
            motion.carried.set(ridden);
        }
    }

    /** Returns whether its platform takes it along, and notes which way and how fast. */
    private boolean findRide() {
        ridden.zero();
        if (motion.platform.equals(Entity.NONE)) {
            return false;
        }
        way.set(Double.NaN);
        for (Neighbour neighbour : around.neighbours) {
            if (neighbour.entity.equals(motion.platform)) {
                neighbour.velocityAt(way.set(neighbour.shape.toOuter(motion.anchor)), ridden);
                way.add(motion.stance);
            }
        }
        for (PlacedLadder ladder : ladders) {
            if (motion.climbing && ladder.entity().equals(motion.platform)) {
                ladder.pose().toWorld(motion.anchor, way).sub(motion.feet, ridden).div(seconds);
            }
        }
        boolean rides = way.sub(motion.feet).length() <= MAX_PLATFORM_SPEED * seconds;
        if (!rides) {
            ridden.zero();
        }
        return rides;
    }

    /** Makes room for what has moved into it. The terrain has the last word. */
    private void giveWay() {
        for (int round = 0; round < 6 && !around.neighbours.isEmpty(); round++) {
            if (around.nearest(mover.at(motion.feet), -Obstacle.TOLERANCE, PUSHERS, touch)
                    == null) {
                break;
            }
            Neighbour pusher = touch.owner;
            if (pusher != null && pusher.kind == Neighbour.Kind.DRIVEN) {
                double speed =
                        Math.min(
                                MOST_FLING_SPEED,
                                pusher.velocityAt(touch.point, way).dot(touch.normal));
                motion.momentum.fma(
                        Math.max(0, speed - motion.momentum.dot(touch.normal)), touch.normal);
                // The shove is the way that this speed makes in this step.
                ridden.fma(Math.max(0, speed - ridden.dot(touch.normal)), touch.normal);
            }
            mover.shove(touch.normal.mul(-touch.gap, way));
        }
        for (Neighbour neighbour : around.neighbours) {
            double depth = depthIn(neighbour);
            boolean isPerson = neighbour.kind == Neighbour.Kind.CHARACTER;
            if (depth > 0 && !isPerson && touch.normal.y > 0.7) {
                mover.shove(way.set(0, depth / touch.normal.y, 0));
            } else if (depth > 0) {
                double gently = (isPerson ? PARTING_SPEED : YIELDING_SPEED) * seconds;
                double least = Math.max(0, depth - MOST_OVERLAP_METRES);
                mover.shove(touch.normal.mul(Math.clamp(gently, least, depth), way));
            }
        }
        for (Neighbour neighbour : around.neighbours) {
            double depth = depthIn(neighbour);
            // It walks out of what has swallowed it as if that were not there.
            neighbour.slack = depth > 0 && touch.pierced ? Float.MAX_VALUE : depth;
        }
    }

    private double depthIn(Neighbour neighbour) {
        return isNear(neighbour, -Obstacle.TOLERANCE, touch) ? -touch.gap : 0;
    }

    private void crouch(boolean wanted) {
        if (wanted != motion.crouching) {
            way.set(0, settings.height() - settings.crouchHeight(), 0);
            motion.crouching =
                    wanted || around.sweep(mover.at(motion.feet), way, Surroundings.ALL, touch) < 1;
            mover.take(settings, motion);
        }
    }

    /** Sets its momentum for the step, and returns the ladder that it is on. */
    private @Nullable PlacedLadder steer(Intent intent, double gravity) {
        Vector3d momentum = motion.momentum;
        motion.leaping &= momentum.y > motion.carried.y;
        PlacedLadder ladder = null;
        for (PlacedLadder each : ladders) {
            if (ladder == null
                    && !motion.leaping
                    && !intent.fly
                    && each.holds(motion, intent.move, settings.radius())) {
                ladder = each;
            }
        }
        if (intent.jumpMetres > 0 && motion.canJump()) {
            if (ladder != null && motion.climbing) {
                momentum.set(motion.carried).fma(OFF_A_LADDER_SPEED, ladder.front());
            }
            momentum.y =
                    motion.carried.y
                            + Math.sqrt(2 * gravity * intent.jumpMetres)
                            + gravity * seconds / 2;
            motion.letGo();
            motion.leaping = true;
            ladder = null;
        }
        motion.climbing = ladder != null;
        if (ladder != null) {
            motion.carried.set(ridden);
            ladder.steer(motion, intent.move, settings.radius(), seconds, momentum);
            momentum.add(motion.carried);
            motion.onGround = false;
        } else if (intent.fly) {
            fly(intent.move);
        } else {
            accelerate(intent.move, gravity);
        }
        return ladder;
    }

    private void fly(Vector3dc wish) {
        motion.onGround &= wish.y() <= 0;
        motion.carried.mul(motion.onGround ? 1 : 0);
        change.set(wish).add(motion.carried).sub(motion.momentum);
        change.y = motion.onGround ? 0 : change.y;
        double most = seconds * GRIP_ON_GROUND;
        motion.momentum.add(change.length() > most ? change.normalize(most) : change);
    }

    private void accelerate(Vector3dc wish, double gravity) {
        Vector3d momentum = motion.momentum;
        boolean afloat = motion.swimming && !motion.leaping;
        if (afloat) {
            double rise =
                    isLiquidAt(NECK)
                            ? (wish.y() == 0 ? FLOAT_SPEED : wish.y())
                            : Math.min(wish.y(), 0);
            motion.onGround &= rise <= 0;
            motion.carried.mul(motion.onGround ? 1 : 0);
            change.set(wish.x(), rise, wish.z()).add(motion.carried).sub(momentum);
            if (liquids != null) {
                Vector3dc feet = motion.feet;
                double chest = feet.y() + CHEST * settings.height(motion.crouching);
                change.add(liquids.currentAt(feet.x(), chest, feet.z()));
            }
        } else {
            change.set(wish).add(motion.carried).sub(momentum).y = 0;
        }
        if (!motion.onGround && !afloat) {
            // It cannot brake on a slope that is too steep to stand on.
            Vector3dc downhill = mover.foothold.downhill;
            change.fma(Math.max(0, -change.dot(downhill)), downhill);
            momentum.y = Math.max(momentum.y - gravity * seconds, -MAX_SPEED);
        }
        double most =
                seconds * (afloat ? GRIP_IN_WATER : motion.onGround ? GRIP_ON_GROUND : GRIP_IN_AIR);
        momentum.add(change.length() > most ? change.normalize(most) : change);
    }

    private void travel() {
        Vector3d own = motion.momentum.sub(ridden, way).mul(seconds);
        boolean walking = motion.onGround;
        mover.walk(own.x, own.z);
        if (!walking && mover.rise(own.y)) {
            motion.onGround = true;
            motion.climbing = false;
        }
        boolean stalled = false;
        for (Touch bump : mover.bumps) {
            Neighbour body = bump.owner;
            stalled |=
                    body != null
                            && body.kind == Neighbour.Kind.LIGHT
                            && body.velocityAt(bump.point, change).dot(bump.normal) > -0.1;
        }
        motion.stalledSeconds = stalled ? motion.stalledSeconds + seconds : 0;
    }

    /** Makes it stand on what its foothold has found. */
    private void land() {
        Neighbour ground = mover.foothold.touch.owner;
        motion.onGround = true;
        motion.carried.set(groundVelocity());
        motion.momentum.y = motion.carried.y;
        if (ground == null || ground.kind == Neighbour.Kind.CHARACTER) {
            motion.platform = Entity.NONE;
            motion.anchor.zero();
            motion.stance.zero();
        } else {
            motion.platform = ground.entity;
            motion.anchor.set(ground.shape.toLocal(mover.foothold.touch.point));
            motion.feet.sub(mover.foothold.touch.point, motion.stance);
        }
    }

    private Vector3dc groundVelocity() {
        Neighbour ground = mover.foothold.touch.owner;
        return ground == null || ground.kind == Neighbour.Kind.CHARACTER
                ? change.zero()
                : ground.velocityAt(mover.foothold.touch.point, change);
    }

    private boolean isLiquidAt(double share) {
        Vector3dc feet = motion.feet;
        double y = feet.y() + share * settings.height(motion.crouching);
        if (liquids == null || !liquids.isLiquid(feet.x(), y, feet.z())) {
            return false;
        }
        var point = new Vector3d(feet.x(), y, feet.z());
        return around.neighbours.stream()
                .noneMatch(near -> near.shelter != null && near.shelter.test(point));
    }
}
