package org.ragnavoxel.examples.soak;

import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;

/**
 * Counts the terrain's voxels of water through every change, and holds the engine's ledger to that.
 */
final class WaterLedger implements Rewindable, ChangeListener {
    private final LiquidFlow flow;
    private final int water;
    private final Faults faults;
    private long gained;
    private boolean comparable = true;

    WaterLedger(LiquidFlow flow, int water, Faults faults) {
        this.flow = flow;
        this.water = water;
        this.faults = faults;
    }

    @Override
    public void changed(ChangeSet changes) {
        boolean undone = changes.cause().equals(Cause.UNDO) || changes.cause().equals(Cause.REDO);
        for (ChunkChange chunk : changes.chunks()) {
            for (ChunkChange.BlockChange block : chunk.blocks()) {
                int after = block.after().count(water);
                gained += after - block.before().count(water);
                comparable &= !(undone && after > 0);
            }
        }
    }

    /** Leaves the time until the next balance out, as no ledger has what an edit places. */
    void excuse() {
        comparable = false;
    }

    /** Compares, if the water is still and its sources are known, and returns whether it has. */
    boolean balance() {
        if (!flow.isStill()) {
            return false;
        }
        boolean compared = comparable;
        long expected = flow.ledger().balance();
        if (compared && gained != expected) {
            faults.add(
                    "%d voxels of water are lost: %s".formatted(expected - gained, flow.ledger()));
        }
        gained = expected;
        comparable = true;
        return compared;
    }

    @Override
    public Runnable mark() {
        long gainedThen = gained;
        boolean comparableThen = comparable;
        return () -> {
            gained = gainedThen;
            comparable &= comparableThen;
        };
    }
}
