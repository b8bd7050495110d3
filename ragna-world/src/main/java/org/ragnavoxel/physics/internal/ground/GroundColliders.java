package org.ragnavoxel.physics.internal.ground;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.world.VoxelWorld;

/** The colliders of a world, in tiles that exist while a {@link TileLease} holds them. */
public final class GroundColliders {
    /** Tiles are built for where a body will be this much later, but no further than a distance. */
    private static final double AHEAD_SECONDS = 0.5;

    private static final double MAX_AHEAD_METRES = 32;
    private static final double AHEAD_MARGIN_METRES = 0.75;

    /**
     * The shards of a blast fly all ways and soon land. They and other small bodies hold less, or
     * half of their tiles would never be touched.
     */
    private static final double SMALL_METRES = 1.5;

    private static final double SMALL_AHEAD_SECONDS = 0.2;

    /** For small bodies, and for characters, who need a wide margin already. */
    private static final double NARROW_MARGIN_METRES = 0.3;

    private static final Vector3dc STILL = new Vector3d();

    private static final int STEPS_KEPT_UNUSED = 300;

    /** Once so many tiles have been let go with no step taken, unused ones are freed. */
    private static final int MOST_IDLE_TILES = 4096;

    public final GroundTiles tiles;
    public final TileBuilds builds;

    private final double tilesPerMetre;
    private final TileCover wanted = new TileCover();

    /** The tiles that no lease holds, in the order in which they were let go. */
    private final Set<ColliderTile> unused = new LinkedHashSet<>();

    private int letGoSinceStep;
    private long steps;

    public GroundColliders(VoxelWorld world, PhysicsJobs jobs, PhysicsMaterials materials) {
        tiles = new GroundTiles(world.finestLevel());
        builds = new TileBuilds(world, jobs, materials, tiles);
        tilesPerMetre = 1 / (tiles.cellMetres() * SectionKey.CELLS);
    }

    /** Moves a lease to the tiles that a box touches, which are built at leisure. */
    public void holdAround(TileLease lease, Vector3dc point, double metres) {
        wanted.set(point, point, metres, STILL, 0, tilesPerMetre);
        moveToWanted(lease, lease.held, false);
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
        boolean small = lease.forBodies && min.distanceSquared(max) < SMALL_METRES * SMALL_METRES;
        double ahead =
                seconds
                        + Math.min(
                                small ? SMALL_AHEAD_SECONDS : AHEAD_SECONDS,
                                MAX_AHEAD_METRES / velocity.length());
        double wider =
                margin + (small || !lease.forBodies ? NARROW_MARGIN_METRES : AHEAD_MARGIN_METRES);
        if (scene != null && !scene.equals(lease.scene)) {
            lease.scene = scene;
            lease.held.forEach((x, y, z) -> tiles.at(x, y, z).join(scene));
            lease.needed.forEach((x, y, z) -> tiles.at(x, y, z).join(scene));
        }
        if (!lease.held.surrounds(min, max, wider, velocity, ahead)) {
            wanted.set(min, max, wider, velocity, ahead, tilesPerMetre);
            moveToWanted(lease, lease.held, true);
        }
        if (!lease.needed.surrounds(min, max, margin, velocity, seconds)) {
            wanted.set(min, max, margin, velocity, seconds, tilesPerMetre);
            lease.knownReady &= !moveToWanted(lease, lease.needed, true);
        }
    }

    /** Lets go of a lease's tiles. */
    public void release(TileLease lease) {
        wanted.clear();
        moveToWanted(lease, lease.held, false);
        moveToWanted(lease, lease.needed, false);
    }

    /** Returns whether that has changed anything. */
    private boolean moveToWanted(TileLease lease, TileCover cover, boolean urgent) {
        if (wanted.isSameAs(cover)) {
            return false;
        }
        wanted.forEach((x, y, z) -> take(x, y, z, lease, urgent));
        cover.forEach(this::letGo);
        cover.copy(wanted, tilesPerMetre);
        return true;
    }

    /** Returns whether the tiles that a lease needs are built, with all changes up to a version. */
    public boolean isReady(TileLease lease, long version) {
        if (!lease.knownReady) {
            lease.knownReady = all(lease.needed, tile -> tile.serves(lease.forBodies, version));
        }
        return lease.knownReady;
    }

    /**
     * Does the same for the tiles on the path of a box within a lease, and has those that are not
     * built go ahead of all others.
     */
    public boolean await(
            TileLease lease,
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
                    boolean serves = tile.serves(lease.forBodies, version);
                    tile.awaited |= !serves;
                    return serves;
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
                    ColliderTile tile = tiles.find(x, y, z);
                    all[0] &= tile != null && test.test(tile);
                });
        return all[0];
    }

    /** Takes every tile out of a scene that is about to close. */
    public void leave(PhysxScene scene) {
        tiles.all().forEach(tile -> tile.leave(scene));
    }

    /** Frees the unused tiles that no step has seen, if they have piled up. */
    public void trim() {
        if (letGoSinceStep > MOST_IDLE_TILES) {
            letGoSinceStep = 0;
            free(unused.stream().filter(tile -> !tile.isInAnyScene()));
        }
    }

    /** Counts a step, and frees the tiles that have long been unused. */
    public void sweep() {
        steps++;
        letGoSinceStep = 0;
        builds.step();
        if (!unused.isEmpty()) {
            free(unused.stream().takeWhile(tile -> steps - tile.unusedSince > STEPS_KEPT_UNUSED));
        }
    }

    /** Frees every tile, between steps and with no job under way. */
    public void clear() {
        List.copyOf(tiles.all()).forEach(tiles::free);
        unused.clear();
        builds.clear();
    }

    private void free(Stream<ColliderTile> idle) {
        for (ColliderTile tile :
                idle.filter(each -> !each.building).sorted(ColliderTile.ORDER).toList()) {
            tiles.free(tile);
            builds.forget(tile);
            unused.remove(tile);
        }
    }

    private void take(int x, int y, int z, TileLease lease, boolean urgent) {
        ColliderTile tile = tiles.at(x, y, z);
        if (tile.leases++ == 0) {
            unused.remove(tile);
        }
        tile.urgent |= urgent;
        tile.essential |= urgent && !lease.forDebris;
        tile.forBodies |= lease.forBodies;
        if (lease.scene != null) {
            tile.join(lease.scene);
        }
        builds.wantBuilt(tile);
    }

    private void letGo(int x, int y, int z) {
        ColliderTile tile = tiles.at(x, y, z);
        if (--tile.leases == 0) {
            tile.unusedSince = steps;
            tile.urgent = false;
            tile.essential = false;
            unused.add(tile);
            letGoSinceStep++;
        }
    }
}
