package org.ragnavoxel.streaming;

import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** The least that a game's own source has, with slopes that levels disagree about. */
class Hills implements TerrainSource {
    private static final Palette PALETTE =
            Palette.of(Material.of("rock", 0x808080), Material.of("turf", 0x408020));

    private final int finestLevel;

    Hills() {
        this(0);
    }

    /** Makes hills that are quicker to stream for having no finer level. */
    Hills(int finestLevel) {
        this.finestLevel = finestLevel;
    }

    @Override
    public int finestLevel() {
        return finestLevel;
    }

    static double heightAt(double x, double z) {
        return 8 + 3 * wave(x / 23) + 2 * wave((z + x / 3) / 9);
    }

    /** A triangle wave between -1 and 1. */
    private static double wave(double turns) {
        return 4 * Math.abs(turns - Math.rint(turns)) - 1;
    }

    @Override
    public Palette palette() {
        return PALETTE;
    }

    @Override
    public void generate(VolumeBuilder out) {
        out.fillHeights(Hills::heightAt, Layers.of(1).toppedWith(2, 0.1));
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return new HeightBand(3, 13);
    }
}
