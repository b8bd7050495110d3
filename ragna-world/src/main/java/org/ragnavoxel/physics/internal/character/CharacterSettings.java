package org.ragnavoxel.physics.internal.character;

/** A character's measures and limits, in metres, radians, newtons and kilograms. */
public record CharacterSettings(
        double height,
        double crouchHeight,
        double radius,
        double step,
        double maxSlope,
        double push,
        double mass) {
    public double height(boolean crouching) {
        return crouching ? crouchHeight : height;
    }
}
