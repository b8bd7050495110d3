package org.ragnavoxel.voxel;

import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Coarsener;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;
import org.ragnavoxel.voxel.internal.storage.GridHolder;

/**
 * The cells of a region, such as a chunk. It is sparse, so its memory follows the area of its
 * surfaces, and immutable, so any thread may keep and read it.
 */
@SuppressWarnings("exports") // The superclass has no member that a game could use.
public final class VoxelVolume extends GridHolder {
    /** Stands for a voxel id where cells differ, or may differ. */
    public static final int MIXED = Bricks.MIXED;

    private final Palette palette;
    private final Region region;

    VoxelVolume(Palette palette, int level, Grid grid) {
        super(grid);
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
        if (!region.contains(x, y, z)) {
            throw new IndexOutOfBoundsException(
                    "Cell (%d, %d, %d) is outside %s".formatted(x, y, z, region));
        }
        return Grid.of(this).block(x >> 6, y >> 6, z >> 6).get(x, y, z);
    }

    /** Returns the id of every cell, or {@link #MIXED}. */
    public int uniformId() {
        return Grid.of(this).uniformId(region.bricks());
    }

    /** Returns a part of the volume, which shares its memory. */
    public VoxelVolume slice(Region part) {
        if (part.level() != region.level() || !region.cells().contains(part.cells())) {
            throw new IllegalArgumentException(part + " is not a part of " + region);
        }
        return new VoxelVolume(palette, part.level(), Grid.of(this).slice(part.bricks()));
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
        Grid grid = Grid.of(this);
        for (int finer = region.level(); finer < level; finer++) {
            grid = Coarsener.halve(grid, palette::isOpaque);
        }
        return new VoxelVolume(palette, level, grid);
    }

    /** Starts a changed copy, which shares every block of 64³ cells that it leaves alone. */
    public VolumeBuilder toBuilder() {
        var builder = new VolumeBuilder(palette, region);
        GridBuilder.of(builder).reset(Grid.of(this));
        return builder;
    }

    /** Returns about how many bytes the volume keeps alive, shared ones included. */
    public long bytes() {
        return Grid.of(this).bytes();
    }

    @Override
    public String toString() {
        return "VoxelVolume[" + region + "]";
    }
}
