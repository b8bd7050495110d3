package org.ragnavoxel.examples.game.tours;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.liquid.LiquidLedger;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Counts the terrain's own voxels of a liquid through every change, and holds the ledger to that.
 */
final class LiquidTally {
    private static final double VOXELS_A_CUBIC_METRE = Math.pow(Units.VOXELS_PER_METRE, 3);

    private final LiquidFlow flow;
    private final int id;
    private final LiquidLedger start;
    private final Map<Region, Long> gains = new ConcurrentHashMap<>();
    private final List<CompletableFuture<?>> counts = new ArrayList<>();

    LiquidTally(VoxelWorld terrain, LiquidFlow flow, int id) {
        this.flow = flow;
        this.id = id;
        start = flow.ledger();
        var _ =
                terrain.subscribe(
                        change -> counts.add(JobSystem.global().submit(() -> count(change))));
    }

    /** Workers count, since the tour times the main thread and must keep no old chunks. */
    private void count(ChangeSet change) {
        for (ChunkChange chunk : change.chunks()) {
            for (ChunkChange.BlockChange block : chunk.blocks()) {
                long gain = (long) block.after().count(id) - block.before().count(id);
                gains.merge(block.after().region(), gain, Long::sum);
            }
        }
    }

    void addTo(Report report) {
        counts.forEach(CompletableFuture::join);
        LiquidLedger end = flow.ledger();
        long expected = end.balance() - start.balance() - (end.unwritten() - start.unwritten());
        long gained = gains.values().stream().mapToLong(Long::longValue).sum();
        long arrived = gains.values().stream().mapToLong(gain -> Math.max(gain, 0)).sum();
        long intoSea = Math.max(end.toSea() - end.fromSea() - start.toSea() + start.fromSea(), 0);
        report.put("liquidLost", (double) Math.abs(expected - gained))
                .put("liquidMovedCubicMetres", (arrived + intoSea) / VOXELS_A_CUBIC_METRE);
    }
}
