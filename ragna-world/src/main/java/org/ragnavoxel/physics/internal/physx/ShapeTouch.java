package org.ragnavoxel.physics.internal.physx;

import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Two shapes have met or parted. Actors and shapes go by their numbers.
 *
 * @param patch null if they have parted
 * @param removed whether they have parted because one has left the scene
 */
public record ShapeTouch(
        long firstActor,
        long secondActor,
        long firstShape,
        long secondShape,
        @Nullable Patch patch,
        boolean removed) {
    /**
     * Where they touch.
     *
     * @param point the mean of the points of contact
     * @param normal pointing towards the first
     * @param impulse what the solver gave along the normal in that step, in newton seconds
     */
    public record Patch(Vector3d point, Vector3d normal, double impulse) {}
}
