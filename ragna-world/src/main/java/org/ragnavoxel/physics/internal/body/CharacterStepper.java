package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.character.CharacterMotor;
import org.ragnavoxel.physics.internal.character.CharacterSettings;
import org.ragnavoxel.physics.internal.character.Intent;
import org.ragnavoxel.physics.internal.character.Motion;
import org.ragnavoxel.physics.internal.character.Neighbour;
import org.ragnavoxel.physics.internal.character.OpenSpace;
import org.ragnavoxel.physics.internal.character.PlacedLadder;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.physx.Filter;

/** Steps a simulation's characters, each among the bodies, characters and ladders near it. */
public final class CharacterStepper {
    private static final int STEPS_BETWEEN_TRIMS = 300;
    private static final double MORE_GROUND_METRES = 1.5;
    private static final double MOST_EXTRA_METRES = 12;
    private static final double LAG_SECONDS = 0.1;
    private static final double LEAST_LAG_METRES = 1e-4;

    /** A body is light if the character is this many times as heavy. */
    private static final double LIGHT_RATIO = 2;

    private static final Vector3dc STILL = new Vector3d();
    private static final Comparator<SimulationMember> ORDER =
            Comparator.comparingLong(member -> entityOf(member).bits());

    /** As of the start of the step. */
    public final List<PlacedLadder> ladders = new ArrayList<>();

    private final Simulation simulation;
    private final CharacterMotor motor = new CharacterMotor();
    private final CharacterGrid grid = new CharacterGrid();

    /** Those in the grid. A remote one takes no step, so it needs no neighbours of its own. */
    private final List<CharacterBody> stepping = new ArrayList<>();

    private final CharacterPushes pushes;
    private final LoneSteps loneSteps;
    private final Motion motion = new Motion();
    private final Motion struck = new Motion();
    private final Vector3d low = new Vector3d();
    private final Vector3d high = new Vector3d();
    private double gravity;
    private long steps;

    CharacterStepper(Simulation simulation) {
        this.simulation = simulation;
        pushes = new CharacterPushes(motor, simulation);
        loneSteps = new LoneSteps(simulation);
    }

    /** Writes a box around all that a character can touch or probe in a step. */
    static void reachOf(
            CharacterSettings settings, Motion motion, double seconds, Vector3d min, Vector3d max) {
        // It may gain speed in the step, by a jump or a blow.
        double way = (2 * motion.momentum.length() + 10) * seconds;
        double across = 2.5 * settings.radius() + way;
        double along = settings.step() + settings.radius() + way;
        motion.feet.sub(across, along, across, min);
        motion.feet.add(across, settings.height() + along, across, max);
    }

    @Nullable AttachedTerrain terrain() {
        return simulation.terrain;
    }

    void step(StepParameters step) {
        gravity = step.gravity();
        if (++steps % STEPS_BETWEEN_TRIMS == 0) {
            motor.trim();
            loneSteps.trim();
        }
        if (!simulation.characters.isEmpty()) {
            findNeighbours(step.seconds());
            loneSteps.prepare(step);
            for (CharacterBody character : simulation.characters) {
                character.stepper = this;
                if (character.remote) {
                    character.waiting = false;
                } else if (character.pacedSeconds > 0) {
                    pace(character, step);
                } else {
                    character.stepShare = 1;
                    character.waiting = !advance(character, step);
                }
                double lag = character.lag.length();
                character.lag.mul(
                        lag < LEAST_LAG_METRES ? 0 : Math.exp(-step.seconds() / LAG_SECONDS));
                character.path.clear();
                character.near.clear();
                character.ladders.clear();
            }
        }
    }

    /** Returns the motion a step after another, in the world as it is now, and changes nothing. */
    @Nullable Motion predict(CharacterBody character, Motion from, Intent intent, double seconds) {
        Motion next = new Motion().set(from);
        reachOf(character.settings, next, seconds, low, high);
        List<SimulationMember> near = new ArrayList<>();
        simulation.index.forEachIn(low, high, near::add);
        near.removeIf(member -> !meets(character, member));
        prepare(character, next, near, seconds);
        ladders.forEach(motor::add);
        return motor.step(intent, gravity) == CharacterMotor.Outcome.MOVED ? next : null;
    }

