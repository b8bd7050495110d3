package org.ragnavoxel.terrain;

import java.util.Arrays;
import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.terrain.internal.Species;
import org.ragnavoxel.terrain.internal.Tree;
import org.ragnavoxel.voxel.Region;

/**
 * Gives far terrain its forests, where a tree is narrower than a cell: the columns under trees are
 * topped with leaves, which is what the trees coarsen to. Sites are judged from coarse heights and
 * may be wrong, so no column is raised by more than a cell.
 */
final class Canopy {
    /** The first level that has a canopy in place of trees. */
    static final int LEVEL = 9;

    /** From this level on a cell holds too many plots to look at each. */
    private static final int UNBROKEN_LEVEL = 10;

    /** How much steeper than a far lattice shows it a tree finds its own patch of ground. */
    private static final float ROUGHNESS = 0.12f;

    /** About how far a tree can reach before it meets its neighbours. */
    private static final double USUAL_ROOM = 4.4;

    private final Relief relief;
    private final Woodland woodland;
    private final Caves caves;
    private final Region region;
    private final Survey survey;
    private final Lattice forests;
    private final double cell;

    /** For each column the highest rank from {@link #raise}, or 0, and that tree's kind. */
    private final int[] ranks;

    private final Species[] kinds;

    Canopy(Relief relief, Woodland woodland, Caves caves, Region region, Survey survey) {
        this.relief = relief;
        this.woodland = woodland;
        this.caves = caves;
        this.region = region;
        this.survey = survey;
        cell = region.cellMetres();
        forests = woodland.forestsAt(survey.heights());
        ranks = new int[region.sizeX() * region.sizeZ()];
        kinds = new Species[ranks.length];
        Arrays.fill(kinds, Species.OAK);
        if (region.level() < UNBROKEN_LEVEL) {
            plantEachPlot();
        } else {
            plantEachColumn();
        }
    }

    /** Raises the columns of dry land under trees, and covers them with leaves. */
    @SuppressWarnings("EnumOrdinal") // The layers are listed in the order of the species.
    void cover(int[] tops, byte[] covers) {
        for (int column = 0; column < tops.length; column++) {
            int top = (ranks[column] / 4 + 1) / 2;
            if (tops[column] > 0 && top >= tops[column]) {
                tops[column] = Math.min(top, tops[column] + 1);
                covers[column] = (byte) (Cover.FIRST_CANOPY + kinds[column].ordinal());
            }
        }
    }

    private void plantEachPlot() {
        double minX = region.minX() * cell - Tree.MAX_REACH;
        double minZ = region.minZ() * cell - Tree.MAX_REACH;
        double maxX = region.maxX() * cell + Tree.MAX_REACH;
        double maxZ = region.maxZ() * cell + Tree.MAX_REACH;
        for (int z = Plot.numberAt(minZ), lastZ = Plot.numberAt(maxZ); z <= lastZ; z++) {
            for (int x = Plot.numberAt(minX), lastX = Plot.numberAt(maxX); x <= lastX; x++) {
                Plot plot = woodland.plot(x, z);
                if (plot.x() > minX && plot.x() < maxX && plot.z() > minZ && plot.z() < maxZ) {
                    plant(plot);
                }
            }
        }
    }

    private void plant(Plot plot) {
        double x = plot.x();
        double z = plot.z();
        float forest = forests.at(x, z);
        if (!plot.holdsATree(Woodland.bestChance(forest))) {
            return;
        }
        float height = survey.heights().at(x, z);
        if (Math.abs(height - Woodland.SHORE_METRES) < 3) {
            // On a flat shore, bumps that the lattice lacks decide where the trees end.
            height += (float) relief.bumpsAt(x, z, region.level());
        }
        if (!plot.holdsATree(
                Woodland.chance(forest, height, survey.slope().at(x, z) + ROUGHNESS))) {
            return;
        }
        if (woodland.isCleared(x, z) || caves.mayOpenAt(x, height, z)) {
            return;
        }
        Tree tree = plot.tree(height, woodland.standAt(x, z, height), USUAL_ROOM, 0);
        double radius = tree.crownRadius();
        double half = cell / 2;
        int firstX = Math.max(2 * region.minX(), (int) Math.floor((x - radius) / half));
        int firstZ = Math.max(2 * region.minZ(), (int) Math.floor((z - radius) / half));
        int lastX = Math.min(2 * region.maxX() - 1, (int) Math.floor((x + radius) / half));
        int lastZ = Math.min(2 * region.maxZ() - 1, (int) Math.floor((z + radius) / half));
        for (int k = firstZ; k <= lastZ; k++) {
            for (int i = firstX; i <= lastX; i++) {
                double dx = Math.max(0, Math.abs(x - (i + 0.5) * half) - half / 2);
                double dz = Math.max(0, Math.abs(z - (k + 0.5) * half) - half / 2);
                double aside = Math.sqrt(dx * dx + dz * dz) / radius;
                if (aside < 1) {
                    double fall = tree.species().conifer ? 0.75 * aside : 0.4 * aside * aside;
                    raise(i, k, height + tree.height() * (1 - fall), tree.species());
                }
            }
        }
    }

    private void plantEachColumn() {
        Lattice heights = survey.heights();
        for (int z = region.minZ(); z < region.maxZ(); z++) {
            for (int x = region.minX(); x < region.maxX(); x++) {
                float highest = heights.maxOver(x, z);
                float height = 0.5f * (heights.meanOver(x, z) + highest);
                if (Woodland.chance(forests.meanOver(x, z), height, survey.slope().meanOver(x, z))
                        > 0.2f) {
                    double top = highest + Tree.MIN_HEIGHT;
                    raise(
                            2 * x,
                            2 * z,
                            top,
                            woodland.standAt((x + 0.5) * cell, (z + 0.5) * cell, height));
                }
            }
        }
    }

    /**
     * Puts leaves over a quarter of a column, given in half cells. As in coarsening, the highest
     * half cell decides the column, and among equals the first.
     */
    private void raise(int x, int z, double top, Species kind) {
        int column = ((z >> 1) - region.minZ()) * region.sizeX() + (x >> 1) - region.minX();
        int rank = (int) Math.ceil(2 * top / cell) * 4 + 3 - 2 * (z & 1) - (x & 1);
        if (rank > ranks[column]) {
            ranks[column] = rank;
            kinds[column] = kind;
        }
    }
}
