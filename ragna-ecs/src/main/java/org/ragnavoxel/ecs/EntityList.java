package org.ragnavoxel.ecs;

import java.util.AbstractList;
import java.util.RandomAccess;

/** An immutable list of entities at eight bytes each. */
final class EntityList extends AbstractList<Entity> implements RandomAccess {
    private final long[] handles;

    EntityList(long[] handles) {
        this.handles = handles;
    }

    @Override
    public Entity get(int index) {
        return Entity.of(handles[index]);
    }

    @Override
    public int size() {
        return handles.length;
    }
}
