package org.ragnavoxel.ecs;

import org.ragnavoxel.ecs.internal.storage.EntityTable;

/**
 * A handle to an entity of one {@link World}. A destroyed entity's index is used again with a new
 * generation, so an old handle stays dead.
 *
 * @param index its place among the world's entities, small and dense
 * @param generation how many entities had that index before
 */
public record Entity(int index, int generation) {
    static Entity of(long handle) {
        return new Entity((int) handle, (int) (handle >>> 32));
    }

    long handle() {
        return EntityTable.handle(index, generation);
    }

    @Override
    public String toString() {
        return EntityTable.name(index, generation);
    }
}
