package org.ragnavoxel.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FixedStepsTest {
    private final FixedSteps steps = new FixedSteps(1, 5);

    /** Runs a frame in real time whose steps take a while each, and returns their number. */
    private int frame(double seconds, boolean busy, double stepTakes) {
        steps.beginFrame(seconds);
        steps.keepToRealTime(seconds, busy);
        int taken = 0;
        boolean last = false;
        while (steps.beginStep()) {
            assertTrue(!last, "a step followed the last");
            last = steps.isLastStep();
            steps.endStep(stepTakes);
            taken++;
        }
        assertEquals(taken > 0, last);
        return taken;
    }

    @Test
    void shortFramesWaitForNothingAndCatchUpLater() {
        assertEquals(
                List.of(0, 0, 0, 0, 0),
                Stream.generate(() -> frame(0.5, true, 0)).limit(5).toList());
        assertTrue(steps.remainder() > 0.999 && steps.remainder() < 1);
        assertEquals(
                List.of(1, 1, 1, 1, 1, 0),
                Stream.generate(() -> frame(0.5, false, 0)).limit(6).toList());
        assertEquals(0.5, steps.remainder());
        assertEquals(0, steps.dropped());
    }

    @Test
    void longFramesTakeAllTheirStepsUnlessThoseCannotCatchUp() {
        assertEquals(4, frame(4, true, 0.9));
        assertEquals(2, frame(4, true, 1.5));
        assertEquals(1, frame(4, true, 1.5));
        assertEquals(1, steps.dropped());
        assertEquals(1, frame(1, false, 0.1));
        assertEquals(5, frame(1, false, 0.1));
    }

    @Test
    void onlyAFrameInRealTimePostponesAndAPauseKeepsWhatIsOwed() {
        var busy = new AtomicBoolean(true);
        Plugin blocker = context -> context.postponeStepsWhile(busy::get);
        var settings =
                EngineSettings.builder().fixedStepSeconds(0.1).plugins(all -> all.with(blocker));
        try (var engine = new Engine(settings.build())) {
            engine.start();
            engine.frame(0.05);
            engine.frame(0.05);
            assertEquals(1, engine.time().steps());
            engine.frameInRealTime(0.05);
            engine.frameInRealTime(0.05);
            assertEquals(1, engine.time().steps());
            busy.set(false);
            engine.setPaused(true);
            engine.frameInRealTime(0.01);
            assertEquals(1, engine.time().steps());
            engine.setPaused(false);
            engine.frameInRealTime(0.01);
            assertEquals(2, engine.time().steps());
        }
    }
}
