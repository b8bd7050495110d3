package org.ragnavoxel.bench.edit;

import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/** Rolling ground of three layers, which all sides start from. */
record Ground(Palette palette) implements TerrainSource {
    static final Ground INSTANCE =
            new Ground(
                    Palette.of(
                            Material.of("rock", 0x808080),
                            Material.of("soil", 0x604020),
                            Material.of("turf", 0x408020)));

    @Override
    public void generate(VolumeBuilder out) {
        out.fillHeights(
                (x, z) -> 1.2 + 0.4 * StrictMath.sin(x) * StrictMath.cos(0.7 * z),
                Layers.of(1).toppedWith(2, 0.4).toppedWith(3, 0.05));
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return new HeightBand(0.8, 1.6);
    }

    VoxelVolume firstChunk() {
        var out = new VolumeBuilder(palette, Region.ofChunk(new ChunkCoord(0, 0, 0), 0));
        generate(out);
        return out.build();
    }

    /** Returns a box from zero as a dense array, X running fastest and Y slowest. */
    static short[] dense(VoxelVolume chunk, int sizeX, int sizeY, int sizeZ) {
        short[] cells = new short[sizeX * sizeY * sizeZ];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = (short) chunk.get(i % sizeX, i / sizeX / sizeZ, i / sizeX % sizeZ);
        }
        return cells;
    }
}
