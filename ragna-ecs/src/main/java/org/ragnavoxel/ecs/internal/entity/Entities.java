package org.ragnavoxel.ecs.internal.entity;

import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.Codec;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.run.Context;
import org.ragnavoxel.ecs.internal.run.Contexts;
import org.ragnavoxel.ecs.internal.run.Visit;
import org.ragnavoxel.ecs.internal.storage.Batch;
import org.ragnavoxel.ecs.internal.storage.Chunk;
import org.ragnavoxel.ecs.internal.storage.Directory;
import org.ragnavoxel.ecs.internal.storage.EntityTable;
import org.ragnavoxel.ecs.internal.storage.Slot;
import org.ragnavoxel.ecs.internal.storage.Storage;
import org.ragnavoxel.ecs.internal.storage.Transition;
import org.ragnavoxel.ecs.internal.watch.Watchers;

/** The operations on single entities: checks that each is allowed, does it, and tells watchers. */
public final class Entities {
    private final Contexts contexts;
    private final Storage storage;
    private final EntityTable table;
    private final Watchers watchers;
    private boolean inBatch;

    public Entities(Contexts contexts, Watchers watchers) {
        this.contexts = contexts;
        this.watchers = watchers;
        storage = contexts.storage;
        table = storage.entities;
    }

    public long create(Object[] components) {
        if (!contexts.idle()) {
            contexts.current().checkMayCreate();
            if (contexts.parallel()) {
                synchronized (storage) {
                    return createNow(components);
                }
            }
        }
        return createNow(components);
    }

    /**
     * The initialiser sees each chunk's new rows while they are in the cache, before observers do.
     */
    public Batch createMany(int count, Object[] components, Consumer<Visit> initialiser) {
        if (count < 0) {
            throw new IllegalArgumentException("Cannot create " + count + " entities");
        }
        Context context = contexts.current();
        context.checkMayCreate();
        synchronized (storage) {
            checkNotInBatch();
            Batch batch = storage.startBatch(count, components);
            try {
                fill(context, batch, components, initialiser);
            } finally {
                for (int i = 0; watchers.any() && i < batch.made(); i++) {
                    watchers.added((int) batch.handle(i), null);
                }
            }
            return batch;
        }
    }

    public boolean alive(int index, int generation) {
        contexts.checkOpen();
        return table.find(index, generation) > 0;
    }

    public void destroy(int index, int generation) {
        int location = locate(index, generation);
        contexts.checkIdle("destroy an entity", "Use commands().destroy.");
        if (watchers.any()) {
            watchers.removing(index, null);
            location = locate(index, generation);
        }
        storage.destroy(index, storage.chunk(location), EntityTable.rowOf(location));
    }

    public void add(int index, int generation, Object component) {
        int location = locate(index, generation);
        Class<?> type = ComponentType.keyOf(component);
        Chunk chunk = storage.chunk(location);
        Slot present = chunk.slot(type);
        if (present != null) {
            write(chunk, present, EntityTable.rowOf(location), component);
            return;
        }
        contexts.checkIdle("add a component", "Use commands().add.");
        Transition way = storage.archetypes.adding(chunk.archetype, type);
        storage.move(index, chunk, EntityTable.rowOf(location), way, component);
        if (watchers.any()) {
            watchers.added(index, type);
        }
    }

    public boolean remove(int index, int generation, Class<?> type) {
        int location = locate(index, generation);
        contexts.checkIdle("remove a component", "Use commands().remove.");
        Chunk chunk = storage.chunk(location);
        Slot slot = chunk.slot(Objects.requireNonNull(type, "type"));
        if (slot == null) {
            return false;
        }
        if (watchers.any()) {
            watchers.removing(index, type);
            location = locate(index, generation);
            chunk = storage.chunk(location);
        }
        Transition way = storage.archetypes.removing(chunk.archetype, slot);
        storage.move(index, chunk, EntityTable.rowOf(location), way, null);
        return true;
    }

    public boolean has(int index, int generation, Class<?> type) {
        Chunk chunk = storage.chunk(locate(index, generation));
        return chunk.slot(Objects.requireNonNull(type, "type")) != null;
    }

