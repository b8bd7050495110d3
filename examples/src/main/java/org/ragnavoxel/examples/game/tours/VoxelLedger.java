package org.ragnavoxel.examples.game.tours;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelBlock;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Checks that each voxel which destruction takes from the terrain is in a piece, or is counted as
 * destroyed or as dust. Workers count the voxels, since the tour times the main thread and must
 * keep no old chunks.
 */
final class VoxelLedger {
    private final World world;
    private final Physics physics;
    private final List<CompletableFuture<Long>> counts = new ArrayList<>();
    private final long outsideAtStart;

    VoxelLedger(World world, VoxelWorld terrain, Physics physics) {
        this.world = world;
        this.physics = physics;
        outsideAtStart = outsideTerrain();
        var _ =
                terrain.subscribe(
                        set -> {
                            if (DestructionCauses.contains(set.cause())) {
                                for (ChunkChange chunk : set.chunks()) {
                                    counts.add(JobSystem.global().submit(() -> takenBy(chunk)));
                                }
                            }
                        });
    }

    long lost() {
        long taken = counts.stream().mapToLong(CompletableFuture::join).sum();
        return taken - (outsideTerrain() - outsideAtStart);
    }

    void addTo(Report report) {
        report.put("voxelsLost", (double) lost());
    }

    private long outsideTerrain() {
        long voxels = physics.stats().destroyedVoxels() + physics.stats().dustVoxels();
        for (Entity piece : world.query(Debris.class).entities()) {
            VoxelVolume cells = world.get(piece, VoxelObject.class).model().frame(0);
            for (VoxelBlock block : cells.blocks()) {
                voxels += solidsIn(block, cells.palette());
            }
        }
        return voxels;
    }

    private static long takenBy(ChunkChange change) {
        Palette palette = change.before().voxels().palette();
        long taken = 0;
        for (ChunkChange.BlockChange block : change.blocks()) {
            taken += solidsIn(block.before(), palette) - solidsIn(block.after(), palette);
        }
        return taken;
    }

    private static long solidsIn(VoxelBlock block, Palette palette) {
        Region cells = block.region();
        long solids =
                (long) cells.sizeX() * cells.sizeY() * cells.sizeZ() - block.count(Palette.AIR);
        for (int id = 1; id < palette.size(); id++) {
            if (palette.material(id).kind() == Material.Kind.LIQUID) {
                solids -= block.count(id);
            }
        }
        return solids;
    }
}
