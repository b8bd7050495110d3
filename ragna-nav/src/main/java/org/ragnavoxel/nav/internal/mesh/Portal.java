package org.ragnavoxel.nav.internal.mesh;

import org.jspecify.annotations.Nullable;

/**
 * A way out of a polygon: a part of an edge from A to B, or the start of a link, where both are
 * one.
 *
 * @param tile the tile that it leads to
 * @param to the polygon that it leads to, or null while that tile is not built
 */
record Portal(
        double ax,
        double az,
        double bx,
        double bz,
        TileSlot tile,
        @Nullable Polygon to,
        @Nullable Link link) {
    static final Portal[] NONE = {};

    /** The walls at the ends of an edge are passed this much wider than the mesh asks. */
    private static final double BERTH_METRES = 0.12;

    /** Takes the ends of an edge, and whether each is at a wall. */
    static Portal across(
            double ax,
            double az,
            boolean wallAtA,
            double bx,
            double bz,
            boolean wallAtB,
            Polygon to) {
        double share =
                Math.min(
                        0.5,
                        BERTH_METRES / Math.sqrt((bx - ax) * (bx - ax) + (bz - az) * (bz - az)));
        double dx = (bx - ax) * share;
        double dz = (bz - az) * share;
        return new Portal(
                wallAtA ? ax + dx : ax,
                wallAtA ? az + dz : az,
                wallAtB ? bx - dx : bx,
                wallAtB ? bz - dz : bz,
                to.tile.slot,
                to,
                null);
    }
}
