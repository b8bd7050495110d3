package org.ragnavoxel.physics.internal.ground;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.ColliderCounts;
import org.ragnavoxel.world.VoxelWorld;

/** The colliders of a world, in tiles that exist while a {@link Lease} holds them. */
public final class GroundColliders implements ColliderCounts {
    /** The tiles that one body or focus needs. */
    public static final class Lease {
        private @Nullable Box held;
        private @Nullable Box knownReady;

        /** Makes the next check look at every tile again. */
        public void doubt() {
            knownReady = null;
        }
    }

    private static final int LEVEL = 2;
    private static final int CELLS_SIDEWAYS = 6;
    private static final int[] UP = {Quad.POS_Y};
    private static final int[] WAYS_OUT = {
        Quad.POS_Y, Quad.POS_X, Quad.NEG_X, Quad.POS_Z, Quad.NEG_Z
    };
    private static final int STEPS_KEPT_UNUSED = 180;
    private static final int STEPS_BEFORE_RETRY = 60;

    /** Past this many tiles, unused ones are freed even while no step is taken. */
    private static final int MOST_IDLE_TILES = 4096;

    private final VoxelWorld world;
    private final PhysicsJobs jobs;
    private final PhysicsMaterials materials;
    private final int level;
    private final Map<SectionKey, ColliderTile> tiles = new HashMap<>();
    private final Set<ColliderTile> toBuild = new LinkedHashSet<>();
    private final List<ColliderTile> toSwap = new ArrayList<>();
    private final Set<ColliderTile> toPlace = new TreeSet<>(ColliderTile.ORDER);
    private int building;
    private long steps;
    private long builds;

    public GroundColliders(VoxelWorld world, PhysicsJobs jobs, PhysicsMaterials materials) {
        this.world = world;
        this.jobs = jobs;
        this.materials = materials;
        level = Math.max(LEVEL, world.finestLevel());
    }

    /**
     * Returns the tiles that a box touches, given its corners in metres.
     *
     * @param last returned in place of an equal box, since most steps change nothing
     */
    public Box tilesIn(Vector3dc min, Vector3dc max, @Nullable Box last) {
        int x0 = tileAt(min.x());
        int y0 = tileAt(min.y());
        int z0 = tileAt(min.z());
        int x1 = tileAt(max.x()) + 1;
        int y1 = tileAt(max.y()) + 1;
        int z1 = tileAt(max.z()) + 1;
        if (last != null
                && last.minX() == x0
                && last.minY() == y0
                && last.minZ() == z0
                && last.maxX() == x1
                && last.maxY() == y1
                && last.maxZ() == z1) {
            return last;
        }
        return new Box(x0, y0, z0, x1, y1, z1);
    }

    /** Moves a lease to the tiles that a box touches. Urgent ones go ahead of streaming. */
    public void hold(Lease lease, Vector3dc min, Vector3dc max, boolean urgent) {
        move(lease, tilesIn(min, max, lease.held), urgent);
    }

    /** Lets go of a lease's tiles. */
    public void release(Lease lease) {
        move(lease, null, false);
    }

    private void move(Lease lease, @Nullable Box box, boolean urgent) {
        Box before = lease.held;
        if (box != null && box.equals(before)) {
            return;
        }
        lease.held = box;
        lease.knownReady = null;
        if (box != null) {
            box.forEach((x, y, z) -> take(new SectionKey(level, x, y, z), urgent));
        }
        if (before != null) {
            before.forEach((x, y, z) -> letGo(tiles.get(new SectionKey(level, x, y, z))));
        }
    }

    /** Returns whether tiles of a lease are built, with all changes up to a version. */
    public boolean isReady(Lease lease, Box box, long version) {
        if (lease.knownReady != null && lease.knownReady.contains(box)) {
            return true;
        }
        for (int y = box.minY(); y < box.maxY(); y++) {
            for (int z = box.minZ(); z < box.maxZ(); z++) {
                for (int x = box.minX(); x < box.maxX(); x++) {
                    ColliderTile tile = tiles.get(new SectionKey(level, x, y, z));
                    if (tile == null || !tile.has(version)) {
                        return false;
                    }
                }
            }
        }
        lease.knownReady = box;
        return true;
    }

    public double cellMetres() {
        return Units.cellMetres(level);
    }

    /** Returns whether a point is inside the colliders that are built. */
    public boolean isHard(double x, double y, double z) {
        ColliderTile tile = tiles.get(new SectionKey(level, tileAt(x), tileAt(y), tileAt(z)));
        return tile != null
                && tile.built != null
                && tile.built.cells().get(cellAt(x), cellAt(y), cellAt(z)) != 0;
    }

