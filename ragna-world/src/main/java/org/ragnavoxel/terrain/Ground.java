package org.ragnavoxel.terrain;

import java.util.Arrays;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.terrain.internal.Memo;
import org.ragnavoxel.voxel.Region;

/** Finds how high each column of the reference world's ground stands, and what covers it. */
final class Ground {
    /** Slopes are measured over points 2 m apart, so that single bumps do not count. */
    private static final int SLOPE_LEVEL = 7;

    /** Beyond this level a beach is narrower than a cell, and is left out. */
    private static final int BEACH_LEVEL = 8;

    private static final int LEAST_KEPT_COLUMNS = 64 * 64;
    private static final int MOST_KEPT_COLUMNS = 160 * 160;
    private static final byte VARIED = -1;

    private final Relief relief;
    private final Woodland woodland;
    private final Caves caves;
    private final SlowNoise patches;

    /** The top of each column, and its kind of cover. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record Columns(int[] tops, byte[] kinds) {}

    /** Regions come in stacks, which share their columns. */
    private final Memo<Region, Columns> recent = new Memo<>(64, this::find);

    Ground(long seed, Relief relief, Woodland woodland, Caves caves) {
        this.relief = relief;
        this.woodland = woodland;
        this.caves = caves;
        patches = new SlowNoise(Hash.mix(seed) - 1, 100, 0, 0);
    }

    Surface surface(Region region) {
        int count = region.sizeX() * region.sizeZ();
        boolean kept =
                count <= MOST_KEPT_COLUMNS
                        && (count >= LEAST_KEPT_COLUMNS || region.level() >= SLOPE_LEVEL);
        Columns columns = kept ? recent.get(Surface.columnsOf(region)) : find(region);
        return new Surface(caves, region, columns.tops, columns.kinds);
    }

    private Columns find(Region region) {
        boolean far = region.level() >= SLOPE_LEVEL;
        Lattice smooth =
                relief.heights(Lattice.around(region, far ? region.level() : SLOPE_LEVEL, 2));
        Lattice heights = far ? smooth : relief.heights(Lattice.around(region, region.level(), 0));
        int[] tops = topsOf(region, heights);
        Survey survey = survey(smooth);
        byte[] kinds = far ? farKinds(region, survey, tops) : nearKinds(region, heights, survey);
        if (region.level() >= Canopy.LEVEL) {
            new Canopy(relief, woodland, caves, region, survey).cover(tops, kinds);
        }
        return new Columns(tops, kinds);
    }

    /** A column is as high as its highest corner, as coarsening would make it. */
    private static int[] topsOf(Region region, Lattice heights) {
        float perMetre = (float) (1 / region.cellMetres());
        float[] values = heights.values;
        int width = region.sizeX();
        int[] tops = new int[width * region.sizeZ()];
        int[] corners = new int[width + 1];
        int[] edges = new int[width];
        for (int z = 0; z <= region.sizeZ(); z++) {
            int row = heights.indexOf(region.minX(), region.minZ() + z);
            for (int x = 0; x <= width; x++) {
                float cells = values[row + x] * perMetre;
                // One more above the sea and one less below, which so keeps a cell of water.
                corners[x] = (int) cells + (Float.floatToRawIntBits(cells) >> 31 | 1);
            }
            for (int x = 0; x < width; x++) {
                int edge = Math.max(corners[x], corners[x + 1]);
                corners[x] = Math.max(edge, edges[x]);
                edges[x] = edge;
            }
            if (z > 0) {
                System.arraycopy(corners, 0, tops, (z - 1) * width, width);
            }
        }
        return tops;
    }

    private static byte[] farKinds(Region region, Survey survey, int[] tops) {
        boolean beaches = region.level() <= BEACH_LEVEL;
        byte[] kinds = new byte[tops.length];
        for (int z = region.minZ(), column = 0; z < region.maxZ(); z++) {
            for (int x = region.minX(); x < region.maxX(); x++, column++) {
                byte kind =
                        Cover.at(
                                survey.heights().meanOver(x, z),
                                0,
                                survey.slope().meanOver(x, z),
                                survey.lift().meanOver(x, z));
                kinds[column] =
                        kind == Cover.BEACH && !beaches && tops[column] > 0 ? Cover.MEADOW : kind;
            }
        }
        return kinds;
    }

