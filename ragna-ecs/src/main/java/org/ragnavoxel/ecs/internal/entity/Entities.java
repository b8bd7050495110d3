package org.ragnavoxel.ecs.internal.entity;

import java.util.Objects;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.run.Claim;
import org.ragnavoxel.ecs.internal.run.Context;
import org.ragnavoxel.ecs.internal.run.Contexts;
import org.ragnavoxel.ecs.internal.run.Visit;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
import org.ragnavoxel.ecs.internal.storage.Batch;
import org.ragnavoxel.ecs.internal.storage.EntityTable;
import org.ragnavoxel.ecs.internal.storage.Slot;
import org.ragnavoxel.ecs.internal.storage.Storage;
import org.ragnavoxel.ecs.internal.storage.Transition;
import org.ragnavoxel.ecs.internal.watch.Watchers;

/**
 * The structural changes to single entities: checks that each is allowed, does it, and tells
 * watchers.
 */
public final class Entities {
    private final Contexts contexts;
    private final Storage storage;
    private final EntityTable table;
    private final Watchers watchers;
    private final Hierarchy hierarchy;
    private final ComponentAccess access;
    private boolean inBatch;

    public Entities(
            Contexts contexts, Watchers watchers, Hierarchy hierarchy, ComponentAccess access) {
        this.access = access;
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
            access.locate(index, generation);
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
            int location = access.locate(index, generation);
            Class<?> type = ComponentType.keyOf(component);
            ArchetypeChunk chunk = storage.chunk(location);
            Slot present = chunk.slot(type);
            if (present != null) {
                access.write(chunk, present, EntityTable.rowOf(location), component);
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
            int location = access.locate(index, generation);
            contexts.checkIdle("remove a component", "Use commands().remove.");
            ArchetypeChunk chunk = storage.chunk(location);
            Slot slot = chunk.slot(Objects.requireNonNull(type, "type"));
            if (slot == null) {
                return false;
            }
            if (watchers.any()) {
                watchers.removing(index, type);
                location = access.locate(index, generation);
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
            access.locate(index, generation);
            access.locate(parent, parentGeneration);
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
            access.locate(index, generation);
            contexts.checkIdle("remove a parent", "Use commands().removeParent.");
            return hierarchy.unlink(index);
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
}
