package org.ragnavoxel.destruction.internal;

import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;

/** A blast, from the call that asks for it. */
final class BlastDamage extends Damage {
    final Explosion blast;

    /** Whether its author has undone it. */
    boolean cancelled;

    BlastDamage(Explosion blast, Author author) {
        super(author, VoxelBoxes.around(blast.centre(), blast.reach() + 1));
        this.blast = blast;
    }

    @Override
    Cause cause() {
        return DestructionCauses.BLAST;
    }

    @Override
    void applyTo(Fracture fracture, int level) {
        fracture.blast(blast.pattern(Units.cellMetres(level)));
    }

    @Override
    long bytes() {
        return 256;
    }

    @Override
    boolean needsSearch() {
        return !cancelled && super.needsSearch();
    }
}
