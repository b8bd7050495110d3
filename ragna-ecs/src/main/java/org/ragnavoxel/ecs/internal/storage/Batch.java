package org.ragnavoxel.ecs.internal.storage;

import java.util.Objects;

/** The handles of entities made together: those with recycled indices, and then a fresh range. */
public final class Batch {
    public final int size;
    final long[] recycled;
    final Recipe recipe;
    int made;
    private final int firstFresh;

    Batch(Recipe recipe, int size, int recycledCount, int firstFresh) {
        this.recipe = recipe;
        this.size = size;
        this.firstFresh = firstFresh;
        recycled = new long[recycledCount];
    }

    public int made() {
        return made;
    }

    public long handle(int number) {
        Objects.checkIndex(number, size);
        return number < recycled.length
                ? recycled[number]
                : EntityTable.handle(firstFresh + number - recycled.length, 0);
    }
}
