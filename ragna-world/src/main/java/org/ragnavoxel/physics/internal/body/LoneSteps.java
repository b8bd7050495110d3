package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.character.CharacterMotor;
import org.ragnavoxel.physics.internal.character.Intent;
import org.ragnavoxel.physics.internal.character.Motion;
import org.ragnavoxel.physics.internal.physx.Filter;

/**
 * Works out on all threads the steps of the characters that have only the terrain near them. Each
 * then takes its step in its turn, so the result is that of one thread.
 */
final class LoneSteps {
    /** With fewer, waking the workers takes longer than the steps. */
    private static final int FEWEST = 48;

    private static final int CHARACTERS_A_MOTOR = 8;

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

    private final Simulation simulation;
    private final List<CharacterBody> lone = new ArrayList<>();
    private final List<CharacterMotor> motors = new ArrayList<>();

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
                    && character.near.isEmpty()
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
                                4 * (simulation.jobs.system().workers() + 1));
        while (motors.size() < batches) {
            motors.add(new CharacterMotor());
        }
        try {
            simulation
                    .jobs
                    .system()
                    .parallelFor(
                            batches,
                            1,
                            batch -> {
                                for (int i = batch * lone.size() / batches;
                                        i < (batch + 1) * lone.size() / batches;
                                        i++) {
                                    prepare(lone.get(i), motors.get(batch), step);
                                }
                            });
        } finally {
            lone.clear();
        }
    }

    private void prepare(CharacterBody character, CharacterMotor motor, StepParameters step) {
        boolean paced = character.pacedSeconds > 0;
        Path path = character.path;
        path.clear();
        Motion from = path.at(0).set(character.motion());
        for (Intent intent : paced ? character.paced : List.of(character.intent)) {
            from = path.at(path.steps + 1).set(from);
            motor.take(
                    character.settings,
                    from,
                    character.filter.meets(Filter.GROUND),
                    simulation.terrain,
                    paced ? character.pacedSeconds : step.seconds());
            if (motor.step(intent, step.gravity()) != CharacterMotor.Outcome.MOVED) {
                return;
            }
            path.steps++;
        }
    }
}
