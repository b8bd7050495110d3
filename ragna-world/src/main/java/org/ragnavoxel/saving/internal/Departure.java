package org.ragnavoxel.saving.internal;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.voxel.chunks.RecordKey;

/**
 * A tree that has been unloaded but not yet committed. It goes either to the store or back into the
 * world, whichever thread is first.
 */
final class Departure {
    enum Fate {
        WAITING,
        STORED,
        TAKEN_BACK
    }

    final RecordKey place;
    final List<EntityState> tree;
    private final AtomicReference<Fate> fate = new AtomicReference<>(Fate.WAITING);

    Departure(List<EntityState> tree) {
        place = EntityTrees.placeOf(tree);
        this.tree = tree;
    }

    boolean isStored() {
        return fate.get() == Fate.STORED;
    }

    /** Returns false if its fate was settled before. */
    boolean settle(Fate next) {
        return fate.compareAndSet(Fate.WAITING, next);
    }
}
