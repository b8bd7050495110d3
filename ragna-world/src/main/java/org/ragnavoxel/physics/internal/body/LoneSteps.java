package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.character.CharacterMotor;
import org.ragnavoxel.physics.internal.character.Intent;
import org.ragnavoxel.physics.internal.character.Motion;

/**
 * Works out on all threads the steps of the characters that touch nothing but the terrain. Each
 * then takes its step in its turn, so the result is the same on any number of threads.
 */
final class LoneSteps {
    /** With fewer, waking the workers takes longer than the steps. */
    private static final int FEWEST = 16;

    private static final int CHARACTERS_A_MOTOR = 4;

    /** The coming steps of one character. */
    static final class Path {
        /** Where it starts, and where each step ends. */
        private final List<Motion> motions = new ArrayList<>();

        private int steps;
        private int taken;

        /** Returns where the next step ends, unless the character has been pushed meanwhile. */
        @Nullable Motion next(Motion from) {
            boolean valid = taken < steps && motions.get(taken).isSameAs(from);
            steps = valid ? steps : 0;
            return valid ? motions.get(++taken) : null;
        }

        void clear() {
            steps = 0;
            taken = 0;
        }

        private Motion at(int index) {
            if (index == motions.size()) {
                motions.add(new Motion());
            }
            return motions.get(index);
        }
    }

    /** What one thread works with. */
    private record Lane(CharacterMotor motor, CharacterPushes pushes) {}

    private final Simulation simulation;
    private final List<CharacterBody> lone = new ArrayList<>();
    private final List<Lane> lanes = new ArrayList<>();

    LoneSteps(Simulation simulation) {
        this.simulation = simulation;
    }

    /** Fills in their paths, once each character's neighbours are known. */
    void prepare(StepParameters step) {
        if (simulation.characters.size() < FEWEST) {
            return;
        }
        for (CharacterBody character : simulation.characters) {
            if (!character.remote
                    && character.isInWorld()
                    && character.platform == null
                    && areBodies(character.near)
                    && character.ladders.isEmpty()
                    && character.motion().platform.equals(Entity.NONE)) {
                lone.add(character);
            }
        }
        int batches =
                lone.size() < FEWEST
                        ? 0
                        : Math.min(
                                Math.ceilDiv(lone.size(), CHARACTERS_A_MOTOR),
                                4 * (simulation.helpers.count() + 1));
        while (lanes.size() < batches) {
            var motor = new CharacterMotor();
            lanes.add(new Lane(motor, new CharacterPushes(motor, simulation)));
        }
        try {
            simulation
                    .helpers
                    .start(
                            batches,
                            batch -> {
                                for (int i = batch * lone.size() / batches;
                                        i < (batch + 1) * lone.size() / batches;
                                        i++) {
                                    prepare(lone.get(i), lanes.get(batch), step);
                                }
                            })
                    .finish();
        } finally {
            lone.clear();
        }
    }

    /** Forgets the models that nobody has been near since the last call. */
    void trim() {
        lanes.forEach(lane -> lane.motor.trim());
    }

    private static boolean areBodies(List<SimulationMember> members) {
        for (int i = 0; i < members.size(); i++) {
            if (!(members.get(i) instanceof Body)) {
                return false;
            }
        }
        return true;
    }

    private void prepare(CharacterBody character, Lane lane, StepParameters whole) {
        boolean paced = character.pacedSeconds > 0;
        StepParameters step =
                paced
                        ? new StepParameters(character.pacedSeconds, whole.gravity(), whole.lulls())
                        : whole;
        Path path = character.path;
        path.clear();
        Motion from = path.at(0).set(character.motion());
        for (Intent intent : paced ? character.paced : List.of(character.intent)) {
            from = path.at(path.steps + 1).set(from);
            simulation.stepper.prepare(
                    lane.motor, lane.pushes, character, from, character.near, step.seconds());
            if (lane.pushes.meetsAny(from, step)
                    || lane.motor.step(intent, step.gravity(), character.standstill)
                            != CharacterMotor.Outcome.MOVED
                    || !lane.motor.bumps().isEmpty()
                    || !from.platform.equals(Entity.NONE)) {
                return;
            }
            path.steps++;
        }
    }
}
