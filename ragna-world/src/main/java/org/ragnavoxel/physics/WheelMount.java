package org.ragnavoxel.physics;

import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component that makes a child of a {@link Vehicle} move as one of its wheels, so that a model
 * on it shows that. The physics sets the child's {@code LocalTransform} and keeps its scale. The
 * axle is the model's X.
 *
 * @param wheel its index among the vehicle's wheels
 */
public record WheelMount(int wheel) {
    /** Checks the index. */
    public WheelMount {
        Checks.within("A wheel's index", wheel, 0, 19);
    }
}
