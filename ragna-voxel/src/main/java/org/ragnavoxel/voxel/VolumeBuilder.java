package org.ragnavoxel.voxel;

import java.util.List;
import org.ragnavoxel.voxel.internal.fill.BoxFill;
import org.ragnavoxel.voxel.internal.fill.Brush;
import org.ragnavoxel.voxel.internal.fill.CellFill;
import org.ragnavoxel.voxel.internal.fill.ColumnFill;
import org.ragnavoxel.voxel.internal.fill.ConvexFill;
import org.ragnavoxel.voxel.internal.fill.DensityFill;
import org.ragnavoxel.voxel.internal.fill.MapFill;
import org.ragnavoxel.voxel.internal.fill.Sampling;
import org.ragnavoxel.voxel.internal.fill.ShiftedPaste;
import org.ragnavoxel.voxel.internal.shape.Sphere;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * Paints the cells of a region, which starts as air. Each call paints over the earlier ones, air
 * carves, and whatever lies outside the region is clipped. The fills cost in proportion to the
 * surface that they make. For one thread at a time.
 */
public final class VolumeBuilder {
    private final Palette palette;
    private final Region region;
    private final GridBuilder grid;

    /** Starts a region of air. */
    public VolumeBuilder(Palette palette, Region region) {
        this.palette = palette;
        this.region = region;
        grid = new GridBuilder(region.bricks());
    }

    /** Returns the palette that the ids refer to. */
    public Palette palette() {
        return palette;
    }

    /** Returns the level and the bounds to fill. */
    public Region region() {
        return region;
    }

    /** Sets one cell, given in world cells of the region's level. */
    public VolumeBuilder set(int x, int y, int z, int id) {
        palette.requireId(id);
        if (region.contains(x, y, z)) {
            grid.setCell(x, y, z, id);
        }
        return this;
    }

    /** Fills the whole region. */
    public VolumeBuilder fill(int id) {
        grid.fillBricks(grid.bricks(), palette.requireId(id));
        return this;
    }

    /** Fills the box {@code [min, max)}, given in world cells of the region's level. */
    public VolumeBuilder fillBox(
            int minX, int minY, int minZ, int maxX, int maxY, int maxZ, int id) {
        palette.requireId(id);
        Box cells = new Box(minX, minY, minZ, maxX, maxY, maxZ).intersect(region.cells());
        if (!cells.isEmpty()) {
            BoxFill.fill(grid, cells, id);
        }
        return this;
    }

    /**
     * Fills the cells whose centres lie in a sphere, given in world cells of the region's level.
     */
    public VolumeBuilder fillSphere(double x, double y, double z, double radius, int id) {
        palette.requireId(id);
        if (!(Double.isFinite(x + y + z + radius * radius) && radius >= 0)) {
            throw new IllegalArgumentException(
                    "A sphere needs a finite centre and a finite radius of 0 or more, not"
                            + " (%s, %s, %s) and %s".formatted(x, y, z, radius));
        }
        var sphere = new Sphere(x, y, z, radius);
        Box cells = sphere.bounds().cells(0).intersect(region.cells());
        ConvexFill.fill(sphere, Sampling.CENTRES, cells, new Brush(grid, null), id);
        return this;
    }

    /** Fills the cells of the box {@code [min, max)} that pass a test, asking once for each. */
    public VolumeBuilder fillWhere(
            int minX,
            int minY,
            int minZ,
            int maxX,
            int maxY,
            int maxZ,
            int id,
            CellPredicate test) {
        palette.requireId(id);
        Box cells = new Box(minX, minY, minZ, maxX, maxY, maxZ).intersect(region.cells());
        CellFill.fillWhere(grid, cells, id, test::test);
        return this;
    }

    /**
     * Gives each cell of the box {@code [min, max)} the id that a function returns, in no set
     * order.
     */
    public VolumeBuilder map(
            int minX, int minY, int minZ, int maxX, int maxY, int maxZ, CellMapper mapper) {
        Box cells = new Box(minX, minY, minZ, maxX, maxY, maxZ).intersect(region.cells());
        MapFill.map(grid, cells, mapper::map, palette.size() - 1, palette::requireId);
        return this;
    }

    /** Fills everything below a height in metres, such as a sea before its bed is laid. */
    public VolumeBuilder fillBelow(double heightMetres, int id) {
        if (Double.isNaN(heightMetres)) {
            throw new IllegalArgumentException("The height to fill below is NaN");
        }
        int top = (int) Math.ceil(heightMetres / region.cellMetres());
        return fillBox(
                region.minX(), region.minY(), region.minZ(), region.maxX(), top, region.maxZ(), id);
    }

    /** Lays ground up to a height, which is sampled once at the centre of each column. */
    public VolumeBuilder fillHeights(HeightFunction height, Layers layers) {
        double cell = region.cellMetres();
        int[] tops = new int[region.sizeX() * region.sizeZ()];
        int column = 0;
        for (int z = region.minZ(); z < region.maxZ(); z++) {
            for (int x = region.minX(); x < region.maxX(); x++) {
                double metres = height.heightAt((x + 0.5) * cell, (z + 0.5) * cell);
                if (Double.isNaN(metres)) {
                    throw new IllegalArgumentException(
                            "The height at x = %s m, z = %s m is NaN"
                                    .formatted((x + 0.5) * cell, (z + 0.5) * cell));
                }
                tops[column++] = (int) Math.ceil(metres / cell);
            }
        }
        return fillColumns(tops, new byte[tops.length], List.of(layers));
    }

