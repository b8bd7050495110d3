package org.ragnavoxel.nav.internal.mesh;

import static org.ragnavoxel.nav.internal.columns.Patch.CELL_METRES;

import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.nav.internal.columns.Voxels;

/**
 * A convex part of a floor, anywhere on which an agent can stand. Edge N runs from corner N to the
 * next, and has the polygon on the side of (dz, -dx).
 */
public final class Polygon {
    /** What lies past an edge, unless that is another polygon of the tile. */
    static final int WALL = -1;

    static final int NEXT_TILE = -2;

    private static final @Nullable Polygon[] NO_NEIGHBOURS = {};
    private static final double[] NO_EDGES = {};

    final Tile tile;
    final TileSlot slot;
    final Sheet sheet;

    /** The cost of a metre. */
    final double cost;

    private final boolean deepWater;

    /** The X and Z of each corner, in columns of the tile. */
    private final byte[] corners;

    private byte minColumnX = Byte.MAX_VALUE;
    private byte minColumnZ = Byte.MAX_VALUE;
    private byte maxColumnX;
    private byte maxColumnZ;

    /** For each edge, the number of the polygon past it, {@link #WALL} or {@link #NEXT_TILE}. */
    final int[] past;

    /** The ways out, while its tile is linked. */
    Portal[] portals = Portal.NONE;

    /** What a search reads of them, side by side: where each leads, and its A and B - A. */
    @Nullable Polygon[] neighbours = NO_NEIGHBOURS;

    double[] edges = NO_EDGES;
    boolean hasLinks;

    /**
     * What the last search that came here numbered it, and the last sliced one: see {@link Nodes}.
     */
    long mark;

    long slicedMark;

    Polygon(Tile tile, Sheet sheet, byte[] corners, int[] past) {
        this.tile = tile;
        slot = tile.slot;
        this.sheet = sheet;
        deepWater = sheet.cover == Ground.Cover.DEEP_WATER;
        this.corners = corners;
        this.past = past;
        cost =
                switch (sheet.cover) {
                    case AIR -> 1;
                    case SHALLOWS -> 1.5;
                    case DEEP_WATER -> 3;
                };
        for (int i = 0; i < corners.length; i += 2) {
            minColumnX = (byte) Math.min(minColumnX, corners[i]);
            maxColumnX = (byte) Math.max(maxColumnX, corners[i]);
            minColumnZ = (byte) Math.min(minColumnZ, corners[i + 1]);
            maxColumnZ = (byte) Math.max(maxColumnZ, corners[i + 1]);
        }
    }

    void setPortals(Portal[] all) {
        portals = all;
        neighbours = new @Nullable Polygon[all.length];
        edges = new double[4 * all.length];
        hasLinks = false;
        for (int i = 0; i < all.length; i++) {
            Portal portal = all[i];
            neighbours[i] = portal.to();
            edges[4 * i] = portal.ax();
            edges[4 * i + 1] = portal.az();
            edges[4 * i + 2] = portal.bx() - portal.ax();
            edges[4 * i + 3] = portal.bz() - portal.az();
            hasLinks |= portal.link() != null;
        }
    }

    /** Returns a distance on the map that none of its points is nearer to a place than. */
    double leastDistance(double x, double z) {
        double columnX = (x - tile.minX) / CELL_METRES;
        double columnZ = (z - tile.minZ) / CELL_METRES;
        double dx = Math.abs(2 * columnX - (minColumnX + maxColumnX)) - (maxColumnX - minColumnX);
        double dz = Math.abs(2 * columnZ - (minColumnZ + maxColumnZ)) - (maxColumnZ - minColumnZ);
        return Math.max(dx, dz) * (CELL_METRES / 2);
    }

    public int cornerCount() {
        return past.length;
    }

    /** Takes a corner up to the count, which is the first again. */
    int columnX(int corner) {
        return corners[corner == past.length ? 0 : 2 * corner];
    }

    int columnZ(int corner) {
        return corners[corner == past.length ? 1 : 2 * corner + 1];
    }

    public double x(int corner) {
        return tile.minX + columnX(corner) * CELL_METRES;
    }

    public double z(int corner) {
        return tile.minZ + columnZ(corner) * CELL_METRES;
    }

    public boolean isWall(int edge) {
        return past[edge] == WALL;
    }

    public boolean isDeepWater() {
        return deepWater;
    }

    /** Returns the height of the floor at a point in or at the polygon. */
    public double heightAt(double x, double z) {
        return Voxels.metres(
                sheet.near(
                        Math.clamp((int) ((x - tile.minX) / CELL_METRES), 0, Tile.EDGE - 1),
                        Math.clamp((int) ((z - tile.minZ) / CELL_METRES), 0, Tile.EDGE - 1)));
    }

    /** Writes its point that is nearest to one, as seen from above. */
    Vector3d nearest(double x, double z, Vector3d out) {
        nearestOnMap(x, z, out).y = heightAt(out.x, out.z);
        return out;
    }

    /** Does the same, but leaves the height at 0. */
    Vector3d nearestOnMap(double x, double z, Vector3d out) {
        double least = Double.POSITIVE_INFINITY;
        out.set(x, 0, z);
        for (int edge = 0; edge < past.length; edge++) {
            double dx = x(edge + 1) - x(edge);
            double dz = z(edge + 1) - z(edge);
            double px = x - x(edge);
            double pz = z - z(edge);
            if (px * dz - pz * dx < 0) {
                double share = Math.min(1, Math.max(0, (px * dx + pz * dz) / (dx * dx + dz * dz)));
                double gap = Vector3d.lengthSquared(px - share * dx, 0, pz - share * dz);
                if (gap < least) {
                    least = gap;
                    out.set(x(edge) + share * dx, 0, z(edge) + share * dz);
                }
            }
        }
        return out;
    }
}