    /** Goes through the survey's squares, most of which have one cover whatever their bumps. */
    private static byte[] nearKinds(Region region, Lattice heights, Survey survey) {
        int shift = SLOPE_LEVEL - region.level();
        int width = region.sizeX();
        byte[] kinds = new byte[width * region.sizeZ()];
        for (int k = region.minZ() >> shift; k << shift < region.maxZ(); k++) {
            for (int i = region.minX() >> shift; i << shift < region.maxX(); i++) {
                byte kind = shift > 1 ? soleKind(survey, i, k) : VARIED;
                int fromX = Math.max(region.minX(), i << shift);
                int count = Math.min(region.maxX(), (i + 1) << shift) - fromX;
                int toZ = Math.min(region.maxZ(), (k + 1) << shift);
                for (int z = Math.max(region.minZ(), k << shift); z < toZ; z++) {
                    int at = (z - region.minZ()) * width + fromX - region.minX();
                    if (kind == VARIED) {
                        chooseRun(heights, survey, fromX, z, count, kinds, at);
                    } else if (kind != Cover.MEADOW) {
                        Arrays.fill(kinds, at, at + count, kind);
                    }
                }
            }
        }
        return kinds;
    }

    private static byte soleKind(Survey survey, int x, int z) {
        byte sole = VARIED;
        for (int test = 0; test < 8; test++) {
            int at = survey.heights().indexOf(x + (test & 1), z + (test >> 1 & 1));
            byte kind =
                    Cover.at(
                            survey.heights().values[at],
                            test < 4 ? Cover.MAX_BUMP : -Cover.MAX_BUMP,
                            survey.slope().values[at],
                            survey.lift().values[at]);
            if (test > 0 && kind != sole) {
                return VARIED;
            }
            sole = kind;
        }
        return sole;
    }

    /** Chooses for some columns along X, all in one square of the survey. */
    private static void chooseRun(
            Lattice heights, Survey survey, int x, int z, int count, byte[] kinds, int at) {
        int shift = SLOPE_LEVEL - heights.level;
        int within = (1 << shift) - 1;
        float step = 1f / (1 << shift);
        float along = (z & within) * step;
        int corner = survey.heights().indexOf(x >> shift, z >> shift);
        float smooth = survey.heights().alongZ(corner, along);
        float slope = survey.slope().alongZ(corner, along);
        float lift = survey.lift().alongZ(corner, along);
        float smoothRise = survey.heights().alongZ(corner + 1, along) - smooth;
        float slopeRise = survey.slope().alongZ(corner + 1, along) - slope;
        float liftRise = survey.lift().alongZ(corner + 1, along) - lift;
        int row = heights.indexOf(x, z);
        for (int i = 0; i < count; i++) {
            float across = ((x & within) + i) * step;
            float plain = smooth + smoothRise * across;
            float bump = heights.values[row + i] - plain;
            bump = Math.abs(bump) < Cover.MAX_BUMP ? bump : Math.copySign(Cover.MAX_BUMP, bump);
            kinds[at + i] =
                    Cover.at(plain, bump, slope + slopeRise * across, lift + liftRise * across);
        }
    }

    private Survey survey(Lattice smooth) {
        Lattice slopes = smooth.blank();
        float[] heights = smooth.values;
        int width = smooth.width;
        // Wider spacing smooths slopes away; this keeps the share of rock about the same.
        float perRise =
                (float) ((1 + 0.07 * (smooth.level - SLOPE_LEVEL)) / (2 * smooth.spacingMetres()));
        for (int at = width; at < heights.length - width; at++) {
            float alongX = heights[at + 1] - heights[at - 1];
            float alongZ = heights[at + width] - heights[at - width];
            slopes.values[at] = (float) Math.sqrt(alongX * alongX + alongZ * alongZ) * perRise;
        }
        return new Survey(smooth, slopes, patches.on(smooth));
    }
}
