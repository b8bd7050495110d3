package org.ragnavoxel.net.internal.terrain;

import org.ragnavoxel.net.TerrainRange;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/** Level ground a little over 4 m, whose height depends on the seed. It is cheap to generate. */
record Plain(long seed, int finestLevel, Palette palette) implements TerrainSource {
    static final int ROCK = 1;
    static final int BRICK = 2;
    static final int GOLD = 3;
    static final Palette PALETTE =
            Palette.of(
                    Material.of("rock", 0x808080),
                    Material.of("brick", 0xA04030),
                    Material.of("gold", 0xE0C030),
                    Material.builder("water").kind(Material.Kind.LIQUID).flowing(true).build());

    /** Full detail reaches 20 m, bricks 48 m, half blocks 64 m and blocks 4 km. */
    static final TerrainRange RANGE = new TerrainRange(8, 20, 48, 64, 4000);

    Plain(long seed) {
        this(seed, 0, PALETTE);
    }

    static StreamingConfig config() {
        return StreamingConfig.builder()
                .rings(12, 16, 16, 16)
                .voxelHeightMetres(8)
                .playRadiusMetres(8)
                .build();
    }

    ChunkStreamer stream() {
        return new ChunkStreamer(this, config());
    }

    @Override
    public void generate(VolumeBuilder out) {
        out.fillBelow(height(), ROCK);
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return new HeightBand(height(), height());
    }

    @Override
    public int classify(Region region) {
        double cell = region.cellMetres();
        return region.minY() * cell > height()
                ? Palette.AIR
                : region.maxY() * cell < height() ? ROCK : VoxelVolume.MIXED;
    }

    private double height() {
        return 4 + (seed % 4) / 4.0;
    }
}
