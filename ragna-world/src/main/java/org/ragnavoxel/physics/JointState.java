package org.ragnavoxel.physics;

import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component in which the physics says what a {@link Joint} did in the last step.
 *
 * @param position its angle or its distance, as {@link JointType} has it
 * @param speed how fast that changes, a second
 * @param force the load that it bears, in newtons
 * @param torque the twisting and bending that it bears, in newton metres
 */
public record JointState(double position, double speed, double force, double torque) {
    private static final JointState ZERO = new JointState(0, 0, 0, 0);

    /** Checks the position, which a joint that is loaded goes on from. */
    public JointState {
        Checks.within("A joint's position", position, -Double.MAX_VALUE, Double.MAX_VALUE);
    }

    /** Returns that of a living entity, which is all zero before the joint's first step. */
    public static JointState of(World world, Entity joint) {
        return world.has(joint, JointState.class) ? world.get(joint, JointState.class) : ZERO;
    }
}
