package org.ragnavoxel.objects;

import java.util.Objects;

/**
 * The component of a tool or a weapon in the player's hands. Its {@link VoxelObject}, and those of
 * the children that follow it by a {@link LocalTransform}, are drawn in front of the whole world,
 * so they never sink into a wall. They are lit by the light at the camera and cast no shadow. What
 * comes within 8 cm of the camera is cut off, and a light on them shines from within 25 cm of it.
 * In each frame the entity's {@link Transform} is worked out from this and the camera, and is not
 * to be set. Immutable.
 *
 * @param place where it is from the camera, with +X to the right, +Y up and -Z ahead
 */
public record ViewModel(Transform place) {
    /** Checks that there is a place. */
    public ViewModel {
        Objects.requireNonNull(place, "place");
    }

    /** Returns one that is so many metres to the right of the camera, above it and behind it. */
    public static ViewModel at(double x, double y, double z) {
        return new ViewModel(Transform.at(x, y, z));
    }
}
