package org.ragnavoxel.ecs;

/** The entities of a chunk. For the thread of its chunk's callback. */
public final class EntityColumn extends Column {
    private final ChunkView view;

    EntityColumn(ChunkView view) {
        this.view = view;
    }

    /**
     * {@return the entity in a row}
     *
     * @param row from 0 to below {@link #count()}
     */
    public Entity get(int row) {
        return view.entity(check(row));
    }
}
