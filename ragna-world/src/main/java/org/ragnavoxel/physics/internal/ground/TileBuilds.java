package org.ragnavoxel.physics.internal.ground;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.VoxelWorld;

/** Has workers build the tiles that are wanted, in order of need, and swaps them in. */
public final class TileBuilds {
    private static final int STEPS_YIELDED = 3;
    private static final int STEPS_BETWEEN_YIELDS = 10;
    private static final int STEPS_BEFORE_RETRY = 60;

    /** Each so many tiles that there are allow one more build at a time, for many players. */
    private static final int TILES_A_BUILD = 32;

    private static final int SPARE_BUILDS = 32;
    private static final Predicate<ColliderTile> AWAITED = tile -> tile.awaited;

    public @Nullable TileCache cache;

    private final VoxelWorld world;
    private final PhysicsJobs jobs;
    private final PhysicsMaterials materials;
    private final GroundTiles tiles;
    private final int level;
    private final Set<ColliderTile> toBuild = new LinkedHashSet<>();
    private final List<ColliderTile> toSwap = new ArrayList<>();
    private final Set<ColliderTile> toPlace = new TreeSet<>(ColliderTile.ORDER);
    private final SpareTiles spares = new SpareTiles();
    private int building;
    private long steps;
    private long builds;
    private long swaps;
    private long unshown;
    private boolean awaitedYield;
    private long yieldsUntil = -STEPS_BETWEEN_YIELDS;

    TileBuilds(VoxelWorld world, PhysicsJobs jobs, PhysicsMaterials materials, GroundTiles tiles) {
        this.world = world;
        this.jobs = jobs;
        this.materials = materials;
        this.tiles = tiles;
        level = tiles.level;
    }

    void changed(Box voxels, long version) {
        Box cells = voxels.touched(level);
        // A tile depends on a border of its neighbours' cells.
        new Box(
                        cells.minX() - TileMesher.RIM_CELLS,
                        cells.minY() - TileMesher.RIM_CELLS,
                        cells.minZ() - TileMesher.RIM_CELLS,
                        cells.maxX() + TileMesher.RIM_CELLS,
                        cells.maxY() + TileMesher.RIM_CELLS,
                        cells.maxZ() + TileMesher.RIM_CELLS)
                .touched(Units.BLOCK_LEVEL)
                .forEach(
                        (x, y, z) -> {
                            ColliderTile tile = tiles.find(x, y, z);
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
    public void start(boolean sparingly) {
        if (!toBuild.isEmpty()) {
            int workers = jobs.system().workers();
            int most = 4 * workers + Math.max(SPARE_BUILDS, tiles.all().size() / TILES_A_BUILD);
            int few = Math.ceilDiv(workers, 4);
            if (isYielding()) {
                start(AWAITED, awaitedYield ? few : most, 0, false);
                start(AWAITED.negate(), few, 0, false);
                return;
            }
            // A busy server lets debris hang in the air, so that its players need not stand still.
            boolean rationed = isBehind() && world.view().isEmpty();
            if (rationed) {
                start(tile -> tile.essential, most, 0, true);
                most = 4 * workers + SPARE_BUILDS;
            }
            start(AWAITED, most, workers, rationed);
            start(AWAITED.negate(), sparingly ? few : most, sparingly ? few : workers, rationed);
        }
    }

    private void start(
            Predicate<ColliderTile> chosen, int mostIfUrgent, int mostOtherwise, boolean rationed) {
        for (var each = toBuild.iterator(); each.hasNext() && building < mostIfUrgent; ) {
            ColliderTile tile = each.next();
            if (tile.leases == 0) {
                each.remove();
                tile.queued = false;
            } else if (chosen.test(tile)
                    && tile.retryIn <= steps
                    && building < (tile.urgent ? mostIfUrgent : mostOtherwise)) {
                each.remove();
                tile.queued = false;
                // With no picture to pass, tiles ahead of need would only hold up the chunks that
                // they read.
                build(
                        tile,
                        rationed
                                ? tile.essential
                                : tile.urgent && (tile.awaited || world.view().isPresent()));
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

    /** Takes finished tiles for the old ones, and names each that differs. */
    public void swap(Consumer<SectionKey> differs) {
        for (ColliderTile tile : toSwap) {
            if (tiles.swap(tile)) {
                differs.accept(tile.key);
            }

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

    /** Returns whether more tiles are wanted than there are workers. */
    public boolean isBehind() {
        return building + toBuild.size() > jobs.system().workers();
    }

    public boolean isSettled() {
        return toBuild.isEmpty() && building == 0 && toSwap.isEmpty();
    }

    /** Returns a number that changes whenever any tile has been replaced. */
    public long swaps() {
        return swaps;
    }

    /** Returns how many tiles have been built so far. */
    public long count() {
        return builds;
    }

    void step() {
        steps++;
    }

    /** Forgets a tile that is freed. */
    void forget(ColliderTile tile) {
        toBuild.remove(tile);
        toPlace.remove(tile);
        spares.add(tile.key, tile.built, tiles.all().size());
    }

    void clear() {
        toBuild.clear();
        toPlace.clear();
        toSwap.clear();
        spares.clear();
    }

    void wantBuilt(ColliderTile tile) {
        if (tile.leases > 0 && !tile.building && !tile.serves(tile.forBodies, Long.MAX_VALUE)) {
            toBuild.add(tile);
            tile.queued = true;
        }
    }

    /** Returns the work that a tile lacks, which for one that is up to date is only its mesh. */
    private Callable<TileMesher.Built> workFor(ColliderTile tile) {
        TileMesher.Built known = tile.built;
        if (known != null && tile.has(Long.MAX_VALUE)) {
            return () -> known.cooked(tile.key);
        }
        var snapshot = new TerrainSnapshot(world);
        if (snapshot.level() == 0) {
            snapshot.including(world, TileMesher.cellsOf(tile.key).scaled(1 << level));
        }
        TileMesher.Built earlier = known != null ? known : spares.take(tile.key);
        TileCache shared = cache;
        boolean cooks = tile.forBodies;
        TriangleMesh cooked = tile.mesh == null ? TriangleMesh.NONE : tile.triangles();
        return () -> {
            TileMesher.Built built =
                    shared == null
                            ? new TileMesher(tile.key, materials).build(snapshot, earlier)
                            : shared.build(tile.key, materials, snapshot, earlier);
            return cooks && !built.triangles().isSameAs(cooked) ? built.cooked(tile.key) : built;
        };
    }

    private void build(ColliderTile tile, boolean urgent) {
        Callable<TileMesher.Built> work = workFor(tile);
        tile.building = true;
        tile.awaited = false;
        building++;
        jobs.run(
                urgent,
                work,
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
}
