package org.ragnavoxel.liquid.internal;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.WorldSnapshot;

/** A terrain's snapshot with moving liquid where it is, and not where it is stored. */
record FlowSnapshot(WorldSnapshot stored, FrameVoxels liquid) implements WorldSnapshot {
    @Override
    public long version() {
        return stored.version();
    }

    @Override
    public Palette palette() {
        return stored.palette();
    }

    @Override
    public int finestLevel() {
        return stored.finestLevel();
    }

    @Override
    public int classify(Region region) {
        return hasTiles(region) ? VoxelVolume.MIXED : stored.classify(region);
    }

    @Override
    public int[] surfaceLayers(Region region) {
        Box voxels = VoxelBoxes.voxelsOf(region);
        var upright =
                new Box(
                        voxels.minX(),
                        Integer.MIN_VALUE,
                        voxels.minZ(),
                        voxels.maxX(),
                        Integer.MAX_VALUE - (1 << TileKey.LEVEL),
                        voxels.maxZ());
        int height = region.sizeY() << region.level();
        IntStream wet =
                liquid.tilesIn(upright).stream()
                        .flatMapToInt(
                                tile ->
                                        IntStream.rangeClosed(
                                                Math.floorDiv(tile.minY, height),
                                                Math.floorDiv(tile.maxY - 1, height)));
        return IntStream.concat(Arrays.stream(stored.surfaceLayers(region)), wet)
                .distinct()
                .sorted()
                .toArray();
    }

    @Override
    public VoxelVolume read(Region region) {
        VoxelVolume cells = stored.read(region);
        return hasTiles(region)
                ? cells.with(liquid.paint(cells.grid(), cells.grid().bricks(), region.level()))
                : cells;
    }

    @Override
    public VoxelVolume readGenerated(Region region) {
        return stored.readGenerated(region);
    }

    @Override
    public VoxelVolume generatedChunk(ChunkCoord chunk) {
        return stored.generatedChunk(chunk);
    }

    @Override
    public OptionalDouble seaLevelMetres() {
        return stored.seaLevelMetres();
    }

    @Override
    public List<ChunkCoord> changedChunks() {
        return stored.changedChunks();
    }

    private boolean hasTiles(Region region) {
        return !liquid.tilesIn(VoxelBoxes.voxelsOf(region)).isEmpty();
    }
}
