package org.ragnavoxel.cells.internal;

import java.util.function.Supplier;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.LazyBlocks;

/** A chunk in full detail as its source makes it, whose blocks any thread generates on demand. */
public class GeneratedChunk implements LazyBlocks.Source {
    private final Cells generated;
    private final ChunkCoord coord;
    private final Supplier<VoxelVolume> coarse;

    /** Takes what gives the chunk at a coarser level, on any thread. */
    protected GeneratedChunk(Cells generated, ChunkCoord coord, Supplier<VoxelVolume> coarse) {
        this.generated = generated;
        this.coord = coord;
        this.coarse = coarse;
    }

    /** Generates nothing yet, unless the chunk is so coarse that it is quick to make whole. */
    static VoxelVolume of(Cells world, ChunkCoord coord) {
        Cells generated = world.generated();
        Region region = Region.ofChunk(coord, generated.finestLevel());
        if (region.level() >= Units.BRICK_LEVEL) {
            return generated.readOrFill(region);
        }
        Region whole = Region.ofChunk(coord, Units.BLOCK_LEVEL);
        var source = new GeneratedChunk(generated, coord, () -> generated.readOrFill(whole));
        return source.volumeOf(new LazyBlocks(bricksOf(region), source));
    }

    protected static Box bricksOf(Region region) {
        return VoxelBoxes.cellsOf(region).touched(Units.BRICK_LEVEL);
    }

    protected final VoxelVolume volumeOf(LazyBlocks blocks) {
        var brick = Region.cube(generated.finestLevel(), 0, 0, 0, Bricks.EDGE);
        return new VolumeBuilder(generated.palette(), brick).build().with(blocks.grid());
    }

    @Override
    public int classify(Box bricks) {
        return generated.classify(regionOf(bricks));
    }

    @Override
    public Grid read(Box bricks) {
        return generated.read(regionOf(bricks)).grid();
    }

    @Override
    public Grid approximate(Box bricks) {
        var out = new VolumeBuilder(generated.palette(), regionOf(bricks));
        Chunk.of(coarse.get()).copyTo(out);
        return out.build().grid();
    }

    @Override
    public void requireRoom(boolean toSave) {}

    @Override
    public void failed(RuntimeException cause) {
        System.getLogger(GeneratedChunk.class.getName())
                .log(System.Logger.Level.WARNING, "A query got coarse cells for " + coord, cause);
    }

    @Override
    public void grown(long bytes) {}

    private Region regionOf(Box bricks) {
        return VoxelBoxes.regionOfBricks(generated.finestLevel(), bricks);
    }
}
