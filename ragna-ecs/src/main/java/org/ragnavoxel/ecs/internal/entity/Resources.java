package org.ragnavoxel.ecs.internal.entity;

import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.run.Contexts;

/** A world's singletons, each behind the check that the running system declared it. */
public final class Resources {
    private final Contexts contexts;
    private final Map<Class<?>, Object> byType = new ConcurrentHashMap<>();

    public Resources(Contexts contexts) {
        this.contexts = contexts;
    }

    public void put(Class<?> type, Object resource) {
        contexts.current().checkWrite(type);
        byType.put(type, type.cast(Objects.requireNonNull(resource, "resource")));
    }

    public <T> @Nullable T find(Class<T> type) {
        contexts.current().checkRead(type);
        return type.cast(byType.get(type));
    }

    public <T> T require(Class<T> type) {
        T resource = find(type);
        if (resource == null) {
            throw new NoSuchElementException(
                    "The world has no resource " + type.getName() + ": call setResource first");
        }
        return resource;
    }

    public boolean remove(Class<?> type) {
        contexts.current().checkWrite(type);
        return byType.remove(type) != null;
    }

    public void clear() {
        byType.clear();
    }
}
