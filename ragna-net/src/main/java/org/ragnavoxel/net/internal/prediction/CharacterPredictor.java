package org.ragnavoxel.net.internal.prediction;

import java.util.ArrayDeque;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.CharacterInput;
import org.ragnavoxel.physics.CharacterState;

/**
 * Keeps the steps that a client's character has taken, and takes them again from a server's state.
 */
final class CharacterPredictor {
    private static final int MAX_STEPS = 512;

    /** Places on a platform that are nearer than this count as one. */
    private static final double PLATFORM_METRES = 0.005;

    // In the air over a moving platform, differences below these are put down to the platform's
    // delay.
    private static final double DRIFT_METRES = 3;
    private static final double DRIFT_METRES_A_SECOND = 1;

    private static final class Step {
        final long number;
        final CharacterInput input;
        CharacterState state;

        Step(long number, CharacterInput input, CharacterState state) {
            this.number = number;
            this.input = input;
            this.state = state;
        }
    }

    final CharacterController character;
    private final ArrayDeque<Step> steps = new ArrayDeque<>();

    CharacterPredictor(CharacterController character) {
        this.character = character;
    }

    void record(long number, CharacterInput input) {
        steps.add(new Step(number, input, character.state()));
        if (steps.size() > MAX_STEPS) {
            steps.remove();
        }
    }

    /**
     * Takes the server's state after an input, and returns by how far that has moved the character,
     * or -1 if it was right.
     */
    double reconcile(long number, CharacterState confirmed, double stepSeconds) {
        while (!steps.isEmpty() && steps.element().number < number) {
            steps.remove();
        }
        Step own = steps.isEmpty() || steps.element().number > number ? null : steps.element();
        if (own != null && (own.state.equals(confirmed) || isDrift(own.state, confirmed))) {
            return -1;
        }
        CharacterState state = confirmed;
        for (Step step : steps) {
            state =
                    step.number == number
                            ? confirmed
                            : character.predict(state, step.input, stepSeconds);
            step.state = state;
        }
        double metres = character.state().position().distance(state.position());
        character.correct(state);
        return metres;
    }

    /**
     * The client sees a platform where it was a moment ago. On it, the place on the platform
     * counts, but a jump from it can be judged only once it has ended.
     */
    private boolean isDrift(CharacterState own, CharacterState confirmed) {
        if (own.platform().isPresent() && own.platform().equals(confirmed.platform())) {
            if (own.flags() == confirmed.flags()
                    && own.platformPoint().distance(confirmed.platformPoint()) < PLATFORM_METRES) {
                return true;
            }
        } else if (own.platform().isEmpty()
                && confirmed.platform().isEmpty()
                && own.velocity().distance(confirmed.velocity()) > DRIFT_METRES_A_SECOND) {
            return false;
        }
        return own.position().distance(confirmed.position()) < DRIFT_METRES
                && steps.stream()
                        .anyMatch(
                                step ->
                                        step.state.platform().isEmpty()
                                                && step.state.platformVelocity().lengthSquared()
                                                        > 0);
    }
}
