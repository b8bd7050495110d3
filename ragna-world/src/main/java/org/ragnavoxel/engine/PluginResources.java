package org.ragnavoxel.engine;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.work.ThreadGuard;

/** The resources that an engine and its plugins provide, and who provides each. */
final class PluginResources {
    private record Provider(String plugin, Supplier<?> maker) {}

    private final World world;
    private final ThreadGuard guard;
    private final Map<Class<?>, Provider> providers = new ConcurrentHashMap<>();
    private final Map<Class<?>, Object> made = new ConcurrentHashMap<>();

    PluginResources(World world, ThreadGuard guard) {
        this.world = world;
        this.guard = guard;
    }

    <T> void provide(String plugin, Class<T> type, T resource) {
        Objects.requireNonNull(resource, "resource");
        provideLazily(plugin, type, () -> resource);
        get(type);
    }

    <T> void provideLazily(String plugin, Class<T> type, Supplier<? extends T> maker) {
        Provider first = providers.putIfAbsent(type, new Provider(plugin, maker));
        if (first != null) {
            throw new IllegalStateException(
                    ("Both '%s' and '%s' provide the resource %s. Leave one plugin out, or put one"
                                    + " in the other's place with Plugins.replacing().")
                            .formatted(first.plugin, plugin, type.getName()));
        }
    }

    boolean has(Class<?> type) {
        return providers.containsKey(type);
    }

    <T> T get(Class<T> type) {
        Object resource = made.get(type);
        return resource != null ? type.cast(resource) : make(type);
    }

    private <T> T make(Class<T> type) {
        Provider provider = providers.get(type);
        if (provider == null) {
            return world.tryResource(type)
                    .orElseThrow(
                            () ->
                                    new IllegalStateException(
                                            "No plugin provides %s. Add one that does to the settings."
                                                    .formatted(type.getName())));
        }
        guard.requireOwner("The making of a resource");
        T resource = type.cast(provider.maker.get());
        world.setResource(type, resource);
        made.put(type, resource);
        return resource;
    }
}
