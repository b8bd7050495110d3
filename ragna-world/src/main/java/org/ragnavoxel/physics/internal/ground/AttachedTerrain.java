package org.ragnavoxel.physics.internal.ground;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3dc;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.liquid.internal.MovingLiquids;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.VoxelWorld;

/** The voxel world that a physics is attached to, with colliders that follow its edits. */
public final class AttachedTerrain implements ChangeListener {
    public final VoxelWorld voxels;
    public final PhysicsMaterials materials;
    public final GroundColliders ground;

    /** The engine's, or else none that ever move. */
    public MovingLiquids moving = new MovingLiquids();

    private final List<TileLease> aroundFoci = new ArrayList<>();

    public AttachedTerrain(VoxelWorld voxels, PhysicsJobs jobs, double foliageDensity) {
        this.voxels = voxels;
        materials =
                new PhysicsMaterials(
                        voxels.palette(), voxels.finestLevel() == 0 ? foliageDensity : 0);
        ground = new GroundColliders(voxels, jobs, materials);
    }

    @Override
    public void changed(ChangeSet changes) {
        for (ChunkChange chunk : changes.chunks()) {
            // The box around scattered changes, as of pieces that are merged, holds many other
            // tiles.
            Box changed = VoxelBoxes.changedBy(chunk);
            Grid before = chunk.before().voxels().grid();
            Grid after = chunk.after().voxels().grid();
            if (!before.bricks().equals(after.bricks())) {
                ground.builds.changed(changed, changes.version());
                continue;
            }
            int brickVoxels = Bricks.EDGE << chunk.after().voxels().region().level();
            for (int place = before.nextUnshared(after, 0);
                    place < after.blockCount();
                    place = before.nextUnshared(after, place + 1)) {
                Box block = after.bricksAt(place).scaled(brickVoxels);
                if (block.overlaps(changed)) {
                    ground.builds.changed(block.intersect(changed), changes.version());
                }
            }
        }
    }

    @Override
    public void reloaded(ChunkCoord chunk) {
        ground.builds.changed(VoxelBoxes.voxelsOf(chunk), voxels.version());
    }

    /** Returns whether a point is over a scene's floor, as every point of an endless world is. */
    public boolean isWithinLimits(Vector3dc point) {
        return voxels.limits()
                .map(
                        chunks ->
                                point.x() >= 0
                                        && point.y() >= 0
                                        && point.z() >= 0
                                        && point.x() < Units.CHUNK_METRES * chunks.maxX()
                                        && point.z() < Units.CHUNK_METRES * chunks.maxZ())
                .orElse(true);
    }

    /** Several threads may call this and {@link #currentAt} while nothing changes. */
    public boolean isLiquid(double x, double y, double z) {
        int still = ground.tiles.liquidAt(x, y, z);
        return (still != Palette.AIR && !moving.replaces(still, x, y, z))
                || (!moving.frame().tiles.isEmpty()
                        && moving.probe(x, z, y, y, new MovingLiquids.Found()));
    }

    /** Returns the velocity of the liquid at a point. */
    public Vector3dc currentAt(double x, double y, double z) {
        var found = new MovingLiquids.Found();
        return moving.probe(x, z, y, y, found) ? found.current : found.current.zero();
    }

    public void followFoci(double radius) {
        List<Vector3dc> foci = voxels.foci();
        while (aroundFoci.size() < foci.size()) {
            aroundFoci.add(new TileLease());
        }
        for (int i = 0; i < aroundFoci.size(); i++) {
            if (i < foci.size() && radius > 0) {
                ground.holdAround(aroundFoci.get(i), foci.get(i), radius);
            } else {
                ground.release(aroundFoci.get(i));
            }
        }
    }
}
