package org.ragnavoxel.worldgen;

import static org.ragnavoxel.voxel.internal.checks.Checks.within;

import java.util.Arrays;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.image.Image;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * Draws any terrain source from above, with hills shaded and water darker where it is deep. X runs
 * to the right and Z downwards. It needs no GPU, and shows what the source generates at the level
 * whose cells are about a pixel wide. Immutable, and any thread may call it.
 */
public final class TerrainMap {
    private static final int MIN_PIXELS = 8;
    private static final int MAX_PIXELS = 4096;

    /** The cells are generated in boxes of this edge. */
    private static final int TILE = 128;

    private static final int NO_TOP = Integer.MIN_VALUE;

    private final TerrainSource source;
    private final double centreX;
    private final double centreZ;
    private final double metres;
    private final int pixels;
    private final double ceiling;

    private TerrainMap(
            TerrainSource source,
            double centreX,
            double centreZ,
            double metres,
            int pixels,
            double ceiling) {
        this.pixels = pixels;
        this.source = source;
        this.centreX = centreX;
        this.centreZ = centreZ;
        this.metres = metres;
        this.ceiling = ceiling;
    }

    /**
     * Returns the map of a square around a place, with an edge of 1 m to 1,000 km and 8 to 4,096
     * pixels.
     */
    public static TerrainMap of(
            TerrainSource source, double centreX, double centreZ, double edgeMetres, int pixels) {
        if (pixels < MIN_PIXELS || pixels > MAX_PIXELS) {
            throw new IllegalArgumentException("A map is 8 to 4,096 pixels wide, not " + pixels);
        }
        within("The edge of a map in metres", edgeMetres, 1, 1e6);
        double far = Units.WORLD_LIMIT_METRES - edgeMetres / 2;
        return new TerrainMap(
                source,
                within("The X of a map's centre", centreX, -far, far),
                within("The Z of a map's centre", centreZ, -far, far),
                edgeMetres,
                pixels,
                Double.POSITIVE_INFINITY);
    }

    /** Returns a copy that cuts away all above a height, which shows caves. */
    public TerrainMap below(double heightMetres) {
        double limit = HeightBand.LIMIT_METRES;
        return new TerrainMap(
                source,
                centreX,
                centreZ,
                metres,
                pixels,
                within("The height of a map's cut", heightMetres, -limit, limit));
    }

    /** Draws it on the shared workers. Where there is no ground or water, it is transparent. */
    public Image draw() {
        var drawing = new Drawing();
        int tiles = Math.ceilDiv(pixels, drawing.tilePixels);
        JobSystem.global()
                .parallelFor(tiles * tiles, 1, tile -> drawing.survey(tile % tiles, tile / tiles));
        int[] argb = new int[pixels * pixels];
        Arrays.setAll(argb, at -> drawing.colourAt(at % pixels, at / pixels));
        return Image.of(pixels, pixels, argb);
    }

    /** What lies under each pixel. Heights are in cells. */
    private final class Drawing {
        final int tilePixels;
        private final Palette palette = source.palette();
        private final int level;
        private final double cell;
        private final int[] tops;
        private final int[] ids;

        /** The highest cell that is not opaque or air, and its id. */
        private final int[] waterTops;

        private final int[] waterIds;

        Drawing() {
            double pixel = metres / pixels;
            level =
                    Math.clamp(
                            Math.getExponent(1.42 * pixel * Units.VOXELS_PER_METRE),
                            source.finestLevel(),
                            Units.MAX_LEVEL);
            cell = Units.cellMetres(level);
            tilePixels = Math.clamp((long) (TILE * cell / pixel), 1, pixels);
            tops = new int[pixels * pixels];
            ids = new int[tops.length];
            waterTops = new int[tops.length];
            waterIds = new int[tops.length];
            Arrays.fill(tops, NO_TOP);
        }

        private int cellAt(double centre, int pixel) {
            return (int) Math.floor((centre + ((pixel + 0.5) / pixels - 0.5) * metres) / cell);
        }