    /**
     * Returns a short move that gets a point out of the colliders, or null if it is not in them.
     */
    public @Nullable Vector3d wayOut(Vector3dc point) {
        if (!isHard(point.x(), point.y(), point.z())) {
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

    public void changed(Box voxels, long version) {
        Box cells = voxels.touched(level);
        for (ColliderTile tile : tiles.values()) {
            if (TileMesher.cellsOf(tile.key).overlaps(cells)) {
                tile.changedIn = Math.max(tile.changedIn, version);
                wantBuilt(tile);
            }
        }
    }

    /** Hands tiles to workers: those that bodies need, and a few of the others. */
    public void startBuilding() {
        int workers = jobs.system().workers();
        for (var each = toBuild.iterator(); each.hasNext(); ) {
            ColliderTile tile = each.next();
            if (tile.leases == 0) {
                each.remove();
            } else if (tile.retryIn <= steps
                    && building < (tile.urgent ? 32 + 4 * workers : workers)) {
                each.remove();
                build(tile);
            }
        }
    }

    /** Lets the tiles whose builds have failed be tried again at once. */
    public void hurryRetries() {
        toBuild.forEach(tile -> tile.retryIn = 0);
    }

    /** Frees the unused tiles that no step has seen, if they have piled up. */
    public void trim() {
        if (tiles.size() > MOST_IDLE_TILES) {
            free(tile -> !tile.isInScene());
        }
    }

    /** Takes finished tiles for the old ones, and names each that differs. */
    public void swap(Consumer<SectionKey> differs) {
        for (ColliderTile tile : toSwap) {
            if (tile.swap()) {
                differs.accept(tile.key);
            }
            wantBuilt(tile);
        }
        toPlace.addAll(toSwap);
        toSwap.clear();
    }

    /** Gives the scene the tiles that have been swapped, as a step starts. */
    public void place(PhysxScene scene) {
        toPlace.forEach(tile -> tile.place(scene));
        toPlace.clear();
    }

    /** Counts a step, and now and then frees the tiles that have long been unused. */
    public void sweep() {
        if (++steps % 30 == 0) {
            free(tile -> steps - tile.unusedSince > STEPS_KEPT_UNUSED);
        }
    }

    public void originMoved(PhysxScene scene) {
        for (ColliderTile tile : tiles.values()) {
            if (tile.mesh != null) {
                tile.mesh.place(scene);
            }
        }
    }

    public boolean isSettled() {
        return toBuild.isEmpty() && building == 0 && toSwap.isEmpty();
    }

    /** Returns how many tiles have been built so far. */
    public long builds() {
        return builds;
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
                meshes += tile.mesh == null ? 0 : 1;
                triangles += tile.points().length / 6;
                pending += tile.building || toBuild.contains(tile) ? 1 : 0;
            }
        }
        return new Count(meshes, triangles, pending);
    }

    /** Frees every tile, between steps and with no job under way. */
    public void clear() {
        tiles.values().forEach(ColliderTile::free);
        tiles.clear();
        toBuild.clear();
        toPlace.clear();
        toSwap.clear();
    }

    private void free(Predicate<ColliderTile> ifUnused) {
        List<ColliderTile> unused =
                tiles.values().stream()
                        .filter(tile -> tile.leases == 0 && !tile.building && ifUnused.test(tile))
                        .sorted(ColliderTile.ORDER)
                        .toList();
        for (ColliderTile tile : unused) {
            tile.free();
            tiles.remove(tile.key);
            toPlace.remove(tile);
        }
    }

    private void take(SectionKey key, boolean urgent) {
        ColliderTile tile = tiles.computeIfAbsent(key, ColliderTile::new);
        tile.leases++;
        tile.urgent |= urgent;
        wantBuilt(tile);
    }

    private void letGo(@Nullable ColliderTile tile) {
        if (tile != null && --tile.leases == 0) {
            tile.unusedSince = steps;
            tile.urgent = false;
        }
    }

    private void wantBuilt(ColliderTile tile) {
        if (tile.leases > 0 && !tile.building && !tile.has(Long.MAX_VALUE)) {
            toBuild.add(tile);
        }
    }

    private void build(ColliderTile tile) {
        var snapshot = new TerrainSnapshot(world);
        if (snapshot.level() == 0) {
            snapshot.including(world, TileMesher.cellsOf(tile.key).scaled(1 << level));
        }
        float[] before = tile.points();
        tile.building = true;
        building++;
        jobs.run(
                tile.urgent,
                () -> new TileMesher(tile.key, materials).build(snapshot, before),
                built -> {
                    building--;
                    builds++;
                    tile.next = built;
                    toSwap.add(tile);
                },
                () -> {
                    building--;
                    tile.building = false;
                    tile.retryIn = steps + STEPS_BEFORE_RETRY;
                    wantBuilt(tile);
                });
    }

    private int cellAt(double metres) {
        return (int) Math.floor(metres / cellMetres());
    }

    private int tileAt(double metres) {
        return cellAt(metres) >> Units.BLOCK_LEVEL;
    }
}
