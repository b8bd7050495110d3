package org.ragnavoxel.nav.internal.columns;

import java.util.List;
import org.ragnavoxel.voxel.Units;

/**
 * What is hard and what is liquid in 64 by 64 columns of the world, at all heights. Patches are
 * shifted by half their edge against the tiles of a mesh, so that four hold a tile and its rim.
 *
 * @param minX the first column along X, counted in columns
 * @param minZ the same along Z
 */
public record Patch(int minX, int minZ, Columns solid, Columns liquid) {
    public static final int EDGE = 64;

    /** The level of the columns that agents go by, which are as wide as a brick. */
    public static final int FINE_LEVEL = Units.BRICK_LEVEL;

    public static final double CELL_METRES = Units.cellMetres(FINE_LEVEL);

    /** Returns the patch that a column lies in, along one axis. */
    public static int around(int column) {
        return Math.floorDiv(column + EDGE / 2, EDGE);
    }

    static int firstColumn(int patch) {
        return patch * EDGE - EDGE / 2;
    }

    /** Packs two coordinates into a key whose two halves do not cancel in a hash. */
    public static long key(int x, int z) {
        return ((long) x << Integer.SIZE | Integer.toUnsignedLong(z)) * 0x9E3779B97F4A7C15L;
    }

    /** Returns the number of a column of the world that lies in the patch. */
    public int column(int x, int z) {
        return (z - minZ) * EDGE + x - minX;
    }

    Patch with(List<Obstacle> obstacles) {
        if (obstacles.isEmpty()) {
            return this;
        }
        var out = new Columns.Builder(EDGE * EDGE);
        for (int column = 0; column < EDGE * EDGE; column++) {
            out.addAll(column, solid, column);
        }
        obstacles.forEach(obstacle -> obstacle.addTo(out, minX, minZ));
        return new Patch(minX, minZ, out.build(), liquid);
    }
}
