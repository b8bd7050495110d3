package org.ragnavoxel.physics;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeSet;

/** Restores a joint whose voxels in the terrain were destroyed, when that damage is undone. */
final class UnanchoredJoints {
    private static final int MOST = 4096;

    private static final class Entry {
        final LiveJoint joint;
        final int end;

        /** Where the entity at the other end was, if there is one. */
        final @Nullable Transform place;

        boolean hasVoxels;

        /** How often its voxels have come or gone, less the undos of that. At 0 it is restored. */
        int changes = 1;

        Entry(LiveJoint joint, int end, @Nullable Transform place) {
            this.joint = joint;
            this.end = end;
            this.place = place;
        }
    }

    private final World world;
    private final Predicate<JointAnchor> hasVoxels;
    private final JointHistory history;
    private final Deque<Entry> entries = new ArrayDeque<>();

    UnanchoredJoints(World world, Predicate<JointAnchor> hasVoxels, JointHistory history) {
        this.world = world;
        this.hasVoxels = hasVoxels;
        this.history = history;
    }

    /** Notes a joint that has just broken, if that was for lack of the terrain's voxels. */
    void broke(LiveJoint joint) {
        for (int end = 0; end < 2; end++) {
            JointAnchor anchor = joint.joint.end(end);
            if (AnchorVoxels.isOnTerrain(anchor) && joint.end(end).voxel == null) {
                Entity other = joint.joint.end(1 - end).entity();
                boolean free = AnchorTransfer.isFreeBody(world, other);
                entries.add(new Entry(joint, end, free ? world.get(other, Transform.class) : null));
            }
        }
        while (entries.size() > MOST) {
            entries.removeFirst();
        }
    }

    void changed(ChangeSet changes) {
        if (entries.isEmpty()) {
            return;
        }
        List<Box> boxes = changes.chunks().stream().map(VoxelBoxes::changedBy).toList();
        for (Entry entry : entries) {
            JointAnchor anchor = entry.joint.joint.end(entry.end);
            if (boxes.stream().anyMatch(AnchorVoxels.around(anchor)::overlaps)
                    && hasVoxels.test(anchor) != entry.hasVoxels) {
                entry.hasVoxels = !entry.hasVoxels;
                entry.changes += changes.cause().equals(Cause.UNDO) ? -1 : 1;
            }
        }
    }

    /** Brings back those that are due, with their bodies where they were. */
    void restore() {
        entries.removeIf(entry -> entry.changes <= 0 && restore(entry));
    }

    void clear() {
        entries.clear();
    }

    /** Returns false while the other end is unloaded. */
    private boolean restore(Entry entry) {
        JointAnchor other = entry.joint.joint.end(1 - entry.end);
        if (!other.isInWorld() && !world.alive(other.entity())) {
            return !world.isReserved(other.entity());
        }
        if (history.revive(entry.joint, entry.joint.joint) && entry.place != null) {
            history.putBack(other.entity(), entry.place);
        }
        return true;
    }
}
