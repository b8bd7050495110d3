package org.ragnavoxel.physics.internal.ground;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/**
 * A list of the ground's triangles in a box, in world metres. It reads a triangle's points only on
 * request, since most are never needed. For one thread at a time.
 */
public final class GroundTriangles {
    private record Placed(TriangleMesh mesh, TriangleGrid grid, Vector3dc corner) {}

    /** A tile's triangles reach at most this many cells past its border. */
    private static final int OVERHANG_CELLS = 2;

    private final Vector3d low = new Vector3d();
    private final Vector3d high = new Vector3d();
    private final List<Placed> tiles = new ArrayList<>();

    // For each triangle, the index of its tile here, and its own in that tile.
    private int[] tileIndices = new int[64];
    private int[] found = new int[64];

    private int count;

    public void clear() {
        tiles.clear();
        count = 0;
    }

    public int count() {
        return count;
    }

    /** Writes the least X, Y and Z of a triangle and then the greatest, widened by a margin. */
    public void bounds(int triangle, double margin, double[] out, int at) {
        Placed tile = tiles.get(tileIndices[triangle]);
        int own = found[triangle];
        for (int axis = 0; axis < 3; axis++) {
            double corner = tile.corner.get(axis);
            out[at + axis] = tile.grid.least(own, axis) + corner - margin;
            out[at + 3 + axis] = tile.grid.greatest(own, axis) + corner + margin;
        }
    }

    /** Writes the point of one of a triangle's three corners. */
    public void point(int triangle, int corner, Vector3d out) {
        Placed tile = tiles.get(tileIndices[triangle]);
        tile.mesh.point(found[triangle], corner, out).add(tile.corner);
    }

    /** Adds those whose bounds touch a box, and returns whether all the tiles there are built. */
    public boolean gather(GroundTiles ground, Vector3dc min, Vector3dc max) {
        double overhang = OVERHANG_CELLS * ground.cellMetres();
        double tileMetres = SectionKey.CELLS * ground.cellMetres();
        int toX = ground.tileAt(max.x() + overhang);
        int toY = ground.tileAt(max.y() + overhang);
        int toZ = ground.tileAt(max.z() + overhang);
        boolean complete = true;
        for (int y = ground.tileAt(min.y() - overhang); y <= toY; y++) {
            for (int z = ground.tileAt(min.z() - overhang); z <= toZ; z++) {
                for (int x = ground.tileAt(min.x() - overhang); x <= toX; x++) {
                    TileMesher.Built tile = ground.builtAt(x, y, z);
                    complete &= tile != null;
                    if (tile != null && tile.triangles().count() > 0) {
                        Vector3d corner = new Vector3d(x, y, z).mul(tileMetres);
                        add(new Placed(tile.triangles(), tile.grid(), corner), min, max);
                    }
                }
            }
        }
        return complete;
    }

    /**
     * Returns whether all the tiles that gathering in a box reads are built, and as they were at a
     * {@linkplain GroundTiles#version version} at which they all were built.
     */
    public static boolean isUnchanged(
            GroundTiles ground, Vector3dc min, Vector3dc max, long version) {
        if (ground.version() == version) {
            return true;
        }
        double overhang = OVERHANG_CELLS * ground.cellMetres();
        int toX = ground.tileAt(max.x() + overhang);
        int toY = ground.tileAt(max.y() + overhang);
        int toZ = ground.tileAt(max.z() + overhang);
        for (int y = ground.tileAt(min.y() - overhang); y <= toY; y++) {
            for (int z = ground.tileAt(min.z() - overhang); z <= toZ; z++) {
                for (int x = ground.tileAt(min.x() - overhang); x <= toX; x++) {
                    ColliderTile tile = ground.find(x, y, z);
                    if (tile == null || tile.built == null || tile.swappedIn > version) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private void add(Placed tile, Vector3dc min, Vector3dc max) {
        int room = count + tile.grid.mostFound();
        if (found.length < room) {
            found = Arrays.copyOf(found, 2 * room);
        }
        int end =
                tile.grid.find(min.sub(tile.corner, low), max.sub(tile.corner, high), found, count);
        if (tileIndices.length < end) {
            tileIndices = Arrays.copyOf(tileIndices, 2 * end);
        }
        Arrays.fill(tileIndices, count, end, tiles.size());
        tiles.add(tile);
        count = end;
    }
}
