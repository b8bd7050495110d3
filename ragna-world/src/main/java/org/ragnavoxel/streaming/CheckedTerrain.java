package org.ragnavoxel.streaming;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/** Calls a game's terrain source, checks its answers, and names the place of any failure. */
final class CheckedTerrain {
    private final TerrainSource source;
    private final Palette palette;
    private final int finestLevel;

    CheckedTerrain(TerrainSource source) {
        this.source = source;
        palette = Objects.requireNonNull(source.palette(), "TerrainSource.palette() is null");
        finestLevel = source.finestLevel();
        if (finestLevel < 0 || finestLevel > Units.BLOCK_LEVEL) {
            throw new IllegalArgumentException(
                    "TerrainSource.finestLevel() must be from 0 to 6, not " + finestLevel);
        }
    }

    Palette palette() {
        return palette;
    }

    int finestLevel() {
        return finestLevel;
    }

    VoxelVolume generate(Region region) {
        return call(
                "generate",
                region,
                () -> {
                    var out = new VolumeBuilder(palette, region);
                    source.generate(out);
                    return out.build();
                });
    }

    int classify(Region region) {
        return call(
                "classify",
                region,
                () -> {
                    int id = source.classify(region);
                    if (id != VoxelVolume.MIXED && (id < 0 || id >= palette.size())) {
                        throw new IllegalArgumentException(
                                "it returned " + id + ", which is not MIXED or in the palette");
                    }
                    return id;
                });
    }

    HeightBand columnBand(Region columns) {
        return call(
                "columnBand",
                columns,
                () -> Objects.requireNonNull(source.columnBand(columns), "it returned null"));
    }

    /** Returns the lowest of the cubes with this edge that a band touches. */
    static int firstLayer(HeightBand band, double edgeMetres) {
        return (int) Math.ceil(band.minMetres() / edgeMetres) - 1;
    }

    /** Returns the highest of the cubes with this edge that a band touches. */
    static int lastLayer(HeightBand band, double edgeMetres) {
        return (int) Math.floor(band.maxMetres() / edgeMetres);
    }

    private static <T> T call(String method, Region region, Callable<T> call) {
        try {
            return call.call();
        } catch (Exception failure) {
            throw new TerrainException(method, region, failure);
        }
    }
}