    private void findNeighbours(double seconds) {
        stepping.clear();
        for (CharacterBody character : simulation.characters) {
            if (!character.remote) {
                stepping.add(character);
            }
        }
        if (stepping.isEmpty()) {
            return;
        }
        grid.fill(stepping, seconds);
        for (Body body : simulation.bodies) {
            if ((body.isMoving() || !grid.isBeyond(body))
                    && body.isInWorld()
                    && (body.entity != null || body.lingers)) {
                Vector3dc speed = body.isMoving() ? body.nextVelocity() : STILL;
                double swing =
                        body.isMoving()
                                ? Math.min(1, body.spin.length() * seconds) * body.radius()
                                : 0;
                speed.min(STILL, low).mul(seconds).add(body.min).sub(swing, swing, swing);
                speed.max(STILL, high).mul(seconds).add(body.max).add(swing, swing, swing);
                announce(body, low, high);
            }
        }
        simulation.characters.forEach(
                character -> announce(character, character.min, character.max));
        for (PlacedLadder ladder : ladders) {
            double reach = ladder.reach();
            ladder.middle()
                    .sub(reach, reach, reach, low)
                    .add(2 * reach, 2 * reach, 2 * reach, high);
            grid.forEachIn(low, high, character -> character.ladders.add(ladder));
        }
    }

    private void announce(SimulationMember member, Vector3dc min, Vector3dc max) {
        grid.forEachIn(
                min,
                max,
                character -> {
                    if (meets(character, member)) {
                        character.near.add(member);
                    }
                });
    }

    /**
     * Takes a character's step, unless it has to wait, and returns whether it has. One that waits
     * is still struck by bodies, and carried by its platform.
     */
    private boolean advance(CharacterBody character, StepParameters step) {
        if (!character.isInWorld()) {
            return false;
        }
        AttachedTerrain terrain = simulation.terrain;
        boolean ready =
                terrain == null
                        || character.holdGround(
                                terrain.ground,
                                character.motion().momentum,
                                step.seconds(),
                                character.extraMetres);
        Motion known = ready ? character.path.next(character.motion()) : null;
        if (known != null) {
            character.closingSpeeds = Map.of();
            endStep(character, known);
            return true;
        }
        motion.set(character.motion());
        prepare(character, motion, character.near, step.seconds());
        character.ladders.forEach(motor::add);
        pushes.before(character, motion, step);
        if (ready) {
            struck.set(motion);
            CharacterMotor.Outcome outcome =
                    motor.step(character.intent, step.gravity(), character.standstill);
            if (outcome == CharacterMotor.Outcome.MOVED) {
                pushes.after(character, motion, step);
                endStep(character, motion);
                return true;
            }
            if (outcome == CharacterMotor.Outcome.BURIED && terrain != null) {
                digOut(character, terrain);
                return false;
            }
            character.extraMetres =
                    Math.min(
                            character.extraMetres + MORE_GROUND_METRES,
                            MOST_EXTRA_METRES + 4 * character.settings.radius());
            motion.set(struck);
        }
        motor.stayAboard();
        character.setMotion(motion);
        return false;
    }

    private static void endStep(CharacterBody character, Motion moved) {
        character.setMotion(moved);
        character.intent.jumpMetres = 0;
        character.extraMetres = 0;
        character.dugOut = false;
    }

    private void pace(CharacterBody character, StepParameters whole) {
        var step = new StepParameters(character.pacedSeconds, whole.gravity(), whole.lulls());
        character.stepShare = step.seconds() / whole.seconds();
        int taken = 0;
        for (Intent intent : character.paced) {
            character.intent.set(intent);
            character.waiting = !advance(character, step);
            if (character.waiting) {
                break;
            }
            taken++;
        }
        if (character.paced.isEmpty() && !character.motion().platform.equals(Entity.NONE)) {
            prepare(character, motion.set(character.motion()), character.near, whole.seconds());
            character.ladders.forEach(motor::add);
            motor.stayAboard();
            character.setMotion(motion);
        }
        if (character.motion().carried.lengthSquared() > 0) {
            // The first of the steps has taken the platform's whole way.
            motion.set(character.motion()).velocity.set(motion.momentum);
            character.setMotion(motion);
        }
        character.paced.subList(0, taken).clear();
    }

