package org.ragnavoxel.bench.voxel;

import java.util.Arrays;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;

/** Carves a sphere of radius 128 from solid rock, off the grid of bricks. */
public class SphereBenchmark {
    static final int EDGE = 288;
    static final int X = 141;
    static final int Y = 150;
    static final int Z = 139;

    private static final int RADIUS = 128;
    private static final int ROCK = 1;

    /** A chunk of rock. */
    @State(Scope.Thread)
    public static class Scene {
        final VoxelScene scene = new VoxelScene(Palette.of(Material.of("rock", 0x808080)), 1, 1, 1);

        @Setup(Level.Invocation)
        public void refill() {
            scene.fillBox(new Vector3i(), scene.sizeVoxels(), ROCK);
            scene.chunkAt(0, 0, 0);
        }
    }

    /** Just enough rock to hold the sphere, X running fastest and Y slowest. */
    @State(Scope.Thread)
    public static class Dense {
        final short[] cells = new short[EDGE * EDGE * EDGE];

        @Setup(Level.Invocation)
        public void refill() {
            Arrays.fill(cells, (short) ROCK);
        }
    }

    /** The read at the end makes the scene finish its snapshot. */
    @Benchmark
    public @Nullable VoxelVolume ours(Scene rock) {
        rock.scene.fillSphere(new Vector3i(X, Y, Z), RADIUS, Palette.AIR);
        return rock.scene.chunkAt(0, 0, 0);
    }

    @Benchmark
    public short[] dense(Dense rock) {
        short[] cells = rock.cells;
        for (int y = -RADIUS; y <= RADIUS; y++) {
            for (int z = -RADIUS; z <= RADIUS; z++) {
                int row = ((Y + y) * EDGE + Z + z) * EDGE + X;
                int left = RADIUS * RADIUS - y * y - z * z;
                for (int x = -RADIUS; x <= RADIUS; x++) {
                    if (x * x <= left) {
                        cells[row + x] = 0;
                    }
                }
            }
        }
        return cells;
    }
}