    /**
     * Lays ground from arrays, for a source that works on many columns at once or varies its
     * layers. Both arrays have an entry for each column of the region, with X running fastest.
     *
     * @param tops the Y of the first cell above the ground
     * @param choices which of {@code layers} the column is made of
     */
    public VolumeBuilder fillColumns(int[] tops, byte[] choices, List<Layers> layers) {
        int columns = region.sizeX() * region.sizeZ();
        if (tops.length != columns || choices.length != columns) {
            throw new IllegalArgumentException(
                    "The region has %d columns, but there are %d tops and %d choices"
                            .formatted(columns, tops.length, choices.length));
        }
        int count = layers.size();
        for (byte choice : choices) {
            if (choice < 0 || choice >= count) {
                throw new IllegalArgumentException(
                        "Choice " + choice + " is not an index into " + count + " layers");
            }
        }
        var strata = new ColumnFill.Strata[count];
        for (int i = 0; i < count; i++) {
            strata[i] = layers.get(i).inCells(palette, region.cellMetres());
        }
        ColumnFill.fill(grid, tops, choices, strata);
        return this;
    }

    /**
     * Fills where a density is positive. As in coarsening, solid wins a cell that the surface cuts:
     * an opaque id takes it, and air or a translucent id leaves it. The density is sampled only
     * near where it crosses zero, and interpolated between samples.
     *
     * @param maxSlope the most that the density changes over a metre; 1 for a signed distance. Too
     *     low a value loses parts of the shape, and too high a one costs time.
     * @param sampleMetres how far apart samples may be. It is rounded down to a power of two, and
     *     kept between 1 and 64 cells.
     */
    public VolumeBuilder fillDensity(
            DensityFunction density, double maxSlope, double sampleMetres, int id) {
        palette.requireId(id);
        if (!(maxSlope > 0 && sampleMetres > 0)) {
            throw new IllegalArgumentException(
                    "maxSlope and sampleMetres must be above 0, not %s and %s"
                            .formatted(maxSlope, sampleMetres));
        }
        double cell = region.cellMetres();
        int spacing = Integer.highestOneBit((int) Math.clamp(sampleMetres / cell, 1, Block.CELLS));
        boolean carving = !palette.isOpaque(id);
        DensityFill.Field field =
                (x, y, z) -> {
                    float value = (float) density.densityAt(x * cell, y * cell, z * cell);
                    if (!Float.isFinite(value)) {
                        throw new IllegalArgumentException(
                                "The density at (%s, %s, %s) m is %s"
                                        .formatted(x * cell, y * cell, z * cell, value));
                    }
                    return carving ? -value : value;
                };
        DensityFill.fill(grid, field, (float) (maxSlope * cell), spacing, id, carving);
        return this;
    }

    /** Copies a volume of the same level and palette into its place, air included. */
    public VolumeBuilder paste(VoxelVolume volume) {
        requireAlike(volume.palette(), volume.region().level());
        grid.paste(volume.grid());
        return this;
    }

    /** Copies a volume of the same level and palette, air included, moved by some cells. */
    public VolumeBuilder pasteAt(VoxelVolume volume, int dx, int dy, int dz) {
        Region all = volume.region();
        return pasteAt(
                volume,
                all.minX(),
                all.minY(),
                all.minZ(),
                all.maxX(),
                all.maxY(),
                all.maxZ(),
                dx,
                dy,
                dz);
    }

    /**
     * Copies the cells that a volume has in the box {@code [min, max)}, air included, moved by some
     * cells. The box is given in the volume's own coordinates.
     */
    public VolumeBuilder pasteAt(
            VoxelVolume volume,
            int minX,
            int minY,
            int minZ,
            int maxX,
            int maxY,
            int maxZ,
            int dx,
            int dy,
            int dz) {
        requireAlike(volume.palette(), volume.region().level());
        Box cells = new Box(minX, minY, minZ, maxX, maxY, maxZ).intersect(volume.region().cells());
        ShiftedPaste.paste(grid, volume.grid(), cells, dx, dy, dz);
        return this;
    }

    /** Returns the cells as they are now. The builder stays usable and never changes the result. */
    public VoxelVolume build() {
        return new VoxelVolume(palette, region.level(), grid.build());
    }

    /**
     * Returns the storage, for the engine's own modules.
     *
     * @hidden
     */
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows the tag on a method.
    public GridBuilder grid() {
        return grid;
    }

    void requireAlike(Palette other, int level) {
        if (level != region.level()) {
            throw new IllegalArgumentException(
                    "Cannot paste a volume of level %d into a region of level %d"
                            .formatted(level, region.level()));
        }
        if (!other.equals(palette)) {
            throw new IllegalArgumentException("Cannot paste a volume that has another palette");
        }
    }
}
