package org.ragnavoxel.net;

import java.util.List;
import java.util.Objects;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.ragnavoxel.physics.CharacterInput;
import org.ragnavoxel.physics.VehicleControls;

/**
 * What a client asks of its avatar in one of its steps.
 *
 * @param character for its {@code CharacterController}
 * @param facing the rotation of its {@code Transform}
 * @param vehicle for the vehicle that it drives
 * @param components those of its components that are {@link AvatarInput}s
 */
public record PlayerInput(
        CharacterInput character,
        Quaterniondc facing,
        VehicleControls vehicle,
        List<Object> components) {
    /** Copies the rotation and the list. */
    public PlayerInput {
        Objects.requireNonNull(character, "character");
        Objects.requireNonNull(vehicle, "vehicle");
        facing = new Quaterniond(facing);
        components = List.copyOf(components);
    }

    /** Returns a copy with another input for the character. */
    public PlayerInput withCharacter(CharacterInput other) {
        return new PlayerInput(other, facing, vehicle, components);
    }

    /** Returns a copy with another rotation. */
    public PlayerInput withFacing(Quaterniondc other) {
        return new PlayerInput(character, other, vehicle, components);
    }

    /** Returns a copy with other controls for the vehicle. */
    public PlayerInput withVehicle(VehicleControls other) {
        return new PlayerInput(character, facing, other, components);
    }
}
