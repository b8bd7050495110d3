package org.ragnavoxel.ecs;

import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.ObjLongConsumer;
import org.ragnavoxel.ecs.internal.run.Bookmarks;
import org.ragnavoxel.ecs.internal.run.Claim;
import org.ragnavoxel.ecs.internal.run.Contexts;
import org.ragnavoxel.ecs.internal.watch.RemovalLog;
import org.ragnavoxel.ecs.internal.watch.RemovalLog.Reader;

/** The part of {@link World} that tells of components that come and go. */
abstract sealed class WorldObservers extends WorldLoading permits WorldResources {

    WorldObservers(Contexts contexts) {
        super(contexts);
    }

    /**
     * Calls an observer whenever an entity has just gained a component, by its creation too.
     * Replacing a value does not count. An observer may do what a query's callback may.
     *
     * @param <T> the component
     * @param type its class
     * @param observer takes the entity and the component
     * @return the way to stop it
     */
    public <T> Subscription onAdd(Class<T> type, BiConsumer<Entity, ? super T> observer) {
        return subscribe(watchers.onAdd(type), type, observer);
    }

    /**
     * Calls an observer whenever an entity is about to lose a component, by its destruction too but
     * not when the world closes. If it throws, the entity stays as it was.
     *
     * @param <T> the component
     * @param type its class
     * @param observer takes the entity and the component
     * @return the way to stop it
     */
    public <T> Subscription onRemove(Class<T> type, BiConsumer<Entity, ? super T> observer) {
        return subscribe(watchers.onRemove(type), type, observer);
    }

    /**
     * {@return a reader of the entities that lose a component from now on} Inside a system it
     * continues from that system's last run, so it may be asked for anew each time. Elsewhere, keep
     * it. What a kept reader has not read stays in memory.
     *
     * @param type the component's class
     */
    public Removals removals(Class<?> type) {
        Claim claim = contexts.claim();
        try {
            Bookmarks bookmarks = contexts.current().bookmarks;
            RemovalLog log = watchers.log(type);
            return new Removals(
                    contexts,
                    bookmarks == null
                            ? log.newReader()
                            : bookmarks.claim(log, Reader.class, log::newReader));
        } finally {
            claim.exit();
        }
    }

    private <T> Subscription subscribe(
            List<ObjLongConsumer<Object>> observers,
            Class<T> type,
            BiConsumer<Entity, ? super T> observer) {
        Objects.requireNonNull(observer, "observer");
        contexts.checkReader();
        ObjLongConsumer<Object> entry =
                (component, handle) -> observer.accept(Entity.ofBits(handle), type.cast(component));
        observers.add(entry);
        return () -> observers.remove(entry);
    }
}
