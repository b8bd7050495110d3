package org.ragnavoxel.examples.soak;

import java.util.List;
import java.util.stream.IntStream;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.liquid.LiquidLedger;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelBlock;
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
    private long gained;
    private boolean comparable = true;

    WaterLedger(LiquidFlow flow, int water) {
        this.flow = flow;
        this.water = water;
    }

    @Override
    public void changed(ChangeSet changes) {
        boolean undone = changes.cause().equals(Cause.UNDO) || changes.cause().equals(Cause.REDO);
        for (ChunkChange chunk : changes.chunks()) {
            for (ChunkChange.BlockChange block : chunk.blocks()) {
                int after = block.after().count(water);
                gained += after - block.before().count(water);
                comparable &= !(undone && after > 0 && addsWater(block));
            }
        }
    }

    /** Stops comparing until the next {@link #resume}, as no ledger has what an edit places. */
    void excuse() {
        comparable = false;
    }

    /** Compares again from here on. The liquids must have taken in every edit. */
    void resume() {
        if (!comparable) {
            gained = expected();
            comparable = true;
        }
    }

    boolean isComparable() {
        return comparable;
    }

    /** Lists the difference, if any. There is one until the liquids have taken in an edit. */
    List<String> differences() {
        long lost = comparable ? expected() - gained : 0;
        return lost == 0
                ? List.of()
                : List.of("%d voxels of water are lost: %s".formatted(lost, flow.ledger()));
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

    private boolean addsWater(ChunkChange.BlockChange block) {
        Region at = block.after().region();
        long[] before = new long[VoxelBlock.BRICK_CELLS];
        long[] after = new long[VoxelBlock.BRICK_CELLS];
        for (int y = at.minY(); y < at.maxY(); y += VoxelBlock.BRICK_CELLS) {
            for (int z = at.minZ(); z < at.maxZ(); z += VoxelBlock.BRICK_CELLS) {
                for (int x = at.minX(); x < at.maxX(); x += VoxelBlock.BRICK_CELLS) {
                    block.before().selectInBrick(x, y, z, id -> id == water, before);
                    block.after().selectInBrick(x, y, z, id -> id == water, after);
                    if (IntStream.range(0, after.length)
                            .anyMatch(i -> (after[i] & ~before[i]) != 0)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private long expected() {
        LiquidLedger ledger = flow.ledger();
        return ledger.balance() - ledger.unwritten();
    }
}