    public Object get(int index, int generation, Class<?> type) {
        Directory directory = storage.chunks.knownDirectory(type);
        return directory == null
                ? getFromChunk(index, generation, type)
                : get(index, generation, directory, directory.codec);
    }

    /** The short way. A caller that has the codec as a constant gets it inlined. */
    public Object get(int index, int generation, Directory directory, Codec codec) {
        int location = table.find(index, generation);
        long place = directory.placeOf(location);
        if (place == 0) {
            locate(index, generation);
            throw missing(index, generation, directory.type);
        }
        if (!contexts.idle()) {
            contexts.current().beforeRead(directory.type, location);
        }
        return directory.read(codec, place, location);
    }

    /** The short way to a component, if it has one. */
    public @Nullable Directory directory(Class<?> type) {
        synchronized (storage) {
            return storage.chunks.directoryOf(ComponentType.of(type));
        }
    }

    public void set(int index, int generation, Object component) {
        int location = locate(index, generation);
        Chunk chunk = storage.chunk(location);
        Slot slot = slot(chunk, ComponentType.keyOf(component), index, generation);
        write(chunk, slot, EntityTable.rowOf(location), component);
    }

    public Object ref(int index, int generation, Class<?> type) {
        int location = locate(index, generation);
        Chunk chunk = storage.chunk(location);
        Slot slot = slot(chunk, type, index, generation);
        if (slot.component.split()) {
            throw new IllegalArgumentException(
                    type.getName()
                            + " is split into columns, so there is no object to refer to: use get"
                            + " and set, or mark it @Unsplit");
        }
        contexts.current().checkWrite(chunk, type);
        chunk.touch(slot.index, storage.tick());
        return slot.read(chunk, EntityTable.rowOf(location));
    }

    private void fill(
            Context context, Batch batch, Object[] components, Consumer<Visit> initialiser) {
        Visit visit = context.enter();
        inBatch = true;
        try {
            visit.ownTick = Visit.NO_TICK;
            while (batch.made() < batch.size) {
                int before = batch.made();
                Chunk chunk = storage.continueBatch(batch, components);
                int rows = batch.made() - before;
                visit.openNew(chunk, chunk.count() - rows, rows);
                try {
                    initialiser.accept(visit);
                } finally {
                    storage.reveal(chunk);
                    visit.close();
                }
            }
        } finally {
            inBatch = false;
            context.exit();
        }
    }

    private void checkNotInBatch() {
        if (inBatch) {
            throw new IllegalStateException(
                    "Cannot create entities in the initialiser of createMany. Use commands().create.");
        }
    }

    private long createNow(Object[] components) {
        checkNotInBatch();
        long handle = storage.create(components);
        if (watchers.any()) {
            watchers.added((int) handle, null);
        }
        return handle;
    }

    private Object getFromChunk(int index, int generation, Class<?> type) {
        int location = locate(index, generation);
        Chunk chunk = storage.chunk(location);
        Slot slot = slot(chunk, type, index, generation);
        int row = EntityTable.rowOf(location);
        if (!contexts.idle()) {
            contexts.current().beforeRead(type, location);
        }
        return slot.read(chunk, row);
    }

    private void write(Chunk chunk, Slot slot, int row, Object component) {
        if (contexts.idle()) {
            slot.write(chunk, row, component);
        } else {
            Context context = contexts.current();
            context.checkWrite(chunk, slot.component.type);
            slot.write(chunk, row, component);
            context.afterWrite(chunk, slot, row);
        }
        chunk.touch(slot.index, storage.tick());
    }

    private int locate(int index, int generation) {
        int location = table.find(index, generation);
        if (location <= 0) {
            throw stale(index, generation);
        }
        return location;
    }

    private static Slot slot(Chunk chunk, Class<?> type, int index, int generation) {
        Slot slot = chunk.slot(type);
        if (slot == null) {
            throw missing(index, generation, type);
        }
        return slot;
    }

    private RuntimeException stale(int index, int generation) {
        contexts.checkOpen();
        return new IllegalStateException(
                EntityTable.name(index, generation)
                        + " is not alive: it was destroyed, or is from another world");
    }

    private static RuntimeException missing(int index, int generation, Class<?> type) {
        return new NoSuchElementException(
                EntityTable.name(index, generation) + " has no " + type.getName());
    }
}
