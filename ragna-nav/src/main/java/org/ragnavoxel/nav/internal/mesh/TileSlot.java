package org.ragnavoxel.nav.internal.mesh;

import org.jspecify.annotations.Nullable;

/**
 * The place of a tile in a mesh, whether or not that is built. It belongs to the world's thread.
 */
public final class TileSlot {
    static final long NEVER = Long.MAX_VALUE;

    final int x;
    final int z;

    @Nullable Tile tile;

    /**
     * The number of the first change that the tile lacks: 0 with no tile, or else {@link #NEVER}.
     */
    long lacks;

    /** The same for the tile that is being built. */
    long nextLacks = NEVER;

    boolean building;
    boolean queued;
    boolean urgent;
    boolean ahead;
    boolean dropped;

    /** When it was last needed, in the mesh's seconds. */
    double used;

    TileSlot(int x, int z) {
        this.x = x;
        this.z = z;
    }

    /** Returns whether it has a tile with all the changes up to one. */
    boolean isReady(long change) {
        return lacks > change;
    }

    /** Returns how far its square is from a point, as seen from above. */
    double distance(double pointX, double pointZ) {
        double dx = Math.max(0, Math.abs((x + 0.5) * Tile.METRES - pointX) - Tile.METRES / 2);
        double dz = Math.max(0, Math.abs((z + 0.5) * Tile.METRES - pointZ) - Tile.METRES / 2);
        return Math.sqrt(dx * dx + dz * dz);
    }
}
