package org.ragnavoxel.bench.voxel;

import java.util.Arrays;
import org.joml.Vector3i;
import org.ragnavoxel.core.noise.Simplex;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/** 16 m square of hills with the reference world's octaves, lying 1.25 m above a scene's floor. */
final class Hills {
    static final int EDGE = 1024;

    private static final Palette PALETTE =
            Palette.of(
                    Material.of("rock", 0x808080),
                    Material.of("soil", 0x6B4F2F),
                    Material.of("turf", 0x4F8F3A));
    private static final int ROCK = PALETTE.idOf("rock");
    private static final int SOIL = PALETTE.idOf("soil");
    private static final int TURF = PALETTE.idOf("turf");
    private static final int OCTAVES = 10;

    /** Keeps the square off the origin, where every octave is zero. */
    private static final int OFFSET = 20_000;

    private static final int TURF_VOXELS = 3;
    private static final int SOIL_VOXELS = 58;
    private static final int LOWEST = 80;

    private static final Layers LAYERS =
            Layers.of(ROCK)
                    .toppedWith(SOIL, SOIL_VOXELS / 64.0)
                    .toppedWith(TURF, TURF_VOXELS / 64.0);

    private final int[] tops = new int[EDGE * EDGE];

    Hills() {
        double[] metres = new double[tops.length];
        double[] x = new double[EDGE];
        double[] z = new double[EDGE];
        float[] row = new float[EDGE];
        for (int octave = 0; octave < OCTAVES; octave++) {
            var noise = new Simplex(1 + octave);
            double wavelength = 256.0 * 64 / (1 << octave);
            Arrays.setAll(x, i -> (OFFSET + i) / wavelength);
            for (int j = 0; j < EDGE; j++) {
                Arrays.fill(z, (OFFSET + j) / wavelength);
                noise.fill(x, z, row, EDGE);
                for (int i = 0; i < EDGE; i++) {
                    metres[j * EDGE + i] += 12.0 * row[i] / (1 << octave);
                }
            }
        }
        Arrays.setAll(tops, i -> (int) Math.ceil(64 * metres[i]));
        int drop = Arrays.stream(tops).min().orElseThrow() - LOWEST;
        Arrays.setAll(tops, i -> tops[i] - drop);
    }

    /** Returns the Y of the first voxel above the ground. The square repeats, mirrored. */
    int top(int x, int z) {
        return tops[mirrored(z) * EDGE + mirrored(x)];
    }

    int highest() {
        return Arrays.stream(tops).max().orElseThrow();
    }

    int idAt(int x, int y, int z) {
        int depth = top(x, z) - y;
        return depth <= 0
                ? 0
                : depth <= TURF_VOXELS ? TURF : depth <= TURF_VOXELS + SOIL_VOXELS ? SOIL : ROCK;
    }

    VoxelScene scene(int chunksX, int chunksZ) {
        var scene = new VoxelScene(PALETTE, chunksX, 1, chunksZ);
        scene.fillColumns(new Vector3i(), scene.sizeVoxels(), LAYERS, this::top);
        return scene;
    }

    private static int mirrored(int coordinate) {
        return ((coordinate & EDGE) == 0 ? coordinate : ~coordinate) & (EDGE - 1);
    }
}
