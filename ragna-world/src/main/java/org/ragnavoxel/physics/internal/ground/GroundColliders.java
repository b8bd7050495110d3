package org.ragnavoxel.physics.internal.ground;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.ColliderCounts;
import org.ragnavoxel.world.VoxelWorld;

/** The colliders of a world, in tiles that exist while a {@link TileLease} holds them. */
public final class GroundColliders implements ColliderCounts {
    /** Tiles are built for where a body will be this much later, but no further than a distance. */
    private static final double AHEAD_SECONDS = 0.5;

    private static final double MAX_AHEAD_METRES = 32;
    private static final double AHEAD_MARGIN_METRES = 0.75;
    private static final Vector3dc STILL = new Vector3d();

    private static final int LEVEL = 2;
    private static final int CELLS_SIDEWAYS = 6;
    private static final int[] UP = {Quad.POS_Y};
    private static final int[] WAYS_OUT = {
        Quad.POS_Y, Quad.POS_X, Quad.NEG_X, Quad.POS_Z, Quad.NEG_Z
    };
    private static final int STEPS_KEPT_UNUSED = 180;
    private static final int STEPS_YIELDED = 3;
    private static final int STEPS_BETWEEN_YIELDS = 10;
    private static final int STEPS_BEFORE_RETRY = 60;

    /** Past this many tiles, unused ones are freed even while no step is taken. */
    private static final int MOST_IDLE_TILES = 4096;

    private final VoxelWorld world;
    private final PhysicsJobs jobs;
    private final PhysicsMaterials materials;
    private final int level;
    private final double tilesPerMetre;
    private final TileCover wanted = new TileCover();
    private final Map<SectionKey, ColliderTile> tiles = new HashMap<>();
    private final Set<ColliderTile> toBuild = new LinkedHashSet<>();
    private final List<ColliderTile> toSwap = new ArrayList<>();
    private final Set<ColliderTile> toPlace = new TreeSet<>(ColliderTile.ORDER);
    private int building;
    private long steps;
    private long builds;
    private int wetTiles;
    private long swaps;
    private long unshown;
    private boolean awaitedYield;
    private long yieldsUntil = -STEPS_BETWEEN_YIELDS;

    public GroundColliders(VoxelWorld world, PhysicsJobs jobs, PhysicsMaterials materials) {
        this.world = world;
        this.jobs = jobs;
        this.materials = materials;
        level = Math.max(LEVEL, world.finestLevel());
        tilesPerMetre = 1 / (cellMetres() * SectionKey.CELLS);
    }

    /** Moves a lease to the tiles that a box touches, which are built at leisure. */
    public void holdAround(TileLease lease, Vector3dc point, double metres) {
        wanted.set(point, point, metres, STILL, 0, tilesPerMetre);
        moveToWanted(lease.held, null, false);
    }

    /**
     * Moves a lease to the tiles on the path of a box, which go ahead of streaming. It needs those
     * within a margin of the path of the next seconds, and holds some more.
     *
     * @param scene that is to have them, and takes no step now
     */
    public void holdPath(
            TileLease lease,
            @Nullable PhysxScene scene,
            Vector3dc min,
            Vector3dc max,
            double margin,
            Vector3dc velocity,
            double seconds) {
        double ahead = seconds + Math.min(AHEAD_SECONDS, MAX_AHEAD_METRES / velocity.length());
        if (scene != null && !scene.equals(lease.scene)) {
            lease.scene = scene;
            lease.held.forEach((x, y, z) -> tileAt(x, y, z).join(scene));
            lease.needed.forEach((x, y, z) -> tileAt(x, y, z).join(scene));
        }
        if (!lease.held.surrounds(min, max, margin + AHEAD_MARGIN_METRES, velocity, ahead)) {
            wanted.set(min, max, margin + AHEAD_MARGIN_METRES, velocity, ahead, tilesPerMetre);
            moveToWanted(lease.held, scene, true);
        }
        if (!lease.needed.surrounds(min, max, margin, velocity, seconds)) {
            wanted.set(min, max, margin, velocity, seconds, tilesPerMetre);
            lease.knownReady &= !moveToWanted(lease.needed, scene, true);
        }
    }

    /** Lets go of a lease's tiles. */
    public void release(TileLease lease) {
        wanted.clear();
        moveToWanted(lease.held, null, false);
        moveToWanted(lease.needed, null, false);
    }

