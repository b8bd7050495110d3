package org.ragnavoxel.terrain;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.ragnavoxel.core.noise.SimplexNoise;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Lays the reference world's ground: turf, sand by the water, rock where steep, snow up high. */
final class Ground {
    /** Below this depth and {@link #COVER_CELLS} more, all ground is rock. */
    static final double COVER_METRES = 1;

    static final int COVER_CELLS = 6;

    private static final byte MEADOW = 0;

    private static final byte HEATH = 1;
    private static final byte BEACH = 2;
    private static final byte BARE = 3;
    private static final byte CLIFF = 4;
    private static final byte SNOWFIELD = 5;
    private static final byte FIRST_CANOPY = 6;

    /** For each level, the layers in the order of the constants above. */
    private static final List<List<Layers>> LAYERS =
            IntStream.rangeClosed(0, Units.MAX_LEVEL).mapToObj(Ground::layersAt).toList();

    /** Slopes are measured over points 2 m apart, so that single bumps do not count. */
    private static final int SLOPE_LEVEL = 7;

    private static final float BARE_SLOPE = 0.95f;
    private static final float SAND_LINE = 1.1f;
    private static final float SANDSTONE_LINE = 60;
    private static final float HEATH_LINE = 195;
    private static final float SNOW_LINE = 305;

    private final Relief relief;
    private final Woodland woodland;
    private final Caves caves;
    private final SimplexNoise patches;

    Ground(long seed, Relief relief, Woodland woodland, Caves caves) {
        this.caves = caves;
        this.relief = relief;
        this.woodland = woodland;
        patches = new SimplexNoise(Hash.mix(seed) - 1);
    }

    private static List<Layers> layersAt(int level) {
        // A steep column shows several cells of its side.
        double face = Math.max(COVER_METRES, COVER_CELLS * Units.cellMetres(level));
        List<Layers> layers =
                new ArrayList<>(
                        List.of(
                                grassland("turf"),
                                grassland("heath"),
                                rockUnder("sand", COVER_METRES),
                                Layers.of(Materials.ROCK),
                                rockUnder("sandstone", face),
                                rockUnder("snow", 0.5)));
        if (level >= Canopy.LEVEL) {
            for (Species kind : Species.values()) {
                layers.add(Layers.of(Materials.ROCK).under(kind.leaves, Tree.MAX_HEIGHT));
            }
        }
        return List.copyOf(layers);
    }

    private static Layers grassland(String top) {
        return rockUnder("soil", 0.9).under(Materials.PALETTE.idOf(top), 3.0 / 64);
    }

    private static Layers rockUnder(String material, double metres) {
        return Layers.of(Materials.ROCK).under(Materials.PALETTE.idOf(material), metres);
    }

    void lay(VolumeBuilder out) {
        Region region = out.region();
        int slopeLevel = Math.max(SLOPE_LEVEL, region.level());
        Lattice smooth = relief.heights(Lattice.around(region, slopeLevel, 2));
        Lattice heights =
                slopeLevel == region.level()
                        ? smooth
                        : relief.heights(Lattice.around(region, region.level(), 0));
        int[] tops = new int[region.sizeX() * region.sizeZ()];
        findTops(region, heights, tops);
        Survey survey = survey(smooth);
        byte[] choices =
                slopeLevel == region.level()
                        ? chooseAtPoints(region, survey)
                        : choose(region, heights, smooth, survey);
        if (region.level() >= Canopy.LEVEL) {
            new Canopy(relief, woodland, caves, region, survey).cover(tops, choices, FIRST_CANOPY);
        }
        out.fillColumns(tops, choices, LAYERS.get(region.level()));
    }

    /** A column is as high as its highest corner, as coarsening would make it. */
    private static void findTops(Region region, Lattice heights, int[] tops) {
        float perMetre = (float) (1 / region.cellMetres());
        int width = region.sizeX();
        int[] near = new int[width + 1];
        int[] far = new int[width + 1];
        for (int z = 0; z <= region.sizeZ(); z++) {
            int row = firstOfRow(region, heights, z);
            for (int x = 0; x <= width; x++) {
                float height = heights.values[row + x];
                // However shallow, the sea keeps a cell of water.
                far[x] = (int) (height * perMetre) + (height > 0 ? 1 : -1);
            }
            for (int x = 0; z > 0 && x < width; x++) {
                tops[(z - 1) * width + x] =
                        Math.max(Math.max(near[x], near[x + 1]), Math.max(far[x], far[x + 1]));
            }
            int[] done = near;
            near = far;
            far = done;
        }
    }

