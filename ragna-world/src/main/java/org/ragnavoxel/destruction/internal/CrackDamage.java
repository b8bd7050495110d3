package org.ragnavoxel.destruction.internal;

import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.destruction.internal.fracture.Cracks;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.destruction.internal.load.DamageLog;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Cause;

/** Cracks that a load has opened in the terrain. */
final class CrackDamage extends PendingDamage {
    /** The damage that they follow from. */
    final DamageLog.Site site;

    private final Cracks cracks;
    private final Runnable onWithdrawn;

    CrackDamage(Cracks cracks, Box voxels, DamageLog.Site site, Runnable onWithdrawn) {
        super(site.author, voxels);
        this.site = site;
        this.cracks = cracks;
        this.onWithdrawn = onWithdrawn;
    }

    @Override
    Cause cause() {
        return DestructionCauses.COLLAPSE;
    }

    @Override
    boolean followsFromMotion() {
        return true;
    }

    @Override
    void withdraw() {
        super.withdraw();
        onWithdrawn.run();
    }

    @Override
    void applyTo(Fracture fracture, PhysicsMaterials materials, int level) {
        fracture.crack(cracks);
    }

    @Override
    long bytes() {
        return 16_384L * cracks.blocks().size();
    }
}
