package org.ragnavoxel.net;

import java.util.Objects;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.LocalTransform;

/**
 * The component of an avatar that sits on a vehicle, and has no {@code CharacterController}
 * meanwhile. {@code Avatars.seat} adds it.
 *
 * @param vehicle what it moves with
 * @param seat its place on that
 * @param driving whether its player steers and predicts the vehicle
 */
public record Seated(Entity vehicle, LocalTransform seat, boolean driving) {
    /** Refuses null. */
    public Seated {
        Objects.requireNonNull(vehicle, "vehicle");
        Objects.requireNonNull(seat, "seat");
    }
}