    private void digOut(CharacterBody character, AttachedTerrain terrain) {
        Vector3dc feet = character.motion().feet;
        // After a place that has proved too small it goes only up, and so cannot go round in
        // circles.
        double lowest = character.dugOut ? feet.y() + character.height() : Double.NEGATIVE_INFINITY;
        character.place(
                new OpenSpace(terrain, character.settings.radius(), character.height(), lowest)
                        .nearestTo(feet));
        character.launch(STILL);
        character.needGround(terrain.voxels.version());
        character.extraMetres = 0;
        character.dugOut = true;
    }

    private void prepare(
            CharacterBody character, Motion moving, List<SimulationMember> near, double seconds) {
        prepare(motor, pushes, character, moving, near, seconds);
    }

    /** Turns a motor and its pushes to a character. It changes nothing else but the list. */
    void prepare(
            CharacterMotor motor,
            CharacterPushes pushes,
            CharacterBody character,
            Motion moving,
            List<SimulationMember> near,
            double seconds) {
        Body platform = platformOf(character, moving.platform);
        if (platform != null && !near.contains(platform) && meets(character, platform)) {
            near.add(platform);
        }
        near.sort(ORDER);
        motor.take(
                character.settings,
                moving,
                character.filter.meets(Filter.GROUND),
                simulation.terrain,
                seconds);
        pushes.clear();
        for (SimulationMember member : near) {
            if (member instanceof Body body) {
                Neighbour neighbour = neighbourOf(body, character);
                motor.add(neighbour);
                pushes.add(body, neighbour);
            } else if (member instanceof CharacterBody other) {
                Neighbour neighbour = neighbourOf(other);
                motor.add(neighbour);
                pushes.add(other, neighbour);
            }
        }
    }

    private @Nullable Body platformOf(CharacterBody character, Entity entity) {
        if (entity.equals(Entity.NONE)) {
            return null;
        }
        Body known = character.platform;
        if (known != null && entity.equals(known.entity)) {
            return known.closed ? null : known;
        }
        if (character.motion().climbing && entity.equals(character.motion().platform)) {
            return null;
        }
        return simulation.bodies.stream()
                .filter(body -> !body.closed && entity.equals(body.entity))
                .findAny()
                .orElse(null);
    }

    private static Neighbour neighbourOf(Body body, CharacterBody character) {
        boolean held = body.waiting || body.pinned;
        Neighbour.Kind kind =
                // A remote body is what it is on its server, so that steps agree with those there.
                body.alwaysKinematic || (held && !body.kinematic)
                        ? Neighbour.Kind.DRIVEN
                        : LIGHT_RATIO * body.mass() < character.settings.mass()
                                ? Neighbour.Kind.LIGHT
                                : Neighbour.Kind.HEAVY;
        var neighbour =
                new Neighbour(
                        entityOf(body),
                        kind,
                        body.placedShape(),
                        body.centreOfMass(),
                        held ? STILL : body.velocity,
                        held ? STILL : body.spin);
        neighbour.shelter = body.shelter;
        return neighbour;
    }

    /**
     * Sees another character where its platform has taken it, though it may not have stepped yet.
     */
    private static Neighbour neighbourOf(CharacterBody other) {
        Motion its = other.motion();
        Body platform = other.platform;
        Vector3dc feet =
                platform != null && its.platform.equals(platform.entity)
                        ? platform.toWorld(its.anchor, new Vector3d()).add(its.stance)
                        : its.feet;
        return new Neighbour(
                entityOf(other),
                Neighbour.Kind.CHARACTER,
                other.shapeAt(feet),
                feet,
                its.momentum,
                STILL);
    }

    private static boolean meets(CharacterBody character, SimulationMember member) {
        return !member.equals(character) && character.filter.meets(member.filter);
    }

    private static Entity entityOf(SimulationMember member) {
        return member.entity == null ? Entity.NONE : member.entity;
    }
}
