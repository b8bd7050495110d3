package org.ragnavoxel.vulkan.internal;

import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Slopes that levels disagree about, and that repeat exactly every 64 m. */
record Ridges(int finestLevel) implements TerrainSource {
    static double heightAt(double x, double z) {
        return 8 + 3 * wave(x / 32 + 0.125) + 2 * wave(z / 16 + x / 64);
    }

    /** A triangle wave between -1 and 1. */
    private static double wave(double turns) {
        return 4 * Math.abs(turns - Math.rint(turns)) - 1;
    }

    @Override
    public Palette palette() {
        return Meshes.PALETTE;
    }

    @Override
    public void generate(VolumeBuilder out) {
        out.fillHeights(Ridges::heightAt, Layers.of(Meshes.RED).toppedWith(Meshes.SPECKLED, 0.25));
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return new HeightBand(3, 13);
    }
}
