package org.ragnavoxel.physics.internal.body;

import java.util.Comparator;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.character.CharacterMotor;
import org.ragnavoxel.physics.internal.character.Intent;
import org.ragnavoxel.physics.internal.character.Motion;
import org.ragnavoxel.physics.internal.character.Neighbour;
import org.ragnavoxel.physics.internal.character.PlacedLadder;
import org.ragnavoxel.physics.internal.physx.Filter;

/**
 * What one thread needs to step characters. A step changes only the character, its neighbours and
 * its platform, and leaves the rest to the {@link CharacterStepper}.
 */
final class CharacterLane {
    private static final double MORE_GROUND_METRES = 1.5;
    private static final double MOST_EXTRA_METRES = 12;

    /** A body is light if the character is this many times as heavy. */
    private static final double LIGHT_RATIO = 2;

    private static final Vector3dc STILL = new Vector3d();
    private static final Comparator<SimulationMember> ORDER =
            Comparator.comparingLong(member -> entityOf(member).bits());

    private final Simulation simulation;
    private final CharacterMotor motor = new CharacterMotor();
    private final CharacterPushes pushes;
    private final Motion motion = new Motion();
    private final Motion struck = new Motion();

    CharacterLane(Simulation simulation) {
        this.simulation = simulation;
        pushes = new CharacterPushes(motor, simulation);
    }

    /** Takes a character's step, or those that it has been given in place of that. */
    void step(CharacterBody character, StepParameters step) {
        if (character.pacedSeconds > 0) {
            pace(character, step);
        } else {
            character.stepShare = 1;
            character.waiting = !advance(character, step, true);
        }
    }

    /** Moves a motion on by a step that changes nothing else, and returns whether it could. */
    boolean predict(
            CharacterBody character,
            Motion moving,
            List<SimulationMember> near,
            List<PlacedLadder> ladders,
            Intent intent,
            double gravity,
            double seconds) {
        prepare(character, moving, near, seconds);
        ladders.forEach(motor::add);
        return motor.step(intent, gravity) == CharacterMotor.Outcome.MOVED;
    }

    /** Forgets the models that nobody has been near since the last call. */
    void trim() {
        motor.trim();
    }

    /**
     * Takes a character's step, unless it has to wait, and returns whether it has. One that waits
     * is still struck by bodies, and carried by its platform.
     *
     * @param first whether it is the step that the ground has been held for
     */
    private boolean advance(CharacterBody character, StepParameters step, boolean first) {
        if (!character.isInWorld()) {
            return false;
        }
        motion.set(character.motion());
        prepare(character, motion, character.near, step.seconds());
        character.ladders.forEach(motor::add);
        pushes.before(character, motion, step);
        if (character.hasGround) {
            struck.set(motion);
            CharacterMotor.Outcome outcome =
                    motor.step(character.intent, step.gravity(), character.standstill);
            if (outcome == CharacterMotor.Outcome.MOVED) {
                pushes.after(character, motion, step);
                endStep(character, motion);
                return true;
            }
            if (outcome == CharacterMotor.Outcome.BURIED && simulation.terrain != null) {
                character.buried = true;
                return false;
            }
            if (first) {
                character.extraMetres =
                        Math.min(
                                character.extraMetres + MORE_GROUND_METRES,
                                MOST_EXTRA_METRES + 4 * character.settings.radius());
            }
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
            character.waiting = !advance(character, step, taken == 0);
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

    /** Turns the motor and the pushes to a character. It changes nothing else but the list. */
    private void prepare(
            CharacterBody character, Motion moving, List<SimulationMember> near, double seconds) {
        Body platform = platformOf(character, moving.platform);
        if (platform != null && !near.contains(platform) && character.meets(platform)) {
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

    @Nullable Body platformOf(CharacterBody character, Entity entity) {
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

    private static Entity entityOf(SimulationMember member) {
        return member.entity == null ? Entity.NONE : member.entity;
    }
}
