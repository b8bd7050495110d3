package org.ragnavoxel.engine;

import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.ragnavoxel.ecs.Access;
import org.ragnavoxel.ecs.GameSystem;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.work.BackgroundWork;

/**
 * What a {@link Plugin} installs itself through. It is for the engine's thread, and all but {@link
 * #engine} and {@link #world} throw once {@code install} has returned.
 */
public final class PluginContext {
    private final Engine engine;
    private final EngineParts parts;
    private final String plugin;
    private boolean installing = true;

    private PluginContext(Engine engine, EngineParts parts, String plugin) {
        this.engine = engine;
        this.parts = parts;
        this.plugin = plugin;
    }

    static void install(Plugin plugin, Engine engine, EngineParts parts) {
        var context = new PluginContext(engine, parts, plugin.name());
        parts.schedule.addPlugin(context.plugin);
        try {
            plugin.install(context);
        } finally {
            context.installing = false;
        }
    }

    /** Returns the engine. */
    public Engine engine() {
        return engine;
    }

    /** Returns the engine's ECS world. */
    public World world() {
        return parts.world;
    }

    /**
     * Makes an object a resource of the world and of {@link Engine#resource}, and returns it.
     *
     * @throws IllegalStateException if another plugin provides that type
     */
    public <T> T provide(Class<T> type, T resource) {
        requireInstalling();
        parts.resources.provide(plugin, type, resource);
        return resource;
    }

    /**
     * Provides a resource that is costly to make. The first {@link Engine#resource} for its type
     * makes it, and only then does the world have it.
     */
    public <T> void provideLazily(Class<T> type, Supplier<? extends T> maker) {
        requireInstalling();
        parts.resources.provideLazily(plugin, type, Objects.requireNonNull(maker, "maker"));
    }

    /**
     * Returns a resource of the engine or of an earlier plugin.
     *
     * @throws IllegalStateException if there is none
     */
    public <T> T require(Class<T> type) {
        requireInstalling();
        if (!parts.resources.has(type)) {
            throw new IllegalStateException(
                    ("The plugin '%s' needs the resource %s, which no earlier plugin provides. Add"
                                    + " one that does, or name that one in after().")
                            .formatted(plugin, type.getName()));
        }
        return parts.resources.get(type);
    }

    /** Adds a system to the stage {@code UPDATE} of a phase. It has the world to itself. */
    public void addSystem(Phase phase, String name, GameSystem system) {
        addSystem(phase, Stage.UPDATE, name, system);
    }

    /**
     * Adds a system that has the world to itself, on the engine's thread. It is given the length of
     * a fixed step in {@code FIXED_STEP} and {@code PHYSICS}, and else that of the frame.
     *
     * @param name a name that no other system of this plugin has
     */
    public void addSystem(Phase phase, Stage stage, String name, GameSystem system) {
        requireInstalling();
        parts.schedule.add(plugin, phase, stage, name, null, system);
    }

    /** Adds a system that may run beside others, on any thread, as a {@code Scheduler}'s does. */
    public void addSystem(Phase phase, Stage stage, String name, Access access, GameSystem system) {
        requireInstalling();
        parts.schedule.add(
                plugin, phase, stage, name, Objects.requireNonNull(access, "access"), system);
    }

    /** Has {@link Engine#awaitSettled} wait for some work too. */
    public void addWork(BackgroundWork work) {
        requireInstalling();
        parts.pending.add(plugin, work);
    }

    /**
     * Tells the engine when a fixed step would have to wait for work on other threads. A short
     * frame {@linkplain Engine#frameInRealTime in real time} then leaves the step to a later one.
     */
    public void postponeStepsWhile(BooleanSupplier busy) {
        requireInstalling();
        parts.stepBlockers.add(Objects.requireNonNull(busy, "busy"));
    }

    /**
     * Has something run when the engine closes. All such actions run, in the reverse of the order
     * in which they were added, whichever of them throws. The terrain has closed by then, and the
     * ECS world is still open.
     */
    public void onClose(Runnable action) {
        requireInstalling();
        parts.closeStack.push(Objects.requireNonNull(action, "action"));
    }

    /**
     * Has something run when the engine closes, after {@code onStop} and while the terrain is still
     * open. All such actions run, as those of {@link #onClose} do.
     */
    public void onStop(Runnable action) {
        requireInstalling();
        parts.stopActions.add(Objects.requireNonNull(action, "action"));
    }

    private void requireInstalling() {
        parts.guard.requireOwner("A plugin's context");
        if (!installing) {
            throw new IllegalStateException(
                    "The plugin '%s' can use its context only within install()".formatted(plugin));
        }
    }
}
