package org.ragnavoxel.nav.internal.mesh;

import static org.ragnavoxel.nav.internal.columns.Patch.CELL_METRES;
import static org.recast4j.recast.RecastConstants.RC_MESH_NULL_IDX;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.nav.internal.columns.Patch;
import org.ragnavoxel.nav.internal.columns.Voxels;
import org.recast4j.recast.PolyMesh;

/** The mesh of 8 by 8 m at all heights. A worker makes it, and the world's thread links it. */
public final class Tile {
    static final int EDGE = Patch.EDGE;
    static final double METRES = EDGE * CELL_METRES;

    /** How far the end of a link may be from the mesh. */
    static final double SNAP_METRES = 0.6;

    /** A link, and the polygon that it starts on. */
    record Exit(Polygon polygon, Link link) {}

    final TileSlot slot;
    final double minX;
    final double minZ;
    final List<Polygon> polygons = new ArrayList<>();
    final List<Exit> exits = new ArrayList<>();
    private final Sheet[] sheets;

    /** For each corner of columns, whether some wall ends there. */
    private final long[] wallCorners = new long[(EDGE + 1) * (EDGE + 1) / Long.SIZE + 1];

    /** Whether its polygons have their portals. */
    boolean linked;

    /**
     * Builds it.
     *
     * @param marked the ladders and doors that start in or near it
     */
    Tile(TileSlot slot, Gait gait, Patch[] patches, List<Link> marked) {
        this.slot = slot;
        minX = slot.x * METRES;
        minZ = slot.z * METRES;
        var ground = new Ground(gait, patches);
        var outlines = new Outlines(new Floors(ground));
        sheets = outlines.sheets.toArray(Sheet[]::new);
        for (int i = 0; i < outlines.polygons.npolys; i++) {
            polygons.add(polygonOf(outlines.polygons, i));
        }
        var links = new LinkFinder(ground, this);
        polygons.forEach(links::addFrom);
        for (Link each : marked) {
            Link link = each.crossing() == Crossing.CLIMB ? links.fitLadder(each) : each;
            if (link != null) {
                var start = new Nearest(link.from(), SNAP_METRES, SNAP_METRES);
                start.offer(this);
                if (start.polygon != null) {
                    exits.add(new Exit(start.polygon, link.between(start.point, link.to())));
                }
            }
        }
    }

    /** Returns the tile that a coordinate in metres lies in. */
    static int around(double metres) {
        return (int) Math.floor(metres / METRES);
    }

    boolean hasWallAt(int x, int z) {
        int bit = z * (EDGE + 1) + x;
        return (wallCorners[bit / Long.SIZE] >>> bit & 1) != 0;
    }

    /** Returns whether a point of the tile has a floor within some metres over or under it. */
    boolean hasFloor(double x, double y, double z, double metres) {
        int columnX = (int) ((x - minX) / CELL_METRES);
        int columnZ = (int) ((z - minZ) / CELL_METRES);
        for (Sheet sheet : sheets) {
            int height = sheet.at(columnX, columnZ);
            if (height != Sheet.NONE && Math.abs(Voxels.metres(height) - y) <= metres) {
                return true;
            }
        }
        return false;
    }

    /** Lets go of the tiles around it. */
    void unlink() {
        if (linked) {
            linked = false;
            for (Polygon polygon : polygons) {
                polygon.setPortals(Portal.NONE);
            }
        }
    }

    private Polygon polygonOf(PolyMesh mesh, int index) {
        int at = 2 * mesh.nvp * index;
        int count = 0;
        while (count < mesh.nvp && mesh.polys[at + count] != RC_MESH_NULL_IDX) {
            count++;
        }
        byte[] corners = new byte[2 * count];
        int[] past = new int[count];
        for (int i = 0; i < count; i++) {
            corners[2 * i] = (byte) mesh.verts[3 * mesh.polys[at + i]];
            corners[2 * i + 1] = (byte) mesh.verts[3 * mesh.polys[at + i] + 2];
            // Recast sets the highest of 16 bits for an edge on the tile's border.
            int next = mesh.polys[at + mesh.nvp + i];
            past[i] =
                    next == RC_MESH_NULL_IDX
                            ? Polygon.WALL
                            : next >= 0x8000 ? Polygon.NEXT_TILE : next;
        }
        var polygon = new Polygon(this, sheets[mesh.regs[index] - 1], corners, past);
        for (int i = 0; i < 2 * count; i++) {
            if (polygon.isWall(i / 2)) {
                int bit = polygon.columnZ((i + 1) / 2) * (EDGE + 1) + polygon.columnX((i + 1) / 2);
                wallCorners[bit / Long.SIZE] |= 1L << bit;
            }
        }
        return polygon;
    }
}
