package org.ragnavoxel.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.work.PendingWork;
import org.ragnavoxel.work.ThreadGuard;

/** What an engine has from its start until it closes. */
final class EngineParts {
    final World world = new World();
    final ThreadGuard guard = new ThreadGuard(world);
    final PluginResources resources = new PluginResources(world, guard);
    final PhaseSchedule schedule = new PhaseSchedule(world);
    final ActiveTerrain terrain = new ActiveTerrain(world, guard);
    final PendingWork pending;
    final CloseStack closeStack;
    final List<Runnable> stopActions = new ArrayList<>();
    final List<BooleanSupplier> stepBlockers = new ArrayList<>();

    EngineParts(EngineSettings settings, CloseStack closeStack) {
        this.closeStack = closeStack;
        closeStack.push(world::close);
        pending = new PendingWork(settings.settleTimeoutSeconds());
    }

    /** Installs the plugins. The terrain opens after them, and so closes before them. */
    void install(Engine engine) {
        String provider = "the engine";
        resources.provide(provider, Engine.class, engine);
        resources.provide(provider, FrameTime.class, engine.time());
        resources.provide(provider, ThreadGuard.class, guard);
        resources.provide(provider, ActiveTerrain.class, terrain);
        try {
            for (Plugin plugin : engine.settings().plugins().inOrder()) {
                PluginContext.install(plugin, engine, this);
            }
        } finally {
            closeStack.push(terrain::shutDown);
            stopActions.forEach(closeStack::push);
        }
    }

    boolean wouldStepWait() {
        for (int i = 0; i < stepBlockers.size(); i++) {
            if (stepBlockers.get(i).getAsBoolean()) {
                return true;
            }
        }
        return false;
    }
}
