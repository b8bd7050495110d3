package org.ragnavoxel.physics;

import java.util.Collection;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.shape.NearestVoxel;
import org.ragnavoxel.voxel.CellPredicate;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.VoxelWorld;

/** Finds the voxels of the terrain that joints hold on to, again whenever they may have changed. */
final class AnchorVoxels implements ChangeListener {
    /** How far from an anchor its voxels may be. It leaves room for the gap around a door. */
    static final double REACH_METRES = 0.2;

    final UnanchoredJoints unanchored;

    private final Collection<LiveJoint> joints;
    private @Nullable AttachedTerrain terrain;
    private @Nullable Subscription subscription;

    /** Takes a live view of the joints. */
    AnchorVoxels(World world, Collection<LiveJoint> joints, JointHistory history) {
        this.joints = joints;
        unanchored = new UnanchoredJoints(world, this::areAt, history);
    }

    static boolean isOnTerrain(JointAnchor anchor) {
        return anchor.isInWorld() && anchor.onVoxels();
    }

    /** Goes over to a terrain, unless it has that one. */
    void follow(@Nullable AttachedTerrain next) {
        if (next != terrain) {
            if (subscription != null) {
                subscription.close();
            }
            terrain = next;
            subscription = next == null ? null : next.voxels.subscribe(this);
            doubt(null);
            unanchored.clear();
        }
    }

    /** Returns false if an end of a joint should have voxels of the terrain, and has none. */
    boolean hold(LiveJoint joint) {
        return hold(joint.joint.body(), joint.body) && hold(joint.joint.base(), joint.base);
    }

    /** Returns whether the terrain has hard voxels within the reach of an anchor. */
    private boolean areAt(JointAnchor anchor) {
        return terrain != null && nearest(terrain, anchor) != null;
    }

    /** Returns whether the terrain has a hard voxel at a point. */
    boolean isHard(Vector3d point) {
        AttachedTerrain now = terrain;
        if (now == null) {
            return false;
        }
        Vector3d cell =
                point.div(Units.cellMetres(now.voxels.finestLevel()), new Vector3d()).floor();
        return hardCells(now, VoxelBoxes.around(point, REACH_METRES))
                .test((int) cell.x, (int) cell.y, (int) cell.z);
    }

    @Override
    public void changed(ChangeSet changes) {
        for (ChunkChange chunk : changes.chunks()) {
            doubt(VoxelBoxes.changedBy(chunk));
        }
        unanchored.changed(changes);
    }

    @Override
    public void reloaded(ChunkCoord chunk) {
        doubt(VoxelBoxes.voxelsOf(chunk));
    }

    private void doubt(@Nullable Box voxels) {
        for (LiveJoint joint : joints) {
            for (int i = 0; i < 2; i++) {
                JointAnchor anchor = joint.joint.end(i);
                if (isOnTerrain(anchor) && (voxels == null || voxels.overlaps(around(anchor)))) {
                    joint.end(i).checked = false;
                }
            }
        }
    }

    private boolean hold(JointAnchor anchor, JointEnd end) {
        AttachedTerrain now = terrain;
        if (end.checked || now == null || !isOnTerrain(anchor)) {
            return true;
        }
        end.voxel = nearest(now, anchor);
        // A game may build a post and hang a door on it before a worker has made the post.
        end.checked = end.voxel != null || !hasPendingEdits(now.voxels, around(anchor));
        return end.voxel != null || !end.checked;
    }

    private static @Nullable Vector3d nearest(AttachedTerrain terrain, JointAnchor anchor) {
        return NearestVoxel.among(
                hardCells(terrain, around(anchor)),
                Units.cellMetres(terrain.voxels.finestLevel()),
                anchor.frame().toTransform().position(),
                REACH_METRES);
    }

    private static CellPredicate hardCells(AttachedTerrain terrain, Box box) {
        VoxelWorld voxels = terrain.voxels;
        PhysicsMaterials materials = terrain.materials;
        int level = voxels.finestLevel();
        if (voxels.canEdit(box.min(), box.max())) {
            return (x, y, z) ->
                    materials.is(
                            voxels.voxelAt(x << level, y << level, z << level),
                            PhysicsMaterials.HARD);
        }
        VoxelVolume cells =
                voxels.snapshot().read(VoxelBoxes.regionOfBricks(level, box.touched(level + 3)));
        return (x, y, z) -> materials.is(cells.get(x, y, z), PhysicsMaterials.HARD);
    }

    private static boolean hasPendingEdits(VoxelWorld voxels, Box box) {
        boolean[] any = {false};
        box.touched(Units.CHUNK_LEVEL)
                .forEach((x, y, z) -> any[0] |= voxels.hasPendingEdits(new ChunkCoord(x, y, z)));
        return any[0];
    }

    static Box around(JointAnchor anchor) {
        Vector3d point = anchor.frame().toTransform().position();
        return VoxelBoxes.around(point, REACH_METRES);
    }
}
