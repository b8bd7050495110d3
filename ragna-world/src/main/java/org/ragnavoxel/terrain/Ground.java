package org.ragnavoxel.terrain;

import java.util.List;
import org.ragnavoxel.core.noise.SimplexNoise;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Lays the reference world's ground: turf, sand by the water, rock where steep, snow up high. */
final class Ground {
    static final Palette PALETTE =
            Palette.of(
                    Material.builder("rock").colour(0x857F77).density(2600).build(),
                    Material.builder("soil").colour(0x6B4C32).colourVariation(0.2f).build(),
                    Material.builder("turf").colour(0x5A8A32).colourVariation(0.22f).build(),
                    Material.builder("sand").colour(0xDCC896).colourVariation(0.09f).build(),
                    Material.builder("snow")
                            .colour(0xEEF2F7)
                            .colourVariation(0.03f)
                            .density(400)
                            .build(),
                    Material.builder("water")
                            .colour(0x1F6F8C)
                            .colourVariation(0)
                            .roughness(0.05f)
                            .density(1000)
                            .kind(Material.Kind.LIQUID)
                            .build());

    static final int ROCK = PALETTE.idOf("rock");
    static final int SOIL = PALETTE.idOf("soil");
    static final int WATER = PALETTE.idOf("water");

    /** Below this depth all ground is rock. */
    static final double COVER_METRES = 1;

    private static final List<Layers> LAYERS =
            List.of(
                    Layers.of(ROCK).under(SOIL, 0.9).under(PALETTE.idOf("turf"), 3.0 / 64),
                    Layers.of(ROCK).under(PALETTE.idOf("sand"), COVER_METRES),
                    Layers.of(ROCK),
                    Layers.of(ROCK).under(PALETTE.idOf("snow"), 0.5));
    private static final byte MEADOW = 0;
    private static final byte BEACH = 1;
    private static final byte BARE = 2;
    private static final byte SNOWFIELD = 3;

    /** Slopes are measured over points 2 m apart, so that single bumps do not count. */
    private static final int SLOPE_LEVEL = 7;

    private static final float BARE_SLOPE = 0.95f;
    private static final float SAND_LINE = 1.1f;
    private static final float SNOW_LINE = 300;

    private final Relief relief;
    private final SimplexNoise patches;

    Ground(long seed, Relief relief) {
        this.relief = relief;
        patches = new SimplexNoise(Hash.mix(seed) - 1);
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
        out.fillColumns(tops, choose(region, heights, smooth), LAYERS);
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

    private byte[] choose(Region region, Lattice heights, Lattice smooth) {
        Lattice bareness = smooth.blank();
        Lattice lift = smooth.blank();
        survey(smooth, bareness, lift);
        int width = region.sizeX();
        float[] smoothRow = new float[width];
        float[] barenessRow = new float[width];
        float[] liftRow = new float[width];
        byte[] choices = new byte[width * region.sizeZ()];
        for (int z = 0; z < region.sizeZ(); z++) {
            smooth.row(region, region.minZ() + z, smoothRow);
            bareness.row(region, region.minZ() + z, barenessRow);
            lift.row(region, region.minZ() + z, liftRow);
            int row = firstOfRow(region, heights, z);
            for (int x = 0; x < width; x++) {
                float height = heights.values[row + x];
                choices[z * width + x] =
                        cover(height, height - smoothRow[x], barenessRow[x], liftRow[x]);
            }
        }
        return choices;
    }

    /**
     * Works out for each inner point how far its slope is past what turf holds on to, and a noise
     * that lifts and lowers the lines of sand and snow.
     */
    private void survey(Lattice smooth, Lattice bareness, Lattice lift) {
        float[] heights = smooth.values;
        double spacing = smooth.spacingMetres();
        // Wider spacing smooths slopes away; this keeps the share of rock about the same.
        float perRise = (float) ((1 + 0.07 * (smooth.level - SLOPE_LEVEL)) / (2 * spacing));
        for (int z = 1; z < smooth.depth - 1; z++) {
            for (int x = 1; x < smooth.width - 1; x++) {
                int at = z * smooth.width + x;
                float alongX = heights[at + 1] - heights[at - 1];
                float alongZ = heights[at + smooth.width] - heights[at - smooth.width];
                float slope = (float) Math.sqrt(alongX * alongX + alongZ * alongZ) * perRise;
                float altitude = Math.min(0.75f, Math.max(0, heights[at] - 110) / 200);
                bareness.values[at] = slope + altitude - BARE_SLOPE;
                lift.values[at] =
                        patches.at(
                                (smooth.minX + x) * spacing / 70, (smooth.minZ + z) * spacing / 70);
            }
        }
    }

    /** Rock shows first on bumps, which stand {@code bump} metres above the smoothed ground. */
    private static byte cover(float height, float bump, float bareness, float lift) {
        float bare = bareness + 0.6f * Math.min(0.4f, Math.max(-0.4f, bump));
        if (height > SNOW_LINE + 22 * lift + 90 * (bare - 0.6f) && bare < 1) {
            return SNOWFIELD;
        }
        if (bare > 0) {
            return BARE;
        }
        return height < SAND_LINE + 0.5f * lift - 2 * bump ? BEACH : MEADOW;
    }

    private static int firstOfRow(Region region, Lattice heights, int z) {
        return (region.minZ() + z - heights.minZ) * heights.width + region.minX() - heights.minX;
    }
}
