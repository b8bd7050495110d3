package org.ragnavoxel.physics.internal.physx;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.os.ThreadPriority;
import org.ragnavoxel.physics.internal.StepHelpers;

/**
 * Starts the steps of some scenes and fetches their results, on a thread of its own. PhysX does
 * much of both on the thread that asks for them, which for a thousand bodies would cost a frame.
 */
public final class StepThread implements AutoCloseable {
    /** A step, which the first thread to come to it takes. */
    private static final class Step implements Runnable {
        final List<PhysxScene> scenes;
        final float seconds;
        final long start = System.nanoTime();
        final AtomicBoolean taken = new AtomicBoolean();

        /** Gives whether it took longer than it lasts. */
        final CompletableFuture<Boolean> done = new CompletableFuture<>();

        Step(List<PhysxScene> scenes, float seconds) {
            this.scenes = scenes;
            this.seconds = seconds;
        }

        @Override
        public void run() {
            if (!taken.getAndSet(true)) {
                var _ = done.completeAsync(this::simulate, Runnable::run);
            }
        }

        private boolean simulate() {
            scenes.forEach(scene -> scene.simulate(seconds));
            scenes.forEach(PhysxScene::fetchResults);
            return (System.nanoTime() - start) * 1e-9 > seconds;
        }
    }

    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(
                    work ->
                            Thread.ofPlatform()
                                    .name("ragna-physics")
                                    .daemon()
                                    .unstarted(
                                            () -> {
                                                ThreadPriority.lower();
                                                work.run();
                                            }));
    private final StepHelpers helpers;
    private @Nullable Step step;
    private StepHelpers.@Nullable Loop serialStep;

    /** The helpers step the serial scenes, side by side. */
    public StepThread(StepHelpers helpers) {
        this.helpers = helpers;
    }

    /** Starts a step. Until it is finished, nothing in the scenes may be touched. */
    public void start(
            Collection<PhysxScene> scenes,
            float seconds,
            double gravity,
            double leastReportedSpeed) {
        List<PhysxScene> stirred = new ArrayList<>();
        List<PhysxScene> serial = new ArrayList<>();
        for (PhysxScene scene : scenes) {
            if (scene.prepare(gravity, leastReportedSpeed)) {
                (scene.serial ? serial : stirred).add(scene);
            }
        }
        if (!serial.isEmpty()) {
            serial.sort(Comparator.comparingInt(scene -> -scene.states.size()));
            serialStep =
                    helpers.start(
                            serial.size(),
                            i -> {
                                serial.get(i).simulate(seconds);
                                serial.get(i).fetchResults();
                            });
        }
        if (!stirred.isEmpty()) {
            step = new Step(stirred, seconds);
            thread.execute(step);
        }
    }

    /** Returns whether {@link #finish} would have to wait. */
    public boolean isBusy() {
        return (step != null && !step.done.isDone())
                || (serialStep != null && !serialStep.isDone());
    }

    /** Waits for the step under way, if any, and returns whether PhysX lags behind the game. */
    public boolean finish() {
        boolean waits = isBusy();
        Step last = step;
        StepHelpers.Loop lastSerial = serialStep;
        step = null;
        serialStep = null;
        try {
            if (lastSerial != null) {
                lastSerial.finish();
            }
        } finally {
            if (last != null) {
                last.run();
                waits |= last.done.join();
            }
        }
        return waits;
    }

    /** Ends the thread, between steps. */
    @Override
    public void close() {
        thread.close();
    }
}
