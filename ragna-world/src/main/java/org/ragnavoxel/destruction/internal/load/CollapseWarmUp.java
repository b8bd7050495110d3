package org.ragnavoxel.destruction.internal.load;

import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.internal.fracture.Cracks;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Works out the fall of the first building that survives damage, and drops the result. The JVM has
 * then compiled that code, which would else double the time until the first real collapse.
 */
final class CollapseWarmUp {
    private static final AtomicBoolean STARTED = new AtomicBoolean();
    private static final int FEWEST_NODES = 1000;
    private static final int MOST_NODES = 6000;
    private static final int FEWEST_WORKERS = 3;

    /** The upper end of the structure falls in shards of this many elements. */
    private static final int SHARD_ELEMENTS = 4;

    private CollapseWarmUp() {}

    /** Starts it behind all other jobs. The caller must have done with its arguments. */
    static void offer(Structure standing, BlockSource world, Box voxels, JobSystem jobs) {
        int nodes = standing.graph.nodes.size();
        if (jobs.workers() >= FEWEST_WORKERS
                && nodes >= FEWEST_NODES
                && nodes <= MOST_NODES
                && !STARTED.getAndSet(true)) {
            var _ = jobs.submit(() -> run(standing, world, voxels, jobs));
        }
    }

    /** Keeps it from starting, since something is falling and needs the workers. */
    static void forgo() {
        STARTED.set(true);
    }

    private static void run(Structure structure, BlockSource world, Box voxels, JobSystem jobs) {
        int[] groups = new int[structure.count];
        Arrays.setAll(groups, i -> i < 0.9 * groups.length ? 1 : i / SHARD_ELEMENTS);
        Cracks cracks = CrackPattern.of(structure, groups, new BitSet(), jobs);
        Fracture fracture =
                Fracture.ofWorld(world, structure.graph.grid.grades.materials, voxels, jobs);
        fracture.crack(cracks);
        fracture.finish(0, _ -> {});
    }
}
