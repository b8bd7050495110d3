package org.ragnavoxel.ecs;

import java.util.AbstractList;
import java.util.RandomAccess;
import org.ragnavoxel.ecs.internal.storage.Batch;

/** The immutable list of the entities that were created together. */
final class EntityList extends AbstractList<Entity> implements RandomAccess {
    private final Batch batch;

    EntityList(Batch batch) {
        this.batch = batch;
    }

    @Override
    public Entity get(int index) {
        return Entity.ofBits(batch.handle(index));
    }

    @Override
    public int size() {
        return batch.size;
    }
}
