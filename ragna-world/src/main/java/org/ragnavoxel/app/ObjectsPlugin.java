package org.ragnavoxel.app;

import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.FrameTime;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.objects.VoxelObjects;
import org.ragnavoxel.objects.internal.ObjectDrawing;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.work.ThreadGuard;

/**
 * Animates and draws the entities that have a {@code VoxelObject} or a {@code PointLight}, between
 * their last two fixed steps, and provides {@link VoxelObjects}.
 */
public final class ObjectsPlugin implements Plugin {
    /** Makes the plugin. */
    public ObjectsPlugin() {}

    @Override
    public void install(PluginContext context) {
        RenderBackend backend = WindowPlugin.backendOf(context);
        Camera camera = context.require(Camera.class);
        FrameTime time = context.require(FrameTime.class);
        var objects =
                new ObjectDrawing(
                        context.world(),
                        backend,
                        backend.actors(),
                        JobSystem.global(),
                        context.require(ThreadGuard.class));
        context.onClose(objects::close);
        context.provide(VoxelObjects.class, objects);
        context.addWork(objects.pendingModels());
        context.addSystem(Phase.INPUT, Stage.FIRST, "take meshes", (_, _) -> objects.beginFrame());
        // The earlier steps of a frame are never shown.
        context.addSystem(
                Phase.FIXED_STEP,
                Stage.FIRST,
                "note starts",
                (_, _) -> {
                    if (time.isLastStep()) {
                        objects.beforeStep();
                    }
                });
        context.addSystem(
                Phase.PHYSICS,
                Stage.LAST,
                "note ends",
                (_, seconds) -> {
                    if (time.isLastStep()) {
                        objects.afterStep(seconds);
                    }
                });
        context.addSystem(
                Phase.UPDATE,
                Stage.LAST,
                "animate",
                (_, _) -> objects.animate(time.worldSeconds()));
        context.addSystem(
                Phase.TRANSFORM_PROPAGATION,
                Stage.FIRST,
                "place view models",
                (_, _) -> objects.placeViewModels(camera));
        context.addSystem(
                Phase.EXTRACTION, "list", (_, _) -> objects.draw(camera, time.interpolation()));
        context.addSystem(
                Phase.END_OF_FRAME, "free meshes", (_, _) -> objects.endFrame(time.seconds()));
    }
}