    private static byte[] chooseAtPoints(Region region, Survey survey) {
        // A beach is narrower than the widest cells, and would be lost between their middles.
        float lowered = (float) Math.clamp(region.cellMetres() / 16 - 0.5, 0, 1.5);
        byte[] choices = new byte[region.sizeX() * region.sizeZ()];
        for (int z = region.minZ(), column = 0; z < region.maxZ(); z++) {
            for (int x = region.minX(); x < region.maxX(); x++) {
                choices[column++] =
                        cover(
                                survey.heights().meanOver(x, z) - lowered,
                                0,
                                survey.slope().meanOver(x, z),
                                survey.lift().meanOver(x, z));
            }
        }
        return choices;
    }

    private static byte[] choose(Region region, Lattice heights, Lattice smooth, Survey survey) {
        int width = region.sizeX();
        float[] smoothRow = new float[width];
        float[] slopeRow = new float[width];
        float[] liftRow = new float[width];

        byte[] choices = new byte[width * region.sizeZ()];
        for (int z = 0; z < region.sizeZ(); z++) {
            smooth.row(region, region.minZ() + z, smoothRow);
            survey.slope().row(region, region.minZ() + z, slopeRow);
            survey.lift().row(region, region.minZ() + z, liftRow);

            int row = firstOfRow(region, heights, z);
            for (int x = 0; x < width; x++) {
                float height = heights.values[row + x];
                choices[z * width + x] =
                        cover(height, height - smoothRow[x], slopeRow[x], liftRow[x]);
            }
        }
        return choices;
    }

    private Survey survey(Lattice smooth) {
        var survey = new Survey(smooth, smooth.blank(), smooth.blank());
        float[] heights = smooth.values;
        double spacing = smooth.spacingMetres();
        // Wider spacing smooths slopes away; this keeps the share of rock about the same.
        float perRise = (float) ((1 + 0.07 * (smooth.level - SLOPE_LEVEL)) / (2 * spacing));
        for (int z = 1; z < smooth.depth - 1; z++) {
            for (int x = 1; x < smooth.width - 1; x++) {
                int at = z * smooth.width + x;
                float alongX = heights[at + 1] - heights[at - 1];
                float alongZ = heights[at + smooth.width] - heights[at - smooth.width];
                double metresX = (smooth.minX + x) * spacing;
                double metresZ = (smooth.minZ + z) * spacing;
                survey.slope().values[at] =
                        (float) Math.sqrt(alongX * alongX + alongZ * alongZ) * perRise;
                survey.lift().values[at] = patches.at(metresX / 70, metresZ / 70);
            }
        }
        return survey;
    }

    /** Rock shows first on bumps, which stand {@code bump} metres above the smoothed ground. */
    private static byte cover(float height, float bump, float slope, float lift) {
        float altitude = Math.min(0.7f, Math.max(0, height - 140) / 240);
        float bare = slope + altitude - BARE_SLOPE + 0.6f * Math.min(0.4f, Math.max(-0.4f, bump));
        if (height > SNOW_LINE + 22 * lift + 70 * (bare - 0.6f) && bare < 1) {
            return SNOWFIELD;
        }
        if (bare > 0) {
            return height < SANDSTONE_LINE + 14 * lift + 30 * bump ? CLIFF : BARE;
        }
        if (height < SAND_LINE + 0.5f * lift - 2 * bump) {
            return BEACH;
        }
        return height > HEATH_LINE + 30 * lift - 60 * bump ? HEATH : MEADOW;
    }

    private static int firstOfRow(Region region, Lattice heights, int z) {
        return (region.minZ() + z - heights.minZ) * heights.width + region.minX() - heights.minX;
    }
}
