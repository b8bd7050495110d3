package org.ragnavoxel.engine;

import java.util.List;

/**
 * A feature that installs itself into an engine: its resources, its systems and what must be closed
 * afterwards. Settings name the plugins of an engine or an application.
 *
 * <p>Settings may serve several engines, so a plugin holds only its configuration, and makes its
 * state anew in each {@link #install}.
 */
public interface Plugin {
    /**
     * Called once for each engine, on its thread, before the game's {@code onStart}. If it throws,
     * what has been opened so far is closed, and the engine does not start.
     */
    void install(PluginContext context);

    /**
     * Returns the name for errors and statistics, which no other plugin of the engine has. By
     * default it is that of the class, less a final "Plugin".
     */
    default String name() {
        String name = getClass().getSimpleName();
        return name.isEmpty() ? getClass().getName() : name.replaceFirst("(?<=.)Plugin$", "");
    }

    /**
     * Returns the plugins that this one follows, if they are there. It is installed after them,
     * runs after them within a stage, and is closed before them.
     */
    default List<Class<? extends Plugin>> after() {
        return List.of();
    }

    /** Returns the plugins that follow this one, if they are there. */
    default List<Class<? extends Plugin>> before() {
        return List.of();
    }
}
