package org.ragnavoxel.physics;

import java.util.Objects;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.physics.internal.BodyPose;

/**
 * One end of a {@link Joint}. The physics changes it when the voxels that it is fixed to break off,
 * split or are merged.
 *
 * @param entity what it is fixed to, or {@link Entity#NONE} for the world. An entity with no {@link
 *     RigidBody} takes the end along with its transform, and feels no force.
 * @param frame its place in the space of that entity, or in the world; the joint's axis is its X
 * @param onVoxels whether it holds on to the voxels within 0.2 m, if it is fixed to the terrain or
 *     to {@link Debris}
 */
public record JointAnchor(Entity entity, LocalTransform frame, boolean onVoxels) {
    /** Checks that the frame lies in the world. */
    public JointAnchor {
        Objects.requireNonNull(entity, "entity");
        if (!BodyPose.canBe(frame.toTransform())) {
            throw new IllegalArgumentException(
                    "A joint's anchor must be within 33,000 km of zero, not " + frame);
        }
    }

    /** Returns whether it is fixed to the terrain or to a point in the air, and to no entity. */
    public boolean isInWorld() {
        return entity.equals(Entity.NONE);
    }
}
