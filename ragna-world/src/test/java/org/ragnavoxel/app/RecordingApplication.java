package org.ragnavoxel.app;

import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/**
 * An application on a fake back end and a fake clock, whose hooks log and then run a test's code.
 */
final class RecordingApplication extends Application {
    final FakeBackend backend;
    final FakeTimer clock;
    final Map<String, Runnable> hooks = new HashMap<>();
    float lastSeconds;

    RecordingApplication() {
        this(ApplicationSettings.builder().size(64, 36).fixedStepSeconds(0.01).build(), Map.of());
    }

    RecordingApplication(ApplicationSettings settings, Map<String, String> properties) {
        this(settings, parse(properties), new FakeBackend(), new FakeTimer());
    }

    private RecordingApplication(
            ApplicationSettings settings,
            LaunchProperties launch,
            FakeBackend backend,
            FakeTimer clock) {
        super(settings, launch, backend, clock);
        this.backend = backend;
        this.clock = clock;
    }

    static LaunchProperties parse(Map<String, String> values) {
        var properties = new Properties();
        values.forEach(properties::setProperty);
        return LaunchProperties.of(properties);
    }

    @Override
    protected void onStart() {
        call("start");
    }

    @Override
    protected void onFixedStep(float seconds) {
        call("fixed");
    }

    @Override
    protected void onUpdate(float seconds) {
        lastSeconds = seconds;
        call("update");
    }

    @Override
    protected void onStop() {
        call("stop");
    }

    String log() {
        return String.join(" ", backend.log);
    }

    private void call(String hook) {
        backend.log.add(hook);
        hooks.getOrDefault(hook, () -> {}).run();
    }

    static final class FakeTimer extends FrameTimer {
        long now = 5_000_000_000L;

        @Override
        long nanoTime() {
            return now;
        }

        @Override
        void pause(long nanos) {
            now += Math.max(nanos, 0);
        }
    }
}
