package org.ragnavoxel.input.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.work.ThreadGuard;

class InputStateTest {
    private final InputState input = new InputState(_ -> {}, new ThreadGuard());

    @Test
    void aPressLastsOneFrameAndRepeatsAreIgnored() {
        input.key(Key.A, true);
        assertFalse(input.held(Key.A));
        input.beginFrame();
        assertTrue(input.pressed(Key.A) && input.held(Key.A));
        assertFalse(input.held(MouseButton.LEFT));
        input.key(Key.A, true);
        input.beginFrame();
        assertTrue(input.held(Key.A));
        assertFalse(input.pressed(Key.A) || input.released(Key.A));
    }

    @Test
    void aClickWithinOneFrameIsSeen() {
        input.mouseButton(MouseButton.RIGHT, true);
        input.mouseButton(MouseButton.RIGHT, false);
        input.beginFrame();
        assertTrue(input.pressed(MouseButton.RIGHT) && input.released(MouseButton.RIGHT));
        assertFalse(input.held(MouseButton.RIGHT));
    }

    @Test
    void fixedStepsSeeEveryTapAndPixelOnceWhateverTheFrameRate() {
        var random = new Random(7);
        int taps = 0;
        int presses = 0;
        int releases = 0;
        double pixelsInSteps = 0;
        double pixelsInFrames = 0;
        for (int frame = 0; frame < 1000; frame++) {
            for (int i = frame < 900 ? random.nextInt(3) : 0; i > 0; i--, taps++) {
                input.key(Key.SPACE, true);
                input.key(Key.SPACE, false);
                input.mouseMoved(3, 0);
            }
            input.beginFrame();
            for (int steps = random.nextInt(4); steps > 0; steps--) {
                input.beginStep();
                presses += input.pressed(Key.SPACE) ? 1 : 0;
                releases += input.released(Key.SPACE) ? 1 : 0;
                pixelsInSteps += input.mouseDeltaX();
                input.endStep();
            }
            pixelsInFrames += input.mouseDeltaX();
        }
        assertEquals(taps, presses);
        assertEquals(taps, releases);
        assertEquals(3.0 * taps, pixelsInSteps);
        assertEquals(3.0 * taps, pixelsInFrames);
    }

    @Test
    void movementMustBeFinite() {
        assertThrows(IllegalArgumentException.class, () -> input.mouseMoved(0, Double.NaN));
        assertThrows(
                IllegalArgumentException.class, () -> input.scrolled(Double.POSITIVE_INFINITY));
    }
}
