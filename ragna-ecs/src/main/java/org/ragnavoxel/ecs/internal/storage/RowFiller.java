package org.ragnavoxel.ecs.internal.storage;

/** A {@link Recipe} as straight-line code, in which every class and offset is a constant. */
abstract class RowFiller {
    /** Writes a new entity's row, or nothing if the components are not the recipe's. */
    abstract boolean fill(Object[] components, int index, ArchetypeChunk to, int toRow);
}
