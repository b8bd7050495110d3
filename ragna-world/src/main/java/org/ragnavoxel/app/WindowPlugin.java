package org.ragnavoxel.app;

import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Display;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.work.ThreadGuard;

/**
 * Opens the window and the renderer, gathers events and draws. It is what makes an engine an
 * application, so it always comes first and cannot be left out.
 */
final class WindowPlugin implements Plugin {
    private final ApplicationSettings settings;
    private final BackendProvider provider;

    WindowPlugin(ApplicationSettings settings, BackendProvider provider) {
        this.settings = settings;
        this.provider = provider;
    }

    /** Returns the back end, or throws an error that names the public type. */
    static RenderBackend backendOf(PluginContext context) {
        context.require(Renderer.class);
        return context.require(RenderBackend.class);
    }

    @Override
    public void install(PluginContext context) {
        var request =
                new BackendProvider.Request(
                        settings.title(),
                        settings.width(),
                        settings.height(),
                        settings.headless(),
                        settings.vsync(),
                        settings.validate(),
                        settings.quality().orElse(null),
                        settings.adaptive(),
                        settings.gpuMemoryLimitBytes());
        RenderBackend backend = provider.open(request);
        context.onClose(backend::close);
        backend.window().setFullScreen(settings.fullScreen());

        Engine engine = context.engine();
        ThreadGuard guard = context.require(ThreadGuard.class);
        Camera camera = context.provide(Camera.class, new Camera(guard));
        context.provide(BackendProvider.Request.class, request);
        context.provide(RenderBackend.class, backend);
        context.provide(Renderer.class, backend);
        var display = context.provide(GuardedDisplay.class, new GuardedDisplay(backend, guard));
        context.provide(Display.class, display);

        var events = new EventPump(engine, backend, display);
        context.addWork(events);
        context.addSystem(
                Phase.INPUT,
                Stage.FIRST,
                "events",
                (_, _) -> {
                    events.poll();
                    backend.setTime(engine.time().elapsedSeconds());
                });
        context.addSystem(Phase.DRAWING, "draw", (_, _) -> backend.drawFrame(camera));
        context.addSystem(
                Phase.END_OF_FRAME,
                Stage.FIRST,
                "upload",
                (_, _) -> {
                    if (!engine.time().isDrawn()) {
                        backend.submitUploads();
                    }
                });
    }

    /** Keeps the window answering, and uploads flowing, in frames and while the engine waits. */
    private record EventPump(Engine engine, RenderBackend backend, GuardedDisplay display)
            implements BackgroundWork {
        void poll() {
            InputSink sink =
                    engine.world().tryResource(Input.class).map(Input::sink).orElse(_ -> {});
            backend.window().pollEvents(sink);
            display.refresh();
            if (backend.window().closeRequested()) {
                engine.requestStop();
            }
        }

        @Override
        public void beforeWait() {
            backend.submitUploads();
            poll();
        }

        @Override
        public boolean isSettled() {
            return true;
        }

        @Override
        public void awaitProgress() {}
    }
}
