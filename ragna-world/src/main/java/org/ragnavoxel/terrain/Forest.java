package org.ragnavoxel.terrain;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.terrain.internal.Memo;
import org.ragnavoxel.terrain.internal.Tree;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;

/**
 * Plants the reference world's trees: at most one in each square plot, at a hashed place, and the
 * same at every level. Thread-safe.
 */
final class Forest {
    /** Sites are judged from heights on a lattice of this level, 4 m apart. */
    private static final int GROUND_LEVEL = 8;

    private static final double SLOPE_METRES = 3;

    /** A grove is a square of 4 by 4 plots. */
    private static final int GROVE_SHIFT = 2;

    private final Relief relief;
    private final Woodland woodland;
    private final Caves caves;
    private final Memo<Memo.Square, List<Tree>> groves = new Memo<>(4096, this::grove);

    Forest(Relief relief, Woodland woodland, Caves caves) {
        this.relief = relief;
        this.woodland = woodland;
        this.caves = caves;
    }

    /** Returns the trees that may reach a region, whose Y is ignored, and some more. */
    List<Tree> around(Region region) {
        double cell = region.cellMetres();
        return around(
                region.minX() * cell,
                region.minZ() * cell,
                region.maxX() * cell,
                region.maxZ() * cell);
    }

    /** Returns the trees that may reach a rectangle and some more, any two always in one order. */
    List<Tree> around(double minX, double minZ, double maxX, double maxZ) {
        int firstX = Plot.numberAt(minX - Tree.MAX_REACH) >> GROVE_SHIFT;
        int firstZ = Plot.numberAt(minZ - Tree.MAX_REACH) >> GROVE_SHIFT;
        int lastX = Plot.numberAt(maxX + Tree.MAX_REACH) >> GROVE_SHIFT;
        int lastZ = Plot.numberAt(maxZ + Tree.MAX_REACH) >> GROVE_SHIFT;
        // Many groves cost less together than one by one, and would push the near ones out.
        Lattice ground =
                (lastX - firstX) * (lastZ - firstZ) > 16
                        ? groundOf(firstX, firstZ, lastX, lastZ)
                        : null;
        List<Tree> trees = new ArrayList<>();
        for (int z = firstZ; z <= lastZ; z++) {
            for (int x = firstX; x <= lastX; x++) {
                trees.addAll(
                        ground == null ? groves.get(new Memo.Square(x, z)) : sow(x, z, ground));
            }
        }
        return trees;
    }

    private List<Tree> grove(Memo.Square at) {
        return sow(at.x(), at.z(), groundOf(at.x(), at.z(), at.x(), at.z()));
    }

    private Lattice groundOf(int firstX, int firstZ, int lastX, int lastZ) {
        double points = (Plot.METRES * (1 << GROVE_SHIFT)) / Units.cellMetres(GROUND_LEVEL);
        return relief.heights(
                new Lattice(
                        GROUND_LEVEL,
                        (int) Math.floor(firstX * points) - 1,
                        (int) Math.floor(firstZ * points) - 1,
                        (int) Math.ceil((lastX + 1) * points) + 1,
                        (int) Math.ceil((lastZ + 1) * points) + 1));
    }

    private List<Tree> sow(int groveX, int groveZ, Lattice ground) {
        List<Tree> trees = new ArrayList<>();
        for (int z = groveZ << GROVE_SHIFT; z < (groveZ + 1) << GROVE_SHIFT; z++) {
            for (int x = groveX << GROVE_SHIFT; x < (groveX + 1) << GROVE_SHIFT; x++) {
                Tree tree = treeIn(woodland.plot(x, z), ground);
                if (tree != null) {
                    trees.add(tree);
                }
            }
        }
        return trees;
    }

    private @Nullable Tree treeIn(Plot plot, Lattice ground) {
        double x = plot.x();
        double z = plot.z();
        float forest = woodland.forestAt(x, z);
        if (!plot.holdsATree(Woodland.bestChance(forest))) {
            return null;
        }
        float height = ground.at(x, z);
        float slope = slopeAt(ground, x, z, height);
        if (!plot.holdsATree(Woodland.chance(forest, height, slope))
                || woodland.isCleared(x, z)
                || caves.mayOpenAt(x, height, z)) {
            return null;
        }
        return plot.tree(
                height + relief.bumpsAt(x, z, GROUND_LEVEL),
                woodland.standAt(x, z, height),
                roomAt(x, z),
                slope);
    }

    /** Returns half the way to the nearest other place for a tree. */
    private double roomAt(double x, double z) {
        int plotX = Plot.numberAt(x);
        int plotZ = Plot.numberAt(z);
        double nearest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < 9; i++) {
            if (i != 4) {
                Plot other = woodland.plot(plotX + i % 3 - 1, plotZ + i / 3 - 1);
                double square = Vector2d.distanceSquared(x, z, other.x(), other.z());
                nearest = square < nearest ? square : nearest;
            }
        }
        return Math.sqrt(nearest) / 2;
    }

    /** Takes the steeper side along each axis, so that the brink and the foot of a cliff count. */
    private static float slopeAt(Lattice ground, double x, double z, float height) {
        float alongX =
                Math.max(
                        Math.abs(ground.at(x - SLOPE_METRES, z) - height),
                        Math.abs(ground.at(x + SLOPE_METRES, z) - height));
        float alongZ =
                Math.max(
                        Math.abs(ground.at(x, z - SLOPE_METRES) - height),
                        Math.abs(ground.at(x, z + SLOPE_METRES) - height));
        return (float) (Math.sqrt(alongX * alongX + alongZ * alongZ) / SLOPE_METRES);
    }
}
