package org.ragnavoxel.streaming;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.streaming.VoxelSample.Accuracy;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;

/** Finds the best that is known of a chunk: its edit, its ring's cells, or its classification. */
final class Lookup {
    private final ChangedChunks changed;
    private final ChunkRings rings;
    private final ChunkEntities entities;

    Lookup(ChangedChunks changed, ChunkRings rings, ChunkEntities entities) {
        this.changed = changed;
        this.rings = rings;
        this.entities = entities;
    }

    /** Returns the cells at any level, or null for air and for what is unknown. */
    @Nullable VoxelVolume anyDetail(ChunkCoord coord) {
        VoxelVolume cells = entities.cells(coord);
        if (cells != null) {
            return cells;
        }
        int id = uniformId(coord);
        return id == VoxelVolume.MIXED || id == Palette.AIR
                ? null
                : filled(coord, Units.BLOCK_LEVEL, id);
    }

    VoxelSample sample(int x, int y, int z) {
        ChunkCoord coord = ChunkCoord.ofVoxel(x, y, z);
        VoxelVolume cells = entities.cells(coord);
        if (cells != null) {
            int level = cells.region().level();
            return new VoxelSample(
                    cells.get(x >> level, y >> level, z >> level),
                    level == changed.cells().finestLevel() ? Accuracy.EXACT : Accuracy.COARSE);
        }
        int id = uniformId(coord);
        return id == VoxelVolume.MIXED
                ? new VoxelSample(Palette.AIR, Accuracy.UNKNOWN)
                : new VoxelSample(id, Accuracy.EXACT);
    }

    boolean hasFullDetail(ChunkCoord coord) {
        return changed.held(coord) != null
                || rings.fullDetail(coord) != null
                || uniformId(coord) != VoxelVolume.MIXED;
    }

    @Nullable Chunk fullDetail(ChunkCoord coord) {
        Chunk held = changed.held(coord);
        if (held != null) {
            return held;
        }
        VoxelVolume cells = rings.fullDetail(coord);
        if (cells != null) {
            return Chunk.of(cells);
        }
        int id = uniformId(coord);
        return id == VoxelVolume.MIXED
                ? null
                : Chunk.of(filled(coord, changed.cells().finestLevel(), id));
    }

    private int uniformId(ChunkCoord coord) {
        int id = rings.uniformId(coord);
        return id != VoxelVolume.MIXED
                ? id
                : changed.cells().classify(Region.ofChunk(coord, Units.BLOCK_LEVEL));
    }

    private VoxelVolume filled(ChunkCoord coord, int level, int id) {
        return new VolumeBuilder(changed.cells().palette(), Region.ofChunk(coord, level))
                .fill(id)
                .build();
    }
}
