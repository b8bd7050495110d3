package org.ragnavoxel.examples.bots;

import java.util.LinkedHashMap;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * Remembers what a source has lately generated. Real players each have a machine to generate on,
 * and the bots of a group share one.
 */
final class SharedTerrain implements TerrainSource {
    private static final long KEPT_BYTES = 64 << 20;

    private record Kept(VoxelVolume cells, long bytes) {}

    private final TerrainSource source;
    private final LinkedHashMap<Region, Kept> recent = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;
    private long mostBytes = KEPT_BYTES;

    SharedTerrain(TerrainSource source) {
        this.source = source;
    }

    @Override
    public void generate(VolumeBuilder out) {
        Kept known = find(out.region());
        if (known != null) {
            out.paste(known.cells);
        } else {
            source.generate(out);
            VoxelVolume cells = out.build();
            keep(new Kept(cells, cells.bytes()));
        }
    }

    /** Remembers all that some work generates, and forgets everything afterwards. */
    <T> T rememberingAll(Supplier<T> work) {
        setLimit(Long.MAX_VALUE);
        try {
            return work.get();
        } finally {
            setLimit(0);
        }
    }

    private synchronized void setLimit(long most) {
        mostBytes = most;
        trim();
    }

    private synchronized @Nullable Kept find(Region region) {
        return recent.get(region);
    }

    private synchronized void keep(Kept kept) {
        bytes += recent.putIfAbsent(kept.cells.region(), kept) == null ? kept.bytes : 0;
        trim();
    }

    private void trim() {
        while (bytes > mostBytes) {
            bytes -= recent.pollFirstEntry().getValue().bytes;
        }
    }

    @Override
    public Palette palette() {
        return source.palette();
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return source.columnBand(columns);
    }

    @Override
    public int classify(Region region) {
        return source.classify(region);
    }

    @Override
    public int finestLevel() {
        return source.finestLevel();
    }

    @Override
    public OptionalDouble seaLevelMetres() {
        return source.seaLevelMetres();
    }

    @Override
    public String generatorId() {
        return source.generatorId();
    }

    @Override
    public int generatorVersion() {
        return source.generatorVersion();
    }

    @Override
    public int descriptionHash() {
        return source.descriptionHash();
    }

    @Override
    public long seed() {
        return source.seed();
    }
}
