package org.ragnavoxel.app;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.FrameTime;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.render.Camera;

/** Flies the camera just before the game's update, once {@link Application#useFlyCamera} asks. */
public final class FlyCameraPlugin implements Plugin {
    /** Makes the plugin. */
    public FlyCameraPlugin() {}

    @Override
    public void install(PluginContext context) {
        var flight = new Flight(context.engine(), context.require(Camera.class));
        FrameTime time = context.require(FrameTime.class);
        context.provideLazily(FlyCamera.class, flight::start);
        context.addSystem(
                Phase.UPDATE, Stage.PRE_UPDATE, "fly", (_, _) -> flight.update(time.seconds()));
    }

    private static final class Flight {
        private final Engine engine;
        private final Camera camera;
        private @Nullable FlyCamera control;

        Flight(Engine engine, Camera camera) {
            this.engine = engine;
            this.camera = camera;
        }

        FlyCamera start() {
            Input input = engine.resource(Input.class);
            input.setMouseCaptured(true);
            control = new FlyCamera(camera, input);
            return control;
        }

        void update(double seconds) {
            if (control != null) {
                control.update(seconds);
            }
        }
    }
}
