package org.ragnavoxel.physics.internal.ground;

import java.util.function.IntConsumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/** Finds the triangles of the ground in a box. For one thread at a time. */
public final class GroundTriangles {
    /** Takes a triangle in world metres, whose vectors are used again for the next. */
    public interface Visitor {
        void visit(Vector3dc a, Vector3dc b, Vector3dc c);
    }

    /** A tile's triangles reach at most this many cells past its border. */
    private static final int OVERHANG_CELLS = 2;

    private final Vector3d corner = new Vector3d();
    private final Vector3d low = new Vector3d();
    private final Vector3d high = new Vector3d();
    private final Vector3d[] points = {new Vector3d(), new Vector3d(), new Vector3d()};
    private final IntConsumer placer;
    private TriangleMesh mesh = TriangleMesh.NONE;

    public GroundTriangles(Visitor visitor) {
        placer =
                triangle ->
                        visitor.visit(
                                mesh.point(triangle, 0, points[0]).add(corner),
                                mesh.point(triangle, 1, points[1]).add(corner),
                                mesh.point(triangle, 2, points[2]).add(corner));
    }

    /** Visits those whose bounds touch a box, and returns whether all the tiles there are built. */
    public boolean visit(GroundColliders colliders, Vector3dc min, Vector3dc max) {
        GroundTiles ground = colliders.tiles;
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
                        mesh = tile.triangles();
                        corner.set(x, y, z).mul(tileMetres);
                        tile.grid().forEachIn(min.sub(corner, low), max.sub(corner, high), placer);
                    }
                }
            }
        }
        return complete;
    }

    /**
     * Returns whether all the tiles that a visit of a box reads are built, and as they were at a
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
}
