package org.ragnavoxel.ecs;

import org.ragnavoxel.ecs.internal.storage.EntityTable;

/**
 * A handle to an entity of one {@link World}. A destroyed entity's index is used again with a new
 * generation, so an old handle stays dead. Immutable.
 *
 * @param index its place among the world's entities, small and dense
 * @param generation how many entities had that index before
 */
public record Entity(int index, int generation) {
    /** A handle that is never alive, for a field that refers to no entity. */
    public static final Entity NONE = new Entity(-1, -1);

    /**
     * {@return the handle that was packed into a long}
     *
     * @param bits a result of {@link #bits()}
     */
    public static Entity ofBits(long bits) {
        return new Entity((int) bits, (int) (bits >>> 32));
    }

    /** {@return this handle as a long, for a field of a split component or a primitive array} */
    public long bits() {
        return EntityTable.handle(index, generation);
    }

    @Override
    public String toString() {
        return EntityTable.name(index, generation);
    }
}
