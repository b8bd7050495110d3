package org.ragnavoxel.ecs.internal.storage;

import org.jspecify.annotations.Nullable;

/** A sequence of classes that has been passed to {@code create}, and where each is stored. */
final class Recipe {
    final Archetype archetype;

    /** The slot of each argument. */
    private final Slot[] slots;

    private @Nullable RowFiller filler;
    private int uses;

    Recipe(Archetype archetype, Slot[] slots) {
        this.archetype = archetype;
        this.slots = slots;
    }

    /** Writes a new entity's row if there is code for that and the components are this recipe's. */
    boolean tryFill(Object[] components, int index, ArchetypeChunk chunk, int row) {
        return filler != null && filler.fill(components, index, chunk, row);
    }

    /** Writes a new entity's row from components that are this recipe's. */
    void fill(Object[] components, int index, ArchetypeChunk chunk, int row) {
        if (tryFill(components, index, chunk, row)) {
            return;
        }
        for (int i = 0; i < slots.length; i++) {
            slots[i].write(chunk, row, components[i]);
        }
        chunk.setEntity(row, index);
        if (++uses == RowGenerator.USES_BEFORE_GENERATING && RowGenerator.suits(archetype)) {
            filler = RowGenerator.filler(archetype, slots);
        }
    }
}
