package org.ragnavoxel.bench.models;

import java.util.Arrays;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.models.Model;

/** Stamps a rotated model into air. */
@State(Scope.Thread)
public class StampBenchmark {
    /** A point on a face belongs to the higher voxel, as in the engine. */
    private static final double TIE = 1e-6;

    @Param({"32", "256"})
    public int edge = 32;

    /** Whether it is turned about a slanting axis, or only about the upright. */
    @Param({"true", "false"})
    public boolean tilted = true;

    final VoxelScene scene = new VoxelScene(Sculpture.PALETTE, 1, 1, 1);

    /** A cube of twice the model's edge, X running fastest and Y slowest. */
    short[] world = {};

    private short[] cells = {};
    private Model model = new Sculpture(8).model();
    private final Quaterniond rotation = new Quaterniond();
    private final Matrix4x3d toWorld = new Matrix4x3d();

    @Setup
    public void setUp() {
        cells = new Sculpture(edge).dense();
        model = new Sculpture(edge).model();
        world = new short[8 * cells.length];
        rotation.rotationYXZ(0.6, tilted ? 0.3 : 0, tilted ? -0.2 : 0);
        double half = -edge / 2.0;
        toWorld.translation(edge + 0.3, edge + 0.1, edge + 0.7)
                .rotate(rotation)
                .translate(half, half, half);
    }

    /** Empties both worlds before each stamp. */
    @State(Scope.Thread)
    public static class Emptied {
        @Setup(Level.Invocation)
        public void empty(StampBenchmark sides) {
            Arrays.fill(sides.world, (short) Palette.AIR);
            sides.scene.fillBox(new Vector3i(), new Vector3i(2 * sides.edge), Palette.AIR);
        }
    }

    @Benchmark
    public @Nullable VoxelVolume ours(Emptied emptied) {
        Vector3d at = toWorld.getTranslation(new Vector3d()).div(Units.VOXELS_PER_METRE);
        scene.stamp(model.at(at.x, at.y, at.z).rotated(rotation).toPrimitives(Sculpture.PALETTE));
        return scene.chunkAt(0, 0, 0);
    }

    /** Steps through the model along each row of the box around it. */
    @Benchmark
    public short[] dense(Emptied emptied) {
        var min = new Vector3d();
        var max = new Vector3d();
        toWorld.transformAab(0, 0, 0, edge, edge, edge, min, max);
        Matrix4x3d back = toWorld.invert(new Matrix4x3d());
        var start = new Vector3d();
        for (int y = (int) min.y; y < max.y; y++) {
            for (int z = (int) min.z; z < max.z; z++) {
                back.transformPosition(start.set((int) min.x + 0.5, y + 0.5, z + 0.5));
                int row = (y * 2 * edge + z) * 2 * edge;
                stampRow(row + (int) min.x, row + (int) max.x + 1, start.add(TIE, TIE, TIE), back);
            }
        }
        return world;
    }

    private void stampRow(int from, int to, Vector3d start, Matrix4x3d back) {
        int size = edge;
        double u = start.x;
        double v = start.y;
        double w = start.z;
        for (int i = from; i < to; i++) {
            if (u >= 0 && u < size && v >= 0 && v < size && w >= 0 && w < size) {
                short id = cells[(size * (int) v + (int) w) * size + (int) u];
                if (id != Palette.AIR) {
                    world[i] = id;
                }
            }
            u += back.m00();
            v += back.m01();
            w += back.m02();
        }
    }
}