        void survey(int tileX, int tileZ) {
            int fromX = tileX * tilePixels;
            int fromZ = tileZ * tilePixels;
            int toX = Math.min(pixels, fromX + tilePixels);
            int toZ = Math.min(pixels, fromZ + tilePixels);
            var area =
                    new Region(
                            level,
                            cellAt(centreX, fromX) & -8,
                            0,
                            cellAt(centreZ, fromZ) & -8,
                            (cellAt(centreX, toX - 1) + 8) & -8,
                            8,
                            (cellAt(centreZ, toZ - 1) + 8) & -8);
            HeightBand band = source.columnBand(area);
            // A source may stand a cell or two out of its band at a coarse level.
            int highest =
                    (int)
                            Math.min(
                                    Math.floor(ceiling / cell),
                                    Math.ceil(band.maxMetres() / cell) + 2);
            int lowest = (int) Math.min(highest, Math.floor(band.minMetres() / cell) - 2);
            int open = (toX - fromX) * (toZ - fromZ);
            for (int top = (highest + 8) & -8; top > lowest && open > 0; top -= TILE) {
                var slab =
                        new Region(
                                level,
                                area.minX(),
                                Math.max(top - TILE, lowest & -8),
                                area.minZ(),
                                area.maxX(),
                                top,
                                area.maxZ());
                int id = source.classify(slab);
                if (id == Palette.AIR) {
                    continue;
                }
                var out = new VolumeBuilder(palette, slab);
                if (id == VoxelVolume.MIXED) {
                    source.generate(out);
                } else {
                    out.fill(id);
                }
                VoxelVolume cells = out.build();
                for (int z = fromZ; z < toZ; z++) {
                    for (int x = fromX; x < toX; x++) {
                        open -=
                                tops[z * pixels + x] == NO_TOP
                                                && finds(cells, x, z, Math.min(highest, top - 1))
                                        ? 1
                                        : 0;
                    }
                }
            }
        }

        /** Looks down from a height, and returns whether it met an opaque cell. */
        private boolean finds(VoxelVolume cells, int pixelX, int pixelZ, int from) {
            int x = cellAt(centreX, pixelX);
            int z = cellAt(centreZ, pixelZ);
            int at = pixelZ * pixels + pixelX;
            Grid grid = cells.grid();
            for (int y = from; y >= cells.region().minY(); y--) {
                int whole =
                        grid.block(x >> 6, y >> 6, z >> 6)
                                .brickId(Block.brickIndex(x >> 3, y >> 3, z >> 3));
                int id = whole == VoxelVolume.MIXED ? cells.get(x, y, z) : whole;
                if (palette.isOpaque(id)) {
                    tops[at] = y;
                    ids[at] = id;
                    return true;
                }
                if (id != Palette.AIR && waterIds[at] == Palette.AIR) {
                    waterTops[at] = y;
                    waterIds[at] = id;
                }
                y = whole == VoxelVolume.MIXED ? y : y & -8;
            }
            return false;
        }

        int colourAt(int x, int z) {
            int at = z * pixels + x;
            boolean wet = waterIds[at] != Palette.AIR;
            if (tops[at] == NO_TOP && !wet) {
                return 0;
            }
            int water = wet ? palette.material(waterIds[at]).colour() : 0;
            if (tops[at] == NO_TOP) {
                return mixed(0, 0, water, 0.7);
            }
            // The faces of a cut are dark, so that the caves stand out.
            double light = tops[at] == Math.floor(ceiling / cell) ? 0.5 : light(x, z);
            int ground = palette.material(ids[at]).colour();
            if (!wet) {
                return mixed(ground, light, 0, 0);
            }
            double depth = (waterTops[at] - tops[at]) * cell;
            double clear = 0.45 / (1 + depth / 2);
            return mixed(
                    ground, clear * light, water, (1 - clear) * (0.7 + 0.5 / (1 + depth / 20)));
        }

        /**
         * Lights from the top left, by slopes over five pixels, which hides the steps of the cells.
         */
        private double light(int x, int z) {
            double rise = 0;
            for (int dz = -2; dz <= 2; dz++) {
                for (int dx = -2; dx <= 2; dx++) {
                    int other =
                            tops[
                                    Math.clamp(z + dz, 0, pixels - 1) * pixels
                                            + Math.clamp(x + dx, 0, pixels - 1)];
                    if (other != NO_TOP && (dx | dz) != 0) {
                        rise +=
                                (other - tops[z * pixels + x])
                                        * (double) (dx + dz)
                                        / (dx * dx + dz * dz);
                    }
                }
            }
            double slope = rise / 12 * cell * pixels / metres;
            return 1.05 + 0.55 * slope / (1 + Math.abs(slope));
        }
    }

    private static int mixed(int first, double firstShare, int second, double secondShare) {
        int argb = 0xFF000000;
        for (int shift = 0; shift < 24; shift += 8) {
            double value =
                    (first >> shift & 0xFF) * firstShare + (second >> shift & 0xFF) * secondShare;
            argb |= Math.clamp(Math.round(value), 0, 255) << shift;
        }
        return argb;
    }
}
