package org.ragnavoxel.bench.voxel;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.ragnavoxel.scene.VoxelScene;

/** Fills scenes of 2 and of 20 chunks with the same layered hills, and returns their bytes. */
@State(Scope.Thread)
public class GrowthBenchmark {
    private final Hills hills = new Hills();

    @Benchmark
    public long small() {
        return fill(2, 1);
    }

    @Benchmark
    public long large() {
        return fill(5, 4);
    }

    private long fill(int chunksX, int chunksZ) {
        try (VoxelScene scene = hills.scene(chunksX, chunksZ)) {
            return scene.stats().memoryBytes();
        }
    }
}
