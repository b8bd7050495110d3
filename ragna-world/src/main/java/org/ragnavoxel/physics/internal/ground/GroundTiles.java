package org.ragnavoxel.physics.internal.ground;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.world.internal.hooks.ColliderCounts;

/** The tiles of the ground by place, and what those that are built say about a point. */
public final class GroundTiles implements ColliderCounts {
    private static final int LEVEL = 2;
    private static final int CELLS_SIDEWAYS = 6;
    private static final int[] UP = {Quad.POS_Y};
    private static final int[] WAYS_OUT = {
        Quad.POS_Y, Quad.POS_X, Quad.NEG_X, Quad.POS_Z, Quad.NEG_Z
    };

    final int level;
    private final Map<SectionKey, ColliderTile> tiles = new HashMap<>();
    private int wetTiles;
    private long version;

    GroundTiles(int finestLevel) {
        level = Math.max(LEVEL, finestLevel);
    }

    /** Returns a number that rises whenever a tile takes another collider or is freed. */
    public long version() {
        return version;
    }

    public double cellMetres() {
        return Units.cellMetres(level);
    }

    /** Returns whether a point is inside the colliders that are built. */
    public boolean isHard(double x, double y, double z) {
        ColliderTile tile = find(tileAt(x), tileAt(y), tileAt(z));
        return tile != null
                && tile.built != null
                && tile.built.hard().contains(voxelAt(x), voxelAt(y), voxelAt(z));
    }

    /**
     * Returns a short move that gets a point out of the colliders, or null if it is not in them.
     */
    public @Nullable Vector3d wayOut(Vector3dc point) {
        // A smooth slope cuts through the voxels on its surface.
        if (!isHard(point.x(), point.y(), point.z())
                || !isHard(point.x(), point.y() + cellMetres() / TileVoxels.CELL, point.z())) {
            return null;
        }
        var way = new Vector3d();
        for (int cells = 1; ; cells++) {
            for (int face : cells <= CELLS_SIDEWAYS ? WAYS_OUT : UP) {
                way.set(Quad.normal(face, 0), Quad.normal(face, 1), Quad.normal(face, 2))
                        .mul(cells * cellMetres());
                if (!isHard(point.x() + way.x, point.y() + way.y, point.z() + way.z)) {
                    return way;
                }
            }
        }
    }

    /** Returns the liquid that the tiles that are built have at a point, or air. */
    int liquidAt(double x, double y, double z) {
        TileLiquid liquid = hasLiquid() ? liquidIn(tileAt(x), tileAt(y), tileAt(z)) : null;
        return liquid == null ? Palette.AIR : liquid.idAt(x, y, z);
    }

    /** Visits the edges of the triangles that come near a point. The vectors are reused. */
    public void forEachEdge(
            Vector3dc around, double metres, BiConsumer<Vector3dc, Vector3dc> edge) {
        Vector3d[] at = {new Vector3d(), new Vector3d(), new Vector3d()};
        var nearest = new Vector3d();
        for (ColliderTile tile : tiles.values()) {
            double size = tile.key.metres();
            Vector3d corner = new Vector3d(tile.key.x(), tile.key.y(), tile.key.z()).mul(size);
            TriangleMesh mesh = tile.triangles();
            for (int i = 0; i < mesh.count() && corner.distance(around) < metres + 2 * size; i++) {
                for (int k = 0; k < 3; k++) {
                    mesh.point(i, k, at[k]).add(corner);
                }
                Intersectiond.findClosestPointOnTriangle(
                        at[0].x,
                        at[0].y,
                        at[0].z,
                        at[1].x,
                        at[1].y,
                        at[1].z,
                        at[2].x,
                        at[2].y,
                        at[2].z,
                        around.x(),
                        around.y(),
                        around.z(),
                        nearest);
                for (int k = 0; k < 3 && nearest.distance(around) < metres; k++) {
                    edge.accept(at[k], at[(k + 1) % 3]);
                }
            }
        }
    }

    /** Returns whether any tile holds liquid. */
    public boolean hasLiquid() {
        return wetTiles > 0;
    }

    /** Returns null for a tile that is dry, or is not built. */
    public @Nullable TileLiquid liquidIn(int tileX, int tileY, int tileZ) {
        ColliderTile tile = find(tileX, tileY, tileZ);
        return tile == null ? null : tile.liquid();
    }

    @Override
    public Count in(ChunkCoord chunk) {
        return count(chunk);
    }

    /** Counts the colliders that start in a chunk, or with null all of them. */
    public Count count(@Nullable ChunkCoord chunk) {
        int meshes = 0;
        int triangles = 0;
        int pending = 0;
        for (ColliderTile tile : tiles.values()) {
            int shift = level + Units.BLOCK_LEVEL;
            SectionKey key = tile.key;
            if (chunk == null
                    || chunk.equals(
                            ChunkCoord.ofVoxel(
                                    key.x() << shift, key.y() << shift, key.z() << shift))) {
                meshes += tile.triangles().count() == 0 ? 0 : 1;
                triangles += tile.triangles().count();
                pending += tile.building || tile.queued ? 1 : 0;
            }
        }
        return new Count(meshes, triangles, pending);
    }

    Collection<ColliderTile> all() {
        return tiles.values();
    }

    /** Returns a tile, which it adds if there is none. */
    ColliderTile at(int x, int y, int z) {
        return tiles.computeIfAbsent(new SectionKey(level, x, y, z), ColliderTile::new);
    }

    @Nullable ColliderTile find(int x, int y, int z) {
        return tiles.get(new SectionKey(level, x, y, z));
    }

    /** Has a tile take its next collider, and returns whether what lies on it must wake. */
    boolean swap(ColliderTile tile) {
        wetTiles -= tile.liquid() == null ? 0 : 1;
        boolean differs = tile.swap();
        tile.swappedIn = ++version;
        wetTiles += tile.liquid() == null ? 0 : 1;
        return differs;
    }

    void free(ColliderTile tile) {
        tile.free();
        version++;
        wetTiles -= tile.liquid() == null ? 0 : 1;
        tiles.remove(tile.key);
    }

    private int voxelAt(double metres) {
        return (int) Math.floor(TileVoxels.CELL * metres / cellMetres());
    }

    TileMesher.@Nullable Built builtAt(int x, int y, int z) {
        ColliderTile tile = find(x, y, z);
        return tile == null ? null : tile.built;
    }

    int tileAt(double metres) {
        return (int) Math.floor(metres / cellMetres()) >> Units.BLOCK_LEVEL;
    }
}
