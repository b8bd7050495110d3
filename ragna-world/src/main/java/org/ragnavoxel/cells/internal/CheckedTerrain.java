package org.ragnavoxel.cells.internal;

import java.util.Objects;
import java.util.OptionalDouble;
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
public final class CheckedTerrain {
    private final TerrainSource source;
    private final Palette palette;
    private final int finestLevel;
    private final UneditedColumns unedited = new UneditedColumns();

    public CheckedTerrain(TerrainSource source) {
        this.source = source;
        palette = Objects.requireNonNull(source.palette(), "TerrainSource.palette() is null");
        finestLevel = source.finestLevel();
        if (finestLevel < 0 || finestLevel > Units.BLOCK_LEVEL) {
            throw new IllegalArgumentException(
                    "TerrainSource.finestLevel() must be from 0 to 6, not " + finestLevel);
        }
    }

    public Palette palette() {
        return palette;
    }

    public int finestLevel() {
        return finestLevel;
    }

    OptionalDouble seaLevelMetres() {
        return source.seaLevelMetres();
    }

    /** Returns a generated column of a chunk, coarsened from its finest cells. */
    VoxelVolume unedited(Region column) {
        return unedited.get(this, column);
    }

    void generate(VolumeBuilder out) {
        call(
                "generate",
                out.region(),
                () -> {
                    source.generate(out);
                    return out;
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

    private static <T> T call(String method, Region region, Callable<T> call) {
        try {
            return call.call();
        } catch (Exception failure) {
            throw new TerrainException(method, region, failure);
        }
    }
}
