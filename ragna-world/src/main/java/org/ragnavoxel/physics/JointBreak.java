package org.ragnavoxel.physics;

import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;

/**
 * A joint has broken; see {@link Joints#onBreak}.
 *
 * @param entity the joint's, which is destroyed once the listeners have heard
 * @param joint the joint as it last was
 * @param why what broke it
 * @param point where its base's end was, in world metres
 */
public record JointBreak(Entity entity, Joint joint, Why why, Vector3dc point) {
    /** What breaks a joint. */
    public enum Why {
        /** It bore more than its breaking force or torque. */
        OVERLOADED,

        /** No voxel is left for one of its ends to hold on to. */
        VOXELS_GONE,

        /** The entity at one of its ends was destroyed, or has lost its transform. */
        ENTITY_GONE,

        /** What was grabbed could not follow the hand, or its holder has stepped on it. */
        SLIPPED
    }
}
