package org.ragnavoxel.nav.internal.mesh;

import static org.ragnavoxel.nav.internal.columns.Patch.CELL_METRES;

import java.util.ArrayList;
import java.util.List;

/** Gives the polygons of a tile their portals: to each other, to the tiles around, and to links. */
final class Linker {
    private final Mesh mesh;
    private final List<Portal> found = new ArrayList<>();

    Linker(Mesh mesh) {
        this.mesh = mesh;
    }

    void link(Tile tile) {
        for (Polygon polygon : tile.polygons) {
            found.clear();
            for (int edge = 0; edge < polygon.cornerCount(); edge++) {
                if (polygon.past[edge] == Polygon.NEXT_TILE) {
                    addBorder(polygon, edge);
                } else if (!polygon.isWall(edge)) {
                    found.add(
                            Portal.across(
                                    polygon.x(edge),
                                    polygon.z(edge),
                                    tile.hasWallAt(polygon.columnX(edge), polygon.columnZ(edge)),
                                    polygon.x(edge + 1),
                                    polygon.z(edge + 1),
                                    tile.hasWallAt(
                                            polygon.columnX(edge + 1), polygon.columnZ(edge + 1)),
                                    tile.polygons.get(polygon.past[edge])));
                }
            }
            for (Tile.Exit exit : tile.exits) {
                if (exit.polygon() == polygon) {
                    addLink(exit.link());
                }
            }
            polygon.setPortals(found.toArray(Portal.NONE));
        }
        tile.linked = true;
    }

    private void addBorder(Polygon polygon, int edge) {
        Tile tile = polygon.tile;
        boolean alongX = polygon.columnZ(edge) == polygon.columnZ(edge + 1);
        int line = across(polygon, edge, alongX);
        int out = line == 0 ? -1 : 1;
        TileSlot slot =
                mesh.slot(tile.slot.x + (alongX ? 0 : out), tile.slot.z + (alongX ? out : 0));
        Tile next = slot.tile;
        if (next == null) {
            found.add(
                    new Portal(
                            polygon.x(edge),
                            polygon.z(edge),
                            polygon.x(edge + 1),
                            polygon.z(edge + 1),
                            slot,
                            null,
                            null));
            return;
        }
        for (Polygon other : next.polygons) {
            for (int theirs = 0; theirs < other.cornerCount(); theirs++) {
                if (other.past[theirs] == Polygon.NEXT_TILE
                        && across(other, theirs, alongX) == Tile.EDGE - line
                        && across(other, theirs + 1, alongX) == Tile.EDGE - line) {
                    addShared(polygon, edge, other, theirs, alongX);
                }
            }
        }
    }

    /** Adds each run of columns along which two edges meet within a step. */
    private void addShared(Polygon polygon, int edge, Polygon other, int theirs, boolean alongX) {
        int start = across(polygon, edge, !alongX);
        int end = across(polygon, edge + 1, !alongX);
        int theirStart = across(other, theirs, !alongX);
        int theirEnd = across(other, theirs + 1, !alongX);
        int from = Math.max(Math.min(start, end), Math.min(theirStart, theirEnd));
        int to = Math.min(Math.max(start, end), Math.max(theirStart, theirEnd));
        int line = across(polygon, edge, alongX);
        int own = Math.min(line, Tile.EDGE - 1);
        int run = from;
        for (int at = from; at <= to; at++) {
            if (at < to
                    && Math.abs(
                                    (long) height(polygon, own, at, alongX)
                                            - height(other, Tile.EDGE - 1 - own, at, alongX))
                            <= mesh.gait.climb()) {
                continue;
            }
            if (at > run) {
                int a = start < end ? run : at;
                int b = start < end ? at : run;
                Tile tile = polygon.tile;
                found.add(
                        Portal.across(
                                tile.minX + (alongX ? a : line) * CELL_METRES,
                                tile.minZ + (alongX ? line : a) * CELL_METRES,
                                hasWall(tile, line, a, alongX)
                                        || hasWall(other.tile, Tile.EDGE - line, a, alongX),
                                tile.minX + (alongX ? b : line) * CELL_METRES,
                                tile.minZ + (alongX ? line : b) * CELL_METRES,
                                hasWall(tile, line, b, alongX)
                                        || hasWall(other.tile, Tile.EDGE - line, b, alongX),
                                other));
            }
            run = at + 1;
        }
    }

    private static int across(Polygon polygon, int corner, boolean alongX) {
        return alongX ? polygon.columnZ(corner) : polygon.columnX(corner);
    }

    private static int height(Polygon polygon, int line, int along, boolean alongX) {
        return alongX ? polygon.sheet.near(along, line) : polygon.sheet.near(line, along);
    }

    private static boolean hasWall(Tile tile, int line, int along, boolean alongX) {
        return alongX ? tile.hasWallAt(along, line) : tile.hasWallAt(line, along);
    }

    private void addLink(Link link) {
        double x = link.from().x();
        double z = link.from().z();
        TileSlot slot = mesh.slot(Tile.around(link.to().x()), Tile.around(link.to().z()));
        if (slot.tile == null) {
            found.add(new Portal(x, z, x, z, slot, null, link));
            return;
        }
        boolean leaps = link.crossing() == Crossing.JUMP || link.crossing() == Crossing.DROP;
        double snap = leaps ? 2 * CELL_METRES : Tile.SNAP_METRES;
        var end = new Nearest(link.to(), snap, snap);
        mesh.offerBuilt(end);
        Polygon to = end.polygon;
        if (to != null) {
            found.add(
                    new Portal(x, z, x, z, to.tile.slot, to, link.between(link.from(), end.point)));
        }
    }
}
