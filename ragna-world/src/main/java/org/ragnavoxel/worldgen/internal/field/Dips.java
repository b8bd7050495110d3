package org.ragnavoxel.worldgen.internal.field;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.terrain.internal.Memo;
import org.ragnavoxel.voxel.Units;

/**
 * Finds water that is too narrow for a height's samples to show, such as a well or a gorge. A
 * square of four samples has a dip if one of its finest points is under the sea, and more than
 * {@link #LEAST_METRES} below all four. Bounds only save work, and never change what is found.
 * Thread-safe.
 */
final class Dips {
    /** Less than the rock that caves keep under the samples. */
    private static final double LEAST_METRES = 3;

    /** A height that can sag no further is not searched: thicker rock covers its dips. */
    private static final double COVERED_METRES = 8;

    /** The finest points are a cell of this level apart. */
    private static final int FINEST_LEVEL = 3;

    /** Caves are not sampled further apart, except where their cells are wider than any dip. */
    private static final int COARSEST_LEVEL = 7;

    /** Squares are searched, and remembered, in aligned blocks of so many across. */
    private static final int BLOCK = 16;

    /** How much of {@link #LEAST_METRES} the gentle terms of the height may account for. */
    private static final double GENTLE_METRES = 2.5;

    /** Takes the place of its first square, in squares. */
    private record Block(int level, int x, int z) {}

    private record Dip(int x, int z, float bottom) {}

    private final Node height;
    private final double sea;
    private final Memo<Integer, Sum.Split> splits = Memo.byLevel(this::split);
    private final Memo<Block, List<Dip>> blocks = new Memo<>(4096, this::search);
    private final ArrayPool.Shared arrays = new ArrayPool.Shared();

    Dips(Node height, double sea) {
        this.height = height;
        this.sea = sea;
    }

    /** Returns how much thicker the rock must be for the dips of a height that is not searched. */
    static double extraRock(Node height, double spacing) {
        double sag = height.sag(spacing, true);
        return sag > LEAST_METRES && sag <= COVERED_METRES ? sag - LEAST_METRES : 0;
    }

    /** Lowers the points at the corners of each square that has a dip to its bottom. */
    void lower(Lattice lowest) {
        int level = lowest.level;
        if (level <= FINEST_LEVEL
                || level > COARSEST_LEVEL
                || height.range.min() >= sea
                || height.sag(Units.cellMetres(level), true) <= COVERED_METRES) {
            return;
        }
        for (int z = (lowest.minZ - 1) & -BLOCK; z < lowest.minZ + lowest.depth; z += BLOCK) {
            for (int x = (lowest.minX - 1) & -BLOCK; x < lowest.minX + lowest.width; x += BLOCK) {
                blocks.get(new Block(level, x, z)).forEach(dip -> lowerCorners(lowest, dip));
            }
        }
    }

    private Sum.Split split(int level) {
        return Sum.split(height, Units.cellMetres(level), GENTLE_METRES);
    }

    private List<Dip> search(Block block) {
        List<Dip> found = new ArrayList<>(0);
        if (mayDip(squares(block.level, block.x, block.z, BLOCK), block.level, sea)) {
            var plane =
                    new PointPlane(
                            block.level, block.x, block.z, block.x + BLOCK, block.z + BLOCK, null);
            search(plane.holding(plane.values(height)), block.x, block.z, BLOCK, found);
        }
        return found;
    }

    private void search(Lattice samples, int x, int z, int edge, List<Dip> found) {
        double limit = Double.NEGATIVE_INFINITY;
        for (int k = z; k < z + edge; k++) {
            for (int i = x; i < x + edge; i++) {
                limit = Math.max(limit, samples.minOver(i, k) - LEAST_METRES);
            }
        }
        limit = Math.min(limit, sea);
        int level = samples.level;
        if (limit <= height.range.min() || !mayDip(squares(level, x, z, edge), level, limit)) {
            return;
        }
        if (edge > 1) {
            int half = edge / 2;
            for (int part = 0; part < 4; part++) {
                search(samples, x + (part & 1) * half, z + (part >> 1) * half, half, found);
            }
        } else if (squares(level, x, z, 0).bound(height).width() < LEAST_METRES) {
            // A function with no limit to its slope fails that test, and would be asked everywhere.
            addIfBelow(limit, level, x, z, found);
        }
    }

    private boolean mayDip(Domain area, int level, double limit) {
        Sum.Split terms = splits.get(level);
        return terms.gentleSag() + area.bound(terms.sharp()).width() > LEAST_METRES
                && area.bound(height).min() < limit;
    }

    private void addIfBelow(double limit, int level, int x, int z, List<Dip> found) {
        int across = 1 << (level - FINEST_LEVEL);
        arrays.use(
                pool -> {
                    var finest =
                            new PointPlane(
                                    FINEST_LEVEL,
                                    x * across,
                                    z * across,
                                    (x + 1) * across - 1,
                                    (z + 1) * across - 1,
                                    pool);
                    float bottom = Float.POSITIVE_INFINITY;
                    for (float value : finest.values(height)) {
                        bottom = Math.min(bottom, value);
                    }
                    if (bottom < limit) {
                        found.add(new Dip(x, z, bottom));
                    }
                });
    }

    private static void lowerCorners(Lattice lowest, Dip dip) {
        for (int z = Math.max(dip.z, lowest.minZ);
                z < Math.min(dip.z + 2, lowest.minZ + lowest.depth);
                z++) {
            for (int x = Math.max(dip.x, lowest.minX);
                    x < Math.min(dip.x + 2, lowest.minX + lowest.width);
                    x++) {
                int at = lowest.indexOf(x, z);
                lowest.values[at] = Math.min(lowest.values[at], dip.bottom);
            }
        }
    }

    private Domain squares(int level, int x, int z, int edge) {
        double spacing = Units.cellMetres(level);
        return new Domain(
                new Interval(x, x + edge).times(spacing),
                height.range,
                new Interval(z, z + edge).times(spacing),
                0);
    }
}
