package org.ragnavoxel.worldgen;

import java.util.Arrays;
import java.util.function.Supplier;
import org.ragnavoxel.terrain.internal.Memo;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.worldgen.internal.field.Combinations;
import org.ragnavoxel.worldgen.internal.field.Domain;
import org.ragnavoxel.worldgen.internal.field.Interval;
import org.ragnavoxel.worldgen.internal.field.Node;
import org.ragnavoxel.worldgen.internal.field.Planner;
import org.ragnavoxel.worldgen.internal.field.PointPlane;
import org.ragnavoxel.worldgen.internal.field.Points;

/** The height of a world's ground, exactly or as cheaply as a level allows. Thread-safe. */
final class HeightLayer {
    /** Higher or lower ground is cut off here, which leaves room within a height band. */
    static final double LIMIT_METRES = 8000;

    /** How many cells a level's heights may be off. */
    static final double TOLERANCE_CELLS = 0.4;

    /** Slopes are measured between points 1 m to each side, so that single bumps do not count. */
    private static final int SLOPE_LEVEL = Units.BLOCK_LEVEL;

    final Node field;
    private final Memo<Integer, Node> plans = Memo.byLevel(this::plan);
    private final Memo<Integer, Node> slopes =
            Memo.byLevel(level -> Planner.slope(plans.get(SLOPE_LEVEL), SLOPE_LEVEL, level));

    HeightLayer(TerrainField height) {
        field = Combinations.clamp(height.node, -LIMIT_METRES, LIMIT_METRES);
    }

    private Node plan(int level) {
        return Planner.within(field, level, TOLERANCE_CELLS * Units.cellMetres(level));
    }

    /** Returns the heights at the points of a plane and {@linkplain PointPlane#withRim its rim}. */
    float[] around(PointPlane plane, int level) {
        return plane.withRim().values(plans.get(level));
    }

    /** Returns a plane's points on the ground, given the heights {@link #around} it. */
    Points onGround(PointPlane plane, int level, float[] around) {
        // Wider spacing smooths slopes away; the factor keeps the share of steep ground the same.
        Supplier<float[]> steepness =
                () ->
                        level < SLOPE_LEVEL
                                ? plane.values(slopes.get(level))
                                : plane.gradients(around, 1 + 0.07 * (level - SLOPE_LEVEL));
        return plane.onGround(plane.withoutRim(around), steepness);
    }

    float[] at(double[] x, double[] z) {
        return Points.of(x, z).values(field);
    }

    /**
     * Returns the heights that hold the ground of a region and a margin, at its level and all
     * finer.
     */
    Interval bounds(Region region, double marginMetres) {
        double cell = region.cellMetres();
        double[] xs =
                cuts(region.minX() * cell - marginMetres, region.maxX() * cell + marginMetres);
        double[] zs =
                cuts(region.minZ() * cell - marginMetres, region.maxZ() * cell + marginMetres);
        var all = new Interval(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
        for (int z = 1; z < zs.length; z++) {
            for (int x = 1; x < xs.length; x++) {
                var part =
                        new Domain(
                                new Interval(xs[x - 1], xs[x]),
                                field.range(),
                                new Interval(zs[z - 1], zs[z]),
                                0);
                all = all.including(part.bound(field));
            }
        }
        return all.widened(TOLERANCE_CELLS * cell + 1e-3);
    }

    /** Bounds over several small boxes are much tighter than over one large one. */
    private static double[] cuts(double min, double max) {
        int parts = Math.clamp((long) Math.ceil(max - min), 1, 4);
        double[] cuts = new double[parts + 1];
        Arrays.setAll(cuts, i -> i == parts ? max : min + (max - min) * i / parts);
        return cuts;
    }
}
