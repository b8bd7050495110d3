package org.ragnavoxel.liquid.internal;

import java.util.List;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.WorldSnapshot;

/**
 * Reads the terrain as it was before some changes, in voxels whatever its finest level is.
 *
 * @param later the last changes that the snapshot has, the oldest first
 */
record TerrainReader(WorldSnapshot snapshot, List<ChangeSet> later) {
    static final int NO_SEA = Integer.MIN_VALUE;

    VoxelVolume read(Region region) {
        Region cells = cellsAround(region);
        int id = snapshot.classify(cells);
        VolumeBuilder out =
                id == VoxelVolume.MIXED
                        ? voxelsOf(snapshot.read(cells), region).toBuilder()
                        : new VolumeBuilder(snapshot.palette(), region).fill(id);
        for (ChangeSet changes : later.reversed()) {
            for (ChunkChange chunk : changes.chunks()) {
                if (VoxelBoxes.voxelsOf(chunk.coord()).overlaps(VoxelBoxes.cellsOf(region))) {
                    chunk.before().copyTo(out);
                }
            }
        }
        return out.build();
    }

    /** Returns a reader of the terrain with all its changes. */
    TerrainReader newest() {
        return new TerrainReader(snapshot, List.of());
    }

    VoxelVolume generated(Region region) {
        return voxelsOf(snapshot.readGenerated(cellsAround(region)), region);
    }

    /** Returns what some brushes make of a region that is full of one id. */
    VoxelVolume painted(Region region, int id, List<Brush> brushes) {
        var out = new VolumeBuilder(snapshot.palette(), cellsAround(region)).fill(id);
        brushes.forEach(brush -> brush.paint().accept(out));
        return voxelsOf(out.build(), region);
    }

    /** Returns the first layer of voxels above the sea, or {@link #NO_SEA}. */
    int seaLevel() {
        var metres = snapshot.seaLevelMetres();
        if (metres.isEmpty()) {
            return NO_SEA;
        }
        int edge = 1 << level();
        return ((int) Math.round(metres.getAsDouble() * Units.VOXELS_PER_METRE) + edge - 1) & -edge;
    }

    /** Returns the level of the cubes that the terrain is made of. */
    int level() {
        return snapshot.finestLevel();
    }

    private Region cellsAround(Region voxels) {
        return VoxelBoxes.regionOfBricks(
                level(), VoxelBoxes.cellsOf(voxels).touched(level() + Units.BRICK_LEVEL));
    }

    private VoxelVolume voxelsOf(VoxelVolume cells, Region voxels) {
        if (level() == 0) {
            return cells;
        }
        var out = new VolumeBuilder(cells.palette(), voxels);
        VoxelBoxes.cellsOf(voxels)
                .touched(Units.CHUNK_LEVEL)
                .forEach(
                        (x, y, z) -> {
                            Region chunk = Region.ofChunk(new ChunkCoord(x, y, z), level());
                            Chunk.of(new VolumeBuilder(cells.palette(), chunk).paste(cells).build())
                                    .copyTo(out);
                        });
        return out.build();
    }
}
