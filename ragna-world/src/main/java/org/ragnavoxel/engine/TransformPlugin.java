package org.ragnavoxel.engine;

import org.ragnavoxel.ecs.GameSystem;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.objects.ObjectComponents;
import org.ragnavoxel.objects.TransformPropagation;

/**
 * Provides the {@link ComponentRegistry} with the {@linkplain ObjectComponents components of
 * objects} in it, and moves children with their parents.
 */
public final class TransformPlugin implements Plugin {
    /** Makes the plugin. */
    public TransformPlugin() {}

    @Override
    public void install(PluginContext context) {
        ComponentRegistry registry = ComponentRegistry.of(context.world());
        ObjectComponents.register(context.provide(ComponentRegistry.class, registry));
        var propagation = new TransformPropagation(context.world());
        GameSystem propagate = (_, _) -> propagation.run();
        // After each step too, so that a child is interpolated between the same steps as its
        // parent.
        context.addSystem(Phase.PHYSICS, Stage.POST_UPDATE, "step transforms", propagate);
        context.addSystem(Phase.TRANSFORM_PROPAGATION, "transforms", propagate);
    }
}
