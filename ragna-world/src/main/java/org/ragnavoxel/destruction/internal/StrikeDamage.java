package org.ragnavoxel.destruction.internal;

import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.destruction.internal.fracture.CellFrame;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.destruction.internal.fracture.ShatterPattern;
import org.ragnavoxel.destruction.internal.fracture.Strike;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.world.Cause;

/** A blow, a blast or an impact, from the call that asks for it. */
final class StrikeDamage extends PendingDamage {
    /** What grows in the terrain stands upright. */
    private static final int GRAIN_AXIS = 1;

    /** It gets its cover as it goes off. */
    Strike strike;

    private final Cause cause;

    /** Takes how far from its shape it can break the terrain. */
    StrikeDamage(Strike strike, Cause cause, double marginMetres) {
        super(
                strike.damage().author(),
                VoxelBoxes.around(
                        strike.damage().shape().centre(),
                        strike.damage().shape().reachMetres() + marginMetres + 1));
        this.strike = strike;
        this.cause = cause;
    }

    @Override
    Cause cause() {
        return cause;
    }

    @Override
    double speed() {
        return strike.speed();
    }

    @Override
    boolean followsFromMotion() {
        return strike.impact() != null;
    }

    @Override
    void applyTo(Fracture fracture, PhysicsMaterials materials, int level) {
        fracture.strike(
                new ShatterPattern(strike, materials, CellFrame.ofTerrain(level), GRAIN_AXIS));
    }

    @Override
    long bytes() {
        return 512 + (strike.cover() == null ? 0 : strike.cover().bytes());
    }
}
