package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.GroundColliders;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/**
 * Lets a heap of debris fall asleep in parts. PhysX keeps all bodies that touch awake for as long
 * as one of them moves. So a piece that has kept its place is frozen: it counts as asleep, and is
 * kinematic in PhysX. It thaws when it is woken, or when something beside it moves or goes.
 */
final class HeapFreezer {
    /** With fewer pieces awake or frozen, PhysX is left to put them to sleep. */
    private static final int FEWEST_PIECES = 96;

    /** A piece keeps its place while no side of its bounds moves this far. */
    private static final double PLACE_METRES = 0.04;

    /** The same for one that has long gone nowhere, and only rocks. */
    private static final double ROCKING_METRES = 0.12;

    private static final double RESTING_SECONDS = 0.25;
    private static final double MOST_RESTING_SPEED = 0.3;

    /** What keeps its place this long is wedged, however fast it trembles. */
    private static final double WEDGED_SECONDS = 0.5;

    /** A piece that has lost its support is faster than that within this time. */
    private static final double THAWED_SECONDS = 0.05;

    /**
     * What only may have lost its support stays frozen this long, or a heap would never rest. Each
     * false alarm doubles that. After a few, it heeds only what falls or slips away.
     */
    private static final double FROZEN_SECONDS = 0.3;

    private static final int MOST_FALSE_ALARMS = 2;
    private static final double FALLING_SPEED = 0.7;

    /**
     * A slower piece is heeded whenever it has got this far, which one that trembles never does.
     */
    private static final double SLIP_METRES = 0.15;

    // PhysX is slow to switch a body, so a step freezes only so many, and thaws so many in doubt.
    private static final int MOST_FROZEN = 40;
    private static final int MOST_THAWED = 12;

    /** A piece that is this fast shoves those that are no heavier. */
    private static final double SHOVING_SPEED = 2;

    private static final double TOUCHING_METRES = 0.01;

    /** A body of the game's may plough through a heap, so this much of it around one is loose. */
    private static final double PLOUGHED_METRES = 2;

    private final BoundsTree<Body> frozen = new BoundsTree<>();
    private final List<Body> awake = new ArrayList<>();

    /** What has gone since the last step. It may have held up a piece that freezes in this one. */
    private final List<Body> gone = new ArrayList<>();

    private final List<Body> found = new ArrayList<>();
    private final Consumer<Body> find = found::add;
    private final Vector3d low = new Vector3d();
    private final Vector3d high = new Vector3d();
    private int count;
    private int room;

    /** Whether the tiles that are on their way may have less ground than the ones they replace. */
    private boolean undermined;

    /** Notes a change of the terrain that may have taken something away. */
    void undermine() {
        undermined = true;
    }

    /**
     * Freezes and thaws, as a step begins.
     *
     * @param ground null if there is no terrain
     */
    void step(List<Body> bodies, StepParameters step, @Nullable GroundColliders ground) {
        int pieces = 0;
        room = MOST_THAWED;
        for (Body body : bodies) {
            if (body.frozenLeaf != null) {
                followFrozen(body, step.seconds(), ground);
            }
            if (body.slipping) {
                followSlip(body);
            }
            if (body.kinematic ? body.teleported : !body.asleep && body.isInScene()) {
                awake.add(body);
                pieces += body.debris ? 1 : 0;
            } else if (body.kinematic || (!body.debris && body.isInScene())) {
                // A heap may freeze on it before it next moves, which may be by a teleport.
                notePlace(body);
            }
        }
        undermined &= ground != null && !ground.builds.isSettled();
        boolean freezes = pieces + count >= FEWEST_PIECES && step.gravity() > 0;
        if (freezes || count > 0) {
            room = MOST_FROZEN;
            for (Body body : awake) {
                if (freezes && room > 0 && hasRested(body, step)) {
                    room--;
                    body.freeze();
                    body.restSeconds = RESTING_SECONDS;
                    body.unsupported = false;
                    notePlace(body);
                    body.frozenLeaf = frozen.add(body, body.min, body.max);
                    count++;
                }
            }
            for (Body body : awake) {
                if (!body.frozen) {
                    followAwake(body, step.seconds());
                }
            }
        }
        gone.forEach(body -> thawAround(body, TOUCHING_METRES));
        gone.clear();
        awake.clear();
    }

    /**
     * Forgets a body that is freed. What lies on a frozen one that the terrain has taken over
     * stays. One that was moving has been dropped to the ground.
     */
    void remove(Body body) {
        if (body.frozenLeaf != null) {
            unlink(body);
        }
        if (body.isInScene() && !(body.lingers && body.frozen)) {
            gone.add(body);
        }
    }

    /**
     * Notes that tiles are replaced, and returns whether that is all that is to be done for a body.
     */
    static boolean takesNewTiles(Body body, Set<SectionKey> tiles) {
        if (body.restSeconds >= RESTING_SECONDS && body.lease.needsAny(tiles)) {
            // One that is about to freeze must first stand on them for a step.
            body.overNewGround = body.frozen;
            body.restSeconds = body.frozen ? body.restSeconds : RESTING_SECONDS - THAWED_SECONDS;
        }
        return body.frozen;
    }

