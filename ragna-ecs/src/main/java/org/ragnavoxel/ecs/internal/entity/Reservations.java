package org.ragnavoxel.ecs.internal.entity;

import java.util.HashSet;
import java.util.Set;
import org.ragnavoxel.ecs.internal.run.Claim;
import org.ragnavoxel.ecs.internal.run.Contexts;
import org.ragnavoxel.ecs.internal.storage.EntityTable;
import org.ragnavoxel.ecs.internal.watch.Watchers;

/** Handles that are given out before their entities exist, and the creation of those entities. */
public final class Reservations {
    private static final long NO_PARENT = -1;

    private final Contexts contexts;
    private final Watchers watchers;
    private final Entities entities;
    private final Hierarchy hierarchy;
    private final EntityTable table;

    public Reservations(
            Contexts contexts, Watchers watchers, Entities entities, Hierarchy hierarchy) {
        this.contexts = contexts;
        this.watchers = watchers;
        this.entities = entities;
        this.hierarchy = hierarchy;
        table = contexts.storage.entities;
    }

    public long reserve() {
        Claim claim = contexts.claim();
        try {
            checkAllowed("reserve a handle");
            return table.reserve();
        } finally {
            claim.exit();
        }
    }

    public boolean isReserved(long handle) {
        contexts.checkReader();
        return table.isReserved((int) handle, generation(handle));
    }

    public boolean release(long handle) {
        Claim claim = contexts.claim();
        try {
            checkAllowed("release a handle");
            boolean reserved = isReserved(handle);
            if (reserved) {
                table.release((int) handle);
            }
            return reserved;
        } finally {
            claim.exit();
        }
    }

    public void restore(long[] handles, long[] parents, Object[][] components) {
        Claim claim = contexts.claim();
        try {
            checkAllowed("restore entities");
            check(handles, parents, components);
            for (int i = 0; i < handles.length; i++) {
                contexts.storage.occupy((int) handles[i], components[i]);
                if (parents[i] != NO_PARENT) {
                    hierarchy.link((int) handles[i], (int) parents[i]);
                }
            }
            for (int i = 0; watchers.any() && i < handles.length; i++) {
                watchers.added((int) handles[i], null);
            }
        } finally {
            claim.exit();
        }
    }

    private void check(long[] handles, long[] parents, Object[][] components) {
        Set<Long> earlier = new HashSet<>();
        for (int i = 0; i < handles.length; i++) {
            long parent = parents[i];
            if (parent != NO_PARENT
                    && !earlier.contains(parent)
                    && !entities.alive((int) parent, generation(parent))) {
                throw new IllegalArgumentException(
                        "The parent of %s is neither alive nor earlier in the list"
                                .formatted(name(handles[i])));
            }
            if (!isReserved(handles[i]) || !earlier.add(handles[i])) {
                throw new IllegalArgumentException(
                        name(handles[i]) + " is not reserved, or is in the list twice");
            }
            contexts.storage.checkComponents(components[i]);
        }
    }

    private void checkAllowed(String action) {
        contexts.checkNotParallel(action);
        entities.checkNotInBatch();
    }

    private static int generation(long handle) {
        return (int) (handle >>> 32);
    }

    private static String name(long handle) {
        return EntityTable.name((int) handle, generation(handle));
    }
}
