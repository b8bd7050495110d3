package org.ragnavoxel.ecs.internal.watch;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.ClassMap;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.run.Context;
import org.ragnavoxel.ecs.internal.run.Contexts;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
import org.ragnavoxel.ecs.internal.storage.EntityTable;
import org.ragnavoxel.ecs.internal.storage.Slot;

/** A world's observers and removal logs. An observer takes a component and its entity's handle. */
public final class Watchers {
    private final Contexts contexts;
    private ClassMap<Watch> watches = ClassMap.empty();
    private boolean any;

    public Watchers(Contexts contexts) {
        this.contexts = contexts;
    }

    /** False until something is watched: structural changes then skip this class altogether. */
    public boolean any() {
        return any;
    }

    public List<ObjLongConsumer<Object>> onAdd(Class<?> type) {
        return watch(type).onAdd;
    }

    public List<ObjLongConsumer<Object>> onRemove(Class<?> type) {
        return watch(type).onRemove;
    }

    public synchronized RemovalLog log(Class<?> type) {
        Watch watch = watch(type);
        if (watch.log == null) {
            watch.log = new RemovalLog();
        }
        return watch.log;
    }

    /** Tells of a component that was just added, or of all the entity's if the type is null. */
    public void added(int index, @Nullable Class<?> type) {
        tell(index, type, true);
    }

    /** Tells of a component that is about to go, or of all the entity's if the type is null. */
    public void removing(int index, @Nullable Class<?> type) {
        // Observers first: if one throws, nothing is removed and nothing may be logged.
        for (Slot slot : tell(index, type, false).archetype.slots) {
            Watch watch = watchOf(slot, type);
            if (watch != null && watch.log != null) {
                watch.log.add(contexts.storage.entities.handleOf(index));
            }
        }
    }

    private ArchetypeChunk tell(int index, @Nullable Class<?> type, boolean added) {
        Context context = contexts.current();
        contexts.hold(context);
        EntityTable entities = contexts.storage.entities;
        long handle = entities.handleOf(index);
        int location = entities.find(index, (int) (handle >>> 32));
        ArchetypeChunk chunk = contexts.storage.chunk(location);
        try {
            for (Slot slot : chunk.archetype.slots) {
                Watch watch = watchOf(slot, type);
                if (watch != null) {
                    for (var observer : added ? watch.onAdd : watch.onRemove) {
                        observer.accept(slot.read(chunk, EntityTable.rowOf(location)), handle);
                    }
                }
            }
        } finally {
            contexts.release(context);
        }
        return chunk;
    }

    private @Nullable Watch watchOf(Slot slot, @Nullable Class<?> only) {
        Class<?> type = slot.component.type;
        return only == null || only == type ? watches.get(type) : null;
    }

    private synchronized Watch watch(Class<?> type) {
        Watch watch = watches.get(ComponentType.of(type).type);
        if (watch == null) {
            watch = new Watch();
            watches = watches.with(type, watch);
            any = true;
        }
        return watch;
    }

    private static final class Watch {
        final List<ObjLongConsumer<Object>> onAdd = new CopyOnWriteArrayList<>();
        final List<ObjLongConsumer<Object>> onRemove = new CopyOnWriteArrayList<>();
        @Nullable RemovalLog log;
    }
}