    /** Thaws what is within a distance of a body's bounds. */
    void thawAround(Body body, double metres) {
        if (count > 0) {
            thaw(
                    body.min.sub(metres, metres, metres, low),
                    body.max.add(metres, metres, metres, high));
        }
    }

    private void followFrozen(Body body, double seconds, @Nullable GroundColliders ground) {
        if (body.overNewGround
                && !body.pinned
                && ground != null
                && (undermined || BodyGround.wayOut(ground, body) != null)) {
            body.disturb();
        }
        body.overNewGround = false;
        if (body.frozen
                && body.unsupported
                && !body.pinned
                && room > 0
                && body.restSeconds > RESTING_SECONDS + FROZEN_SECONDS * (1 << body.falseAlarms)) {
            room--;
            body.falseAlarms = Math.min(body.falseAlarms + 1, MOST_FALSE_ALARMS);
            thaw(body);
        } else if (body.frozen) {
            body.restSeconds += seconds;
        } else {
            unlink(body);
        }
    }

    private boolean hasRested(Body body, StepParameters step) {
        return body.restSeconds >= RESTING_SECONDS
                && !body.sleepDetector.startsToFall(body.velocity, step)
                && body.canFreeze()
                && (body.restSeconds > WEDGED_SECONDS
                        || body.velocity.lengthSquared() < MOST_RESTING_SPEED * MOST_RESTING_SPEED)
                && strayed(body) <= leewayOf(body);
    }

    private static void notePlace(Body body) {
        if (!body.restNoted) {
            body.restNoted = true;
            body.restMin.set(body.min);
            body.restMax.set(body.max);
        }
    }

    private double strayed(Body body) {
        return strayed(body, body.restMin, body.restMax);
    }

    private double strayed(Body body, Vector3dc min, Vector3dc max) {
        body.min.sub(min, low).absolute().max(body.max.sub(max, high).absolute());
        return low.get(low.maxComponent());
    }

    private static double leewayOf(Body body) {
        return body.sleepDetector.isInPlace() ? ROCKING_METRES : PLACE_METRES;
    }

    private void followAwake(Body body, double seconds) {
        double moved = strayed(body);
        boolean ploughs = !body.debris || body.kinematic;
        if (moved <= leewayOf(body) && !ploughs && !body.disturbed) {
            body.restSeconds += body.waiting ? 0 : seconds;
            return;
        }
        if (count > 0) {
            double speed = (body.disturbed ? body.nextVelocity() : body.velocity).length();
            double ahead = Math.max(Math.min(moved, 1), SimulationMember.LEEWAY * seconds * speed);
            if (ploughs || body.disturbed) {
                thawAround(body, ahead + (ploughs ? PLOUGHED_METRES : TOUCHING_METRES));
            } else {
                jostle(body, ahead, speed);
                if (!body.slipping && speed <= FALLING_SPEED && moved <= 1) {
                    body.slipping = true;
                    body.slipMin.set(body.restMin);
                    body.slipMax.set(body.restMax);
                }
            }
            if (moved > 1) {
                thaw(body.restMin, body.restMax);
            }
        }
        notePlace(body);
        body.falseAlarms = 0;
        body.restSeconds = 0;
    }

    /** Deals with the frozen pieces around one that moves. */
    private void jostle(Body mover, double metres, double speed) {
        double height = (mover.restMin.y + mover.restMax.y) / 2;
        frozen.forEachIn(
                mover.min.sub(metres, metres, metres, low),
                mover.max.add(metres, metres, metres, high),
                find);
        for (Body body : found) {
            if (speed > SHOVING_SPEED && body.mass() <= mover.mass()) {
                thaw(body);
            } else if (body.falseAlarms < MOST_FALSE_ALARMS || speed > FALLING_SPEED) {
                body.unsupported |= body.max.y > height;
            }
        }
        found.clear();
    }

    /** Puts in doubt what a slow piece may have held up, once that has got far or has stopped. */
    private void followSlip(Body mover) {
        double metres = strayed(mover, mover.slipMin, mover.slipMax);
        mover.slipping = metres <= SLIP_METRES && !mover.asleep;
        if (!mover.slipping && metres > leewayOf(mover)) {
            frozen.forEachIn(
                    mover.slipMin.sub(TOUCHING_METRES, 0, TOUCHING_METRES, low),
                    mover.slipMax.add(TOUCHING_METRES, TOUCHING_METRES, TOUCHING_METRES, high),
                    find);
            for (Body body : found) {
                body.unsupported |= !body.equals(mover) && body.min.y > mover.slipMin.y;
            }
            found.clear();
        }
    }

    private void thaw(Vector3dc min, Vector3dc max) {
        frozen.forEachIn(min, max, find);
        for (Body body : found) {
            thaw(body);
            body.restSeconds = 0;
        }
        found.clear();
    }

    private void thaw(Body body) {
        unlink(body);
        if (body.frozen) {
            body.thaw();
            body.restSeconds = RESTING_SECONDS - THAWED_SECONDS;
        }
    }

    private void unlink(Body body) {
        frozen.remove(Objects.requireNonNull(body.frozenLeaf));
        body.frozenLeaf = null;
        count--;
    }
}
