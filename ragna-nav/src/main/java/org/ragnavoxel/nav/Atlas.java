package org.ragnavoxel.nav;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.nav.internal.columns.Obstacle;
import org.ragnavoxel.nav.internal.columns.Patch;
import org.ragnavoxel.nav.internal.columns.PatchCache;
import org.ragnavoxel.nav.internal.columns.Voxels;
import org.ragnavoxel.nav.internal.mesh.Gait;
import org.ragnavoxel.nav.internal.mesh.Jobs;
import org.ragnavoxel.nav.internal.mesh.Mesh;
import org.ragnavoxel.nav.internal.mesh.MeshSearch;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.WorldSnapshot;

/** All that is known of one terrain: its patches, and a mesh for each profile that is in use. */
final class Atlas {
    /** The mesh of a profile, and its search. */
    record Layer(Mesh mesh, MeshSearch search) {}

    /**
     * The mesh keeps this far under the character's slope, where the smoothed ground may differ.
     */
    private static final double SLOPE_MARGIN_RADIANS = Math.toRadians(4);

    /** So many changes are kept apart for the agents to look at, and further ones are merged. */
    private static final int MOST_NEWS = 16;

    private static final double SWEEP_SECONDS = 1;

    final VoxelWorld terrain;
    final double foliageDensity;
    final PatchCache patches;
    final Jobs jobs;
    final Marks marks = new Marks(this);

    /** Where something has changed since the agents last looked. */
    final List<Box> news = new ArrayList<>();

    /** The number of the last change. */
    long change;

    private final Map<NavProfile, Layer> layers = new LinkedHashMap<>();
    private double idleSeconds;
    private double unsweptSeconds;
    private long builtBefore;

    Atlas(
            VoxelWorld terrain,
            Supplier<WorldSnapshot> snapshots,
            double foliageDensity,
            JobSystem system) {
        this.terrain = terrain;
        this.foliageDensity = foliageDensity;
        patches = new PatchCache(terrain.palette(), snapshots, foliageDensity);
        jobs = new Jobs(system);
    }

    Layer layer(NavProfile profile) {
        return layers.computeIfAbsent(
                profile,
                _ -> {
                    var mesh =
                            new Mesh(
                                    gaitOf(profile),
                                    patches,
                                    jobs,
                                    box -> marks.linksIn(box, profile));
                    return new Layer(mesh, new MeshSearch(mesh));
                });
    }

    /** Returns how far to the side of the straight line a search builds tiles. */
    double detourMetres() {
        // Those of a scene need no generating.
        return terrain.limits().isPresent() ? 256 : 64;
    }

    void voxelsChanged(ChangeSet set) {
        set.chunks()
                .forEach(chunk -> voxelsChanged(Box.between(chunk.minVoxel(), chunk.maxVoxel())));
        // The tiles of a breach then go ahead of the many colliders that its rubble asks for.
        startJobs();
    }

    void voxelsChanged(Box box) {
        patches.voxelsChanged(box);
        changed(box);
    }

    void chunkChanged(ChunkCoord chunk) {
        voxelsChanged(Box.cube(chunk.x(), chunk.y(), chunk.z(), 1).scaled(1 << Units.CHUNK_LEVEL));
    }

    void add(Obstacle obstacle) {
        patches.add(obstacle);
        changed(obstacle.bounds());
    }

    void remove(Obstacle obstacle) {
        patches.remove(obstacle);
        changed(obstacle.bounds());
    }

    void changed(Box box) {
        change++;
        layers.values().forEach(layer -> layer.mesh.changed(box, change));
        news.add(news.size() < MOST_NEWS ? box : box.union(news.removeLast()));
    }

    void startJobs() {
        layers.values().forEach(layer -> layer.mesh.startJobs());
    }

    boolean isSettled() {
        return jobs.isIdle() && layers.values().stream().noneMatch(layer -> layer.mesh.hasQueue());
    }

    /** Lets time pass, and drops what has not been needed. */
    void advance(double seconds) {
        layers.values().forEach(layer -> layer.mesh.advance(seconds));
        layers.values()
                .removeIf(
                        layer -> {
                            builtBefore += layer.mesh.isEmpty() ? layer.mesh.builtCount() : 0;
                            return layer.mesh.isEmpty();
                        });
        unsweptSeconds += seconds;
        if (unsweptSeconds >= SWEEP_SECONDS) {
            unsweptSeconds = 0;
            patches.sweep();
        }
        idleSeconds = jobs.isIdle() && layers.isEmpty() ? idleSeconds + seconds : 0;
        if (idleSeconds > Mesh.KEEP_SECONDS) {
            patches.clear();
        }
    }

    /** Returns a measure of the time that searches have taken on this thread. */
    long work() {
        return sum(layer -> layer.search.work());
    }

    int tiles() {
        return (int) sum(layer -> layer.mesh.tileCount());
    }

    long tilesBuilt() {
        return builtBefore + sum(layer -> layer.mesh.builtCount());
    }

    private long sum(ToLongFunction<Layer> count) {
        long sum = 0;
        for (Layer layer : layers.values()) {
            sum += count.applyAsLong(layer);
        }
        return sum;
    }

    private static Gait gaitOf(NavProfile profile) {
        double slope = Math.max(0, profile.maxSlopeRadians() - SLOPE_MARGIN_RADIANS);
        return new Gait(
                profile.radiusMetres() / Patch.CELL_METRES,
                Voxels.voxel(profile.heightMetres()) + 1,
                Math.max(1, Voxels.voxel(profile.stepMetres())),
                StrictMath.tan(slope) * (1 << Patch.FINE_LEVEL),
                Voxels.voxel(profile.jumpMetres()),
                (int) (profile.leapMetres() / Patch.CELL_METRES),
                Voxels.voxel(profile.dropMetres()),
                profile.swims());
    }
}
