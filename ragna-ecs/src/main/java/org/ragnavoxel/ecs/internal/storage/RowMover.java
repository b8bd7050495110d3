package org.ragnavoxel.ecs.internal.storage;

import org.jspecify.annotations.Nullable;

/** A {@link Transition} as straight-line code, in which every offset is a constant. */
abstract class RowMover {
    abstract void move(
            ArchetypeChunk from, int fromRow, ArchetypeChunk to, int toRow, @Nullable Object added);
}
