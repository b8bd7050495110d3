package org.ragnavoxel.bench.ui;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.ecs.GameSystem;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.ui.Screen;
import org.ragnavoxel.ui.Ui;
import org.ragnavoxel.ui.UiPlugin;

/** An application off screen, with no terrain, that watches its thread's time and allocations. */
final class TimedApplication extends Application {
    /**
     * Medians of a frame's processor time, of the UI's part of it, and of what that part allocates.
     */
    record Cost(double frameMs, double uiMs, double uiBytes) {}

    static final int WIDTH = 1280;
    static final int HEIGHT = 720;

    /** Lets all the widgets of a test fit the picture. */
    private static final float SCALE = 0.5f;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /**
     * Starts or ends a stretch, as the neighbour of the UI's systems and of the input's filters.
     */
    private record Probe(Meter meter, int sign) implements Plugin {
        @Override
        public String name() {
            return "Probe " + sign;
        }

        @Override
        public void install(PluginContext context) {
            GameSystem read = (_, _) -> meter.read(sign);
            context.addSystem(
                    Phase.INPUT, sign < 0 ? Stage.FIRST : Stage.PRE_UPDATE, "input", read);
            context.addSystem(Phase.UPDATE, Stage.LAST, "update", read);
            context.addSystem(Phase.EXTRACTION, "draw", read);
        }
    }

    private static final class Meter {
        long nanos;
        long bytes;

        void read(int sign) {
            nanos += sign * THREADS.getCurrentThreadCpuTime();
            bytes += sign * THREADS.getCurrentThreadAllocatedBytes();
        }
    }

    private final Meter meter;

    TimedApplication() {
        this(new Meter());
        start();
        renderer().configure(renderer().config().withRenderScale(RendererConfig.MIN_RENDER_SCALE));
        ui().setScale(SCALE);
    }

    private TimedApplication(Meter meter) {
        super(
                ApplicationSettings.builder()
                        .headless(true)
                        .size(WIDTH, HEIGHT)
                        .quality(Quality.LOW)
                        .plugins(
                                all ->
                                        all.with(
                                                new Probe(meter, -1),
                                                new UiPlugin(),
                                                new Probe(meter, 1)))
                        .build());
        this.meter = meter;
    }

    Ui ui() {
        return Ui.of(world());
    }

    void show(Screen screen) {
        ui().closeModal();
        ui().open(screen);
        step(0);
    }

    Cost measure(int frames, IntConsumer beforeFrame) {
        double[] frameMs = new double[frames];
        double[] uiMs = new double[frames];
        double[] uiBytes = new double[frames];
        for (int frame = 0; frame < frames; frame++) {
            beforeFrame.accept(frame);
            // A frame then waits for no earlier one.
            renderer().flush();
            meter.nanos = 0;
            meter.bytes = 0;
            long start = THREADS.getCurrentThreadCpuTime();
            frame(1 / 60.0);
            frameMs[frame] = (THREADS.getCurrentThreadCpuTime() - start) * 1e-6;
            uiMs[frame] = meter.nanos * 1e-6;
            uiBytes[frame] = (double) meter.bytes;
        }
        return new Cost(median(frameMs), median(uiMs), median(uiBytes));
    }

    private static double median(double[] values) {
        Arrays.sort(values);
        return values[values.length / 2];
    }
}
