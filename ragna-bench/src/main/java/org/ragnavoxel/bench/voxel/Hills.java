package org.ragnavoxel.bench.voxel;

import java.util.Arrays;
import org.joml.Vector3i;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Layers;

/** 16 m square of the reference world's meadows, lowered to lie 1.25 m above a scene's floor. */
final class Hills {
    static final ReferenceWorld WORLD = new ReferenceWorld(1);
    static final int EDGE = 1024;

    // Where the square lies in the world, in metres.
    static final int WORLD_X = -128;
    static final int WORLD_Z = 256;

    static final int ROCK = WORLD.palette().idOf("rock");

    private static final int SOIL = WORLD.palette().idOf("soil");
    private static final int TURF = WORLD.palette().idOf("turf");
    private static final int TURF_VOXELS = 3;
    private static final int SOIL_VOXELS = 58;
    private static final int LOWEST = 80;

    static final Layers LAYERS =
            Layers.of(ROCK).under(SOIL, SOIL_VOXELS / 64.0).under(TURF, TURF_VOXELS / 64.0);

    private final int[] tops = new int[EDGE * EDGE];

    Hills() {
        Arrays.parallelSetAll(
                tops,
                i -> {
                    double x = WORLD_X + ((i & (EDGE - 1)) + 0.5) / 64;
                    double z = WORLD_Z + ((i >> 10) + 0.5) / 64;
                    return (int) Math.ceil(64 * WORLD.heightAt(x, z));
                });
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
        return depth <= 0 ? 0 : depth <= TURF_VOXELS ? TURF : depth <= TURF_VOXELS + SOIL_VOXELS ? SOIL : ROCK;
    }

    VoxelScene scene(int chunksX, int chunksZ, Layers layers) {
        var scene = new VoxelScene(WORLD.palette(), chunksX, 1, chunksZ);
        scene.fillColumns(new Vector3i(), scene.sizeVoxels(), layers, this::top);
        return scene;
    }

    private static int mirrored(int coordinate) {
        return ((coordinate & EDGE) == 0 ? coordinate : ~coordinate) & (EDGE - 1);
    }
}
