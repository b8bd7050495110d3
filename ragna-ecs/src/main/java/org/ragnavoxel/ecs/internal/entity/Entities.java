package org.ragnavoxel.ecs.internal.entity;

import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.Codec;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.run.Claim;
import org.ragnavoxel.ecs.internal.run.Context;
import org.ragnavoxel.ecs.internal.run.Contexts;
import org.ragnavoxel.ecs.internal.run.Visit;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
import org.ragnavoxel.ecs.internal.storage.Batch;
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
    private final Hierarchy hierarchy;
    private boolean inBatch;

    public Entities(Contexts contexts, Watchers watchers, Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
        this.contexts = contexts;
        this.watchers = watchers;
        storage = contexts.storage;
        table = storage.entities;
    }

    public long create(Object[] components) {
        Claim claim = contexts.claim();
        try {
            if (!contexts.idle()) {
                contexts.current().checkMayCreate();
                if (contexts.parallel()) {
                    synchronized (storage) {
                        return createNow(components);
                    }
                }
            }
            return createNow(components);
        } finally {
            claim.exit();
        }
    }

    /**
     * The initialiser sees each chunk's new rows while they are in the cache, before observers do.
     */
    public Batch createMany(int count, Object[] components, Consumer<Visit> initialiser) {
        Claim claim = contexts.claim();
        try {
            if (count < 0) {
                throw new IllegalArgumentException("Cannot create " + count + " entities");
            }
            Context context = contexts.current();
            context.checkMayCreate();
            if (!contexts.parallel()) {
                return createManyNow(context, count, components, initialiser);
            }
            synchronized (storage) {
                return createManyNow(context, count, components, initialiser);
            }
        } finally {
            claim.exit();
        }
    }

    public boolean alive(int index, int generation) {
        contexts.checkReader();
        return table.find(index, generation) > 0;
    }

    /** Takes out an entity and its descendants, whose handles either end or stay reserved. */
    public void destroy(int index, int generation, boolean keepHandles) {
        Claim claim = contexts.claim();
        try {
            locate(index, generation);
            contexts.checkIdle("destroy an entity", "Use commands().destroy.");
            if (hierarchy.any()) {
                destroySubtree(index, keepHandles);
            } else {
                destroyAlone(index, keepHandles);
            }
        } finally {
            claim.exit();
        }
    }

    public void add(int index, int generation, Object component) {
        Claim claim = contexts.claim();
        try {
            int location = locate(index, generation);
            Class<?> type = ComponentType.keyOf(component);
            ArchetypeChunk chunk = storage.chunk(location);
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
        } finally {
            claim.exit();
        }
    }

    public boolean remove(int index, int generation, Class<?> type) {
        Claim claim = contexts.claim();
        try {
            int location = locate(index, generation);
            contexts.checkIdle("remove a component", "Use commands().remove.");
            ArchetypeChunk chunk = storage.chunk(location);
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
        } finally {
            claim.exit();
        }
    }

    public void setParent(int index, int generation, int parent, int parentGeneration) {
        Claim claim = contexts.claim();
        try {
            locate(index, generation);
            locate(parent, parentGeneration);
            contexts.checkIdle("set a parent", "Use commands().setParent.");
            if (hierarchy.contains(index, parent)) {
                throw new IllegalArgumentException(
                        "%s cannot be the parent of %s, since that would make a cycle"
                                .formatted(
                                        EntityTable.name(parent, parentGeneration),
                                        EntityTable.name(index, generation)));
            }
            if (hierarchy.parent(index) != parent) {
                hierarchy.link(index, parent);
            }
        } finally {
            claim.exit();
        }
    }

    public boolean removeParent(int index, int generation) {
        Claim claim = contexts.claim();
        try {
            locate(index, generation);
            contexts.checkIdle("remove a parent", "Use commands().removeParent.");
            return hierarchy.unlink(index);
        } finally {
            claim.exit();
        }
    }

    /** Returns where an entity's components lie, for a thread that only reads. */
    public Slot[] slots(int index, int generation) {
        contexts.checkReader();
        return storage.chunk(locate(index, generation)).archetype.slots;
    }

    public boolean has(int index, int generation, Class<?> type) {
        contexts.checkReader();
        ArchetypeChunk chunk = storage.chunk(locate(index, generation));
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
        if (!contexts.idleForReader()) {
            contexts.reader().beforeRead(directory.type, location);
        }
        return directory.read(codec, place, location);
    }

    /** The short way to a component, if it has one. */
    public @Nullable Directory directory(Class<?> type) {
        return storage.chunks.directoryOf(ComponentType.of(type));
    }

    public void set(int index, int generation, Object component) {
        Claim claim = contexts.claim();
        try {
            int location = locate(index, generation);
            ArchetypeChunk chunk = storage.chunk(location);
            Slot slot = slot(chunk, ComponentType.keyOf(component), index, generation);
            write(chunk, slot, EntityTable.rowOf(location), component);
        } finally {
            claim.exit();
        }
    }

    public Object ref(int index, int generation, Class<?> type) {
        Claim claim = contexts.claim();
        try {
            int location = locate(index, generation);
            ArchetypeChunk chunk = storage.chunk(location);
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
        } finally {
            claim.exit();
        }
    }

    private Batch createManyNow(
            Context context, int count, Object[] components, Consumer<Visit> initialiser) {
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

    /** Takes children before their parents, with no stack. */
    private void destroySubtree(int root, boolean keepHandles) {
        for (int index = root; ; ) {
            while (hierarchy.firstChild(index) != Hierarchy.NONE) {
                index = hierarchy.firstChild(index);
            }
            int parent = hierarchy.parent(index);
            destroyAlone(index, keepHandles);
            hierarchy.unlink(index);
            if (index == root) {
                return;
            }
            index = parent;
        }
    }

    private void destroyAlone(int index, boolean keepHandle) {
        if (watchers.any()) {
            watchers.removing(index, null);
        }
        int location = table.locationOf(index);
        storage.destroy(index, storage.chunk(location), EntityTable.rowOf(location), keepHandle);
    }

    private void fill(
            Context context, Batch batch, Object[] components, Consumer<Visit> initialiser) {
        Visit visit = context.enter();
        inBatch = true;
        try {
            visit.ownTick = Visit.NO_TICK;
            while (batch.made() < batch.size) {
                int before = batch.made();
                ArchetypeChunk chunk = storage.continueBatch(batch, components);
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

    public void checkNotInBatch() {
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
        ArchetypeChunk chunk = storage.chunk(location);
        Slot slot = slot(chunk, type, index, generation);
        int row = EntityTable.rowOf(location);
        if (!contexts.idleForReader()) {
            contexts.reader().beforeRead(type, location);
        }
        return slot.read(chunk, row);
    }

    private void write(ArchetypeChunk chunk, Slot slot, int row, Object component) {
        if (contexts.idle()) {
            slot.write(chunk, row, component);
        } else {
            Context context = contexts.current();
            context.checkWrite(chunk, slot.component.type);
            slot.write(chunk, row, component);
            context.afterWrite(chunk, slot, row, component);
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

    private static Slot slot(ArchetypeChunk chunk, Class<?> type, int index, int generation) {
        Slot slot = chunk.slot(type);
        if (slot == null) {
            throw missing(index, generation, type);
        }
        return slot;
    }

    private RuntimeException stale(int index, int generation) {
        contexts.checkOpen();
        if (table.isReserved(index, generation)) {
            return new IllegalStateException(
                    EntityTable.name(index, generation) + " is not alive: it is not loaded");
        }
        return new IllegalStateException(
                EntityTable.name(index, generation)
                        + " is not alive: it was destroyed, or is from another world");
    }

    private static RuntimeException missing(int index, int generation, Class<?> type) {
        return new NoSuchElementException(
                EntityTable.name(index, generation) + " has no " + type.getName());
    }
}
