package org.ragnavoxel.voxel;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.bytes.Envelope;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.voxel.internal.storage.BlockComparer;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Coarsener;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * The cells of a region, such as a chunk. It is sparse, so its memory follows the area of its
 * surfaces, and immutable, so any thread may keep and read it.
 */
public final class VoxelVolume {
    /** Stands for a voxel id where cells differ, or may differ. */
    public static final int MIXED = Bricks.MIXED;

    private final Palette palette;
    private final Region region;
    private final Grid grid;

    /** Worked out when first asked for; 0 until then. */
    private int hash;

    VoxelVolume(Palette palette, int level, Grid grid) {
        this.grid = grid;
        this.palette = palette;
        region = Region.ofBricks(level, grid.bricks());
    }

    /** Returns the palette that the ids refer to. */
    public Palette palette() {
        return palette;
    }

    /** Returns the level and the bounds. */
    public Region region() {
        return region;
    }

    /** Returns the id of a cell, given in world cells of the volume's level. */
    public int get(int x, int y, int z) {
        region.requireCell(x, y, z);
        return grid.block(x >> 6, y >> 6, z >> 6).get(x, y, z);
    }

    /** Returns a view of the block around a cell, for reading many cells quickly. */
    public VoxelBlock blockAround(int x, int y, int z) {
        region.requireCell(x, y, z);
        return blockAt(grid.placeOf(x >> 6, y >> 6, z >> 6));
    }

    /** Returns a view of each block that the volume reaches into, X fastest and Y slowest. */
    public List<VoxelBlock> blocks() {
        return IntStream.range(0, grid.blockCount()).mapToObj(this::blockAt).toList();
    }

    private VoxelBlock blockAt(int place) {
        return new VoxelBlock(
                grid.blockAt(place), Region.ofBricks(region.level(), grid.bricksAt(place)));
    }

    /** Returns the id of every cell, or {@link #MIXED}. */
    public int uniformId() {
        return grid.uniformId(region.bricks());
    }

    /** Returns a part of the volume, which shares its memory. */
    public VoxelVolume slice(Region part) {
        if (part.level() != region.level() || !region.cells().contains(part.cells())) {
            throw new IllegalArgumentException(part + " is not a part of " + region);
        }
        return new VoxelVolume(palette, part.level(), grid.slice(part.bricks()));
    }

    /**
     * Returns the volume at a coarser level, its region rounded outwards with air.
     *
     * <p>At each level, a cell is opaque if any of the eight in it is, so walls and roofs stay
     * closed. It takes the id of the highest that is open to the top, or else of one that is
     * exposed to a side or below, so turf on the ground and paint on a wall or a ceiling stay in
     * view. With no opaque cell it takes the highest that is not air.
     *
     * <p>Each aligned block of 64³ cells coarsens alone, so a slice of whole blocks gives what the
     * whole volume does. The price is that a block's top layer counts as open to the top: a coat on
     * a ceiling just under that layer gives way to it.
     */
    public VoxelVolume coarsen(int level) {
        if (level < region.level() || level > Units.MAX_LEVEL) {
            throw new IllegalArgumentException(
                    "A volume of level %d coarsens to levels %1$d to %d, not %d"
                            .formatted(region.level(), Units.MAX_LEVEL, level));
        }
        Grid coarse = grid;
        for (int finer = region.level(); finer < level; finer++) {
            coarse = Coarsener.halve(coarse, palette::isOpaque);
        }
        return new VoxelVolume(palette, level, coarse);
    }

    /** Starts a changed copy, which shares every block of 64³ cells that it leaves alone. */
    public VolumeBuilder toBuilder() {
        var builder = new VolumeBuilder(palette, region);
        builder.grid().reset(grid);
        return builder;
    }

    /** Returns about how many bytes the volume keeps alive, shared ones included. */
    public long bytes() {
        return grid.bytes();
    }

    /**
     * Returns the storage, for the engine's own modules.
     *
     * @hidden
     */
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows the tag on a method.
    public Grid grid() {
        return grid;
    }

    /**
     * Returns a volume of the same palette and level with other storage.
     *
     * @hidden
     */
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows the tag on a method.
    public VoxelVolume with(Grid other) {
        return new VoxelVolume(palette, region.level(), other);
    }

    /** Returns the region and the cells, compressed. Every later version reads these bytes. */
    public byte[] toBytes() {
        var blocks = new PackedBlocks(palette);
        blocks.add(BlockChanges.between(new GridBuilder(grid.bricks()).build(), grid));
        var out = new ByteWriter().unsigned(region.level());
        out.signed(region.minX()).signed(region.minY()).signed(region.minZ());
        out.unsigned(region.sizeX()).unsigned(region.sizeY()).unsigned(region.sizeZ());
        blocks.write(out);
        return Envelope.VOLUME.seal(out);
    }

    /**
     * Reads a volume into a palette that has its materials' names, in any order.
     *
     * @throws IllegalArgumentException if the bytes are damaged, the palette lacks a material, or
     *     the volume would take more than a quarter of the heap
     */
    public static VoxelVolume fromBytes(byte[] bytes, Palette palette) {
        ByteReader in = Envelope.VOLUME.open(bytes);
        int level = in.upTo(Units.MAX_LEVEL);
        int x = in.signedInt();
        int y = in.signedInt();
        int z = in.signedInt();
        int most = Region.MAX_CELLS;
        var region =
                new Region(level, x, y, z, x + in.upTo(most), y + in.upTo(most), z + in.upTo(most));
        // A builder and its result have three references for each block.
        Envelope.requireRoom(3L * Long.BYTES * region.cells().touched(6).count());
        PackedBlocks blocks = PackedBlocks.read(in, palette, Integer.MAX_VALUE);
        in.requireEnd();
        var out = new VolumeBuilder(palette, region);
        blocks.paint(blocks.entries(), out.grid());
        return out.build();
    }

    /** Returns whether another volume has the same region, palette and cells. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VoxelVolume volume
                && region.equals(volume.region)
                && palette.equals(volume.palette)
                && BlockComparer.same(grid, volume.grid);
    }

    /** Returns a hash of the cells. The first call reads them all. */
    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = 31 * region.hashCode() + Long.hashCode(BlockComparer.hash(grid));
        }
        return hash;
    }

    @Override
    public String toString() {
        return "VoxelVolume[" + region + "]";
    }
}