    /** Returns whether that has changed anything. */
    private boolean moveToWanted(TileCover cover, @Nullable PhysxScene scene, boolean urgent) {
        if (wanted.isSameAs(cover)) {
            return false;
        }
        wanted.forEach((x, y, z) -> take(x, y, z, scene, urgent));
        cover.forEach(this::letGo);
        cover.copy(wanted, tilesPerMetre);
        return true;
    }

    /** Returns whether the tiles that a lease needs are built, with all changes up to a version. */
    public boolean isReady(TileLease lease, long version) {
        if (!lease.knownReady) {
            lease.knownReady = all(lease.needed, tile -> tile.has(version));
        }
        return lease.knownReady;
    }

    /**
     * Does the same for the tiles on the path of a box within a lease, and has those that are not
     * built go ahead of all others.
     */
    public boolean await(
            Vector3dc min,
            Vector3dc max,
            double margin,
            Vector3dc velocity,
            double seconds,
            long version) {
        wanted.set(min, max, margin, velocity, seconds, tilesPerMetre);
        return all(
                wanted,
                tile -> {
                    tile.awaited |= !tile.has(version);
                    return tile.has(version);
                });
    }

    /**
     * Returns whether a scene had ground all along the way that a box has come in the last step.
     *
     * @param back from where it is to where it was
     */
    public boolean coversMove(
            TileLease lease, PhysxScene scene, Vector3dc min, Vector3dc max, Vector3dc back) {
        if (lease.needed.surrounds(min, max, 0, back, 1)) {
            return true;
        }
        wanted.set(min, max, 0, back, 1, tilesPerMetre);
        return all(wanted, tile -> tile.isIn(scene));
    }

    private boolean all(TileCover cover, Predicate<ColliderTile> test) {
        boolean[] all = {true};
        cover.forEach(
                (x, y, z) -> {
                    ColliderTile tile = tiles.get(new SectionKey(level, x, y, z));
                    all[0] &= tile != null && test.test(tile);
                });
        return all[0];
    }

    public double cellMetres() {
        return Units.cellMetres(level);
    }

    /** Returns whether a point is inside the colliders that are built. */
    public boolean isHard(double x, double y, double z) {
        ColliderTile tile = tiles.get(new SectionKey(level, tileAt(x), tileAt(y), tileAt(z)));
        return tile != null
                && tile.built != null
                && tile.built.isHard(voxelAt(x), voxelAt(y), voxelAt(z));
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
        ColliderTile tile = tiles.get(new SectionKey(level, tileX, tileY, tileZ));
        return tile == null ? null : tile.liquid();
    }

    public void changed(Box voxels, long version) {
        Box cells = voxels.touched(level);
        // A tile depends on a border of its neighbours' cells.
        Box near = cells.touched(Units.BLOCK_LEVEL);
        near.moved(-1, -1, -1)
                .union(near.moved(1, 1, 1))
                .forEach(
                        (x, y, z) -> {
                            ColliderTile tile = tiles.get(new SectionKey(level, x, y, z));
                            if (tile != null && TileMesher.cellsOf(tile.key).overlaps(cells)) {
                                tile.changedIn = Math.max(tile.changedIn, version);
                                tile.awaited |= tile.urgent && tile.built != null;
                                wantBuilt(tile);
                            }
                        });
    }

    /**
     * Hands tiles to workers: those that bodies need, and a few of the others.
     *
     * @param sparingly whether PhysX needs the cores more than the tiles that nothing waits for
     */
    public void startBuilding(boolean sparingly) {
        if (!toBuild.isEmpty()) {
            int workers = jobs.system().workers();
            int most = 32 + 4 * workers;
            int few = Math.ceilDiv(workers, 4);
            if (isYielding()) {
                startBuilding(true, awaitedYield ? few : most, 0);
                startBuilding(false, few, 0);
                return;
            }
            startBuilding(true, most, workers);
            startBuilding(false, sparingly ? few : most, sparingly ? few : workers);
        }
    }

    private void startBuilding(boolean awaited, int mostIfUrgent, int mostOtherwise) {
        for (var each = toBuild.iterator(); each.hasNext(); ) {
            ColliderTile tile = each.next();
            if (tile.leases == 0) {
                each.remove();
            } else if (tile.awaited == awaited
                    && tile.retryIn <= steps
                    && building < (tile.urgent ? mostIfUrgent : mostOtherwise)) {
                each.remove();
                build(tile);
            }
        }
    }

