package org.ragnavoxel.app;

import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.engine.Plugins;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.BackendProvider;

/** The engine inside an application, which passes its hooks on. */
final class WindowedEngine extends Engine {
    private final Application game;
    private final SelfTestPlugin selfTest;

    private WindowedEngine(
            Application game, EngineSettings settings, WindowPacer pacer, SelfTestPlugin selfTest) {
        super(settings, pacer);
        this.game = game;
        this.selfTest = selfTest;
    }

    static WindowedEngine of(
            Application game,
            ApplicationSettings settings,
            LaunchProperties launch,
            BackendProvider provider,
            FrameTimer timer) {
        var selfTest = new SelfTestPlugin(launch);
        Plugins window = Plugins.of(new WindowPlugin(settings, provider));
        Plugins first = launch.isSelfTest() ? window.with(selfTest) : window;
        var pacer =
                new WindowPacer(
                        timer,
                        game::renderer,
                        game::world,
                        launch.frames() > 0 ? settings.fixedStepSeconds() : WindowPacer.WALL_CLOCK);
        Plugins last =
                launch.record() == null && launch.replay() == null
                        ? Plugins.of()
                        : Plugins.of(new RecordingPlugin(launch.record(), launch.replay()));
        return new WindowedEngine(
                game,
                settings.engine().toBuilder().plugins(all -> first.with(all).with(last)).build(),
                pacer,
                selfTest);
    }

    @Override
    protected void onStart() {
        game.onStart();
    }

    @Override
    protected void onFixedStep(float seconds) {
        game.onFixedStep(seconds);
    }

    @Override
    protected void onUpdate(float seconds) {
        game.onUpdate(seconds);
    }

    @Override
    protected void onStop() {
        game.onStop();
        if (failure().isEmpty()) {
            selfTest.writeScreenshot(resource(Renderer.class));
        }
    }
}