    /**
     * Builds few tiles at a time until the picture has the world as it is now, or for a few steps.
     * The shards of a blast want so many that its hole would else wait for them.
     *
     * @param awaitedToo whether that goes for the tiles without which a body cannot move
     */
    public void yieldToPicture(boolean awaitedToo) {
        if (steps >= yieldsUntil + STEPS_BETWEEN_YIELDS) {
            yieldsUntil = steps + STEPS_YIELDED;
            unshown = world.version();
            awaitedYield = awaitedToo;
        }
    }

    /** Returns whether the picture is still to go first. */
    public boolean isYielding() {
        return steps < yieldsUntil
                && world.view().filter(view -> view.shownVersion() < unshown).isPresent();
    }

    /** Stops yielding, and lets the tiles whose builds have failed be tried again at once. */
    public void hurry() {
        unshown = Long.MIN_VALUE;
        toBuild.forEach(tile -> tile.retryIn = 0);
    }

    /** Frees the unused tiles that no step has seen, if they have piled up. */
    public void trim() {
        if (tiles.size() > MOST_IDLE_TILES) {
            free(tile -> !tile.isInAnyScene());
        }
    }

    /** Takes finished tiles for the old ones, and names each that differs. */
    public void swap(Consumer<SectionKey> differs) {
        for (ColliderTile tile : toSwap) {
            wetTiles -= tile.liquid() == null ? 0 : 1;
            if (tile.swap()) {
                differs.accept(tile.key);
            }
            wetTiles += tile.liquid() == null ? 0 : 1;
            wantBuilt(tile);
        }
        swaps += toSwap.size();
        toPlace.addAll(toSwap);
        toSwap.clear();
    }

    /** Gives the scenes the tiles that have been swapped, as a step starts. */
    public void place() {
        toPlace.forEach(ColliderTile::place);
        toPlace.clear();
    }

    /** Counts a step, and now and then frees the tiles that have long been unused. */
    public void sweep() {
        if (++steps % 30 == 0) {
            free(tile -> steps - tile.unusedSince > STEPS_KEPT_UNUSED);
        }
    }

    /** Takes every tile out of a scene that is about to close. */
    public void leave(PhysxScene scene) {
        tiles.values().forEach(tile -> tile.leave(scene));
    }

    public boolean isSettled() {
        return toBuild.isEmpty() && building == 0 && toSwap.isEmpty();
    }

    /** Returns a number that changes whenever any tile has been replaced. */
    public long swaps() {
        return swaps;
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
                triangles += tile.triangles().count();
                pending += tile.building || toBuild.contains(tile) ? 1 : 0;
            }
        }
        return new Count(meshes, triangles, pending);
    }

    /** Frees every tile, between steps and with no job under way. */
    public void clear() {
        tiles.values().forEach(ColliderTile::free);
        tiles.clear();
        wetTiles = 0;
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
            wetTiles -= tile.liquid() == null ? 0 : 1;
            tiles.remove(tile.key);
            toPlace.remove(tile);
        }
    }

    private ColliderTile tileAt(int x, int y, int z) {
        return tiles.computeIfAbsent(new SectionKey(level, x, y, z), ColliderTile::new);
    }

    private void take(int x, int y, int z, @Nullable PhysxScene scene, boolean urgent) {
        ColliderTile tile = tileAt(x, y, z);
        tile.leases++;
        tile.urgent |= urgent;
        if (scene != null) {
            tile.join(scene);
        }
        wantBuilt(tile);
    }

    private void letGo(int x, int y, int z) {
        ColliderTile tile = tileAt(x, y, z);
        if (--tile.leases == 0) {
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
        TriangleMesh before = tile.triangles();
        tile.building = true;
        tile.awaited = false;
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

    private int voxelAt(double metres) {
        return (int) Math.floor(TileVoxels.CELL * metres / cellMetres());
    }

    TileMesher.@Nullable Built builtAt(int x, int y, int z) {
        ColliderTile tile = tiles.get(new SectionKey(level, x, y, z));
        return tile == null ? null : tile.built;
    }

    int tileAt(double metres) {
        return (int) Math.floor(metres / cellMetres()) >> Units.BLOCK_LEVEL;
    }
}
