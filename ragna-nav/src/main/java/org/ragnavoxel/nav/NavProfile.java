package org.ragnavoxel.nav;

import java.util.Objects;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The size of an agent and what it can do. Equal profiles share a navigation mesh, so a game should
 * have a few. Immutable.
 *
 * @param medium where it moves. The values after the height count only on the ground.
 * @param radiusMetres from 0.05 to 3
 * @param heightMetres from twice the radius to 20
 * @param stepMetres the highest step that it walks up, at most 0.9 of its height
 * @param maxSlopeRadians the steepest slope that it walks up, from 0 to 1.5
 * @param jumpMetres how high its feet get in a jump, from 0 for no jumps to 10
 * @param leapMetres the widest gap that it jumps across, from 0 to 2.5
 * @param dropMetres the deepest drop that it takes, from 0 to 50
 * @param swims whether it crosses water that is too deep to wade, at the surface
 * @param climbs whether it takes ladders
 */
public record NavProfile(
        Medium medium,
        double radiusMetres,
        double heightMetres,
        double stepMetres,
        double maxSlopeRadians,
        double jumpMetres,
        double leapMetres,
        double dropMetres,
        boolean swims,
        boolean climbs) {
    /** Where an agent moves. */
    public enum Medium {
        /** On floors, by a navigation mesh. */
        GROUND,
        /** Anywhere in the air. */
        AIR,
        /** Anywhere in a liquid. */
        WATER
    }

    /** Checks the ranges. */
    public NavProfile {
        Objects.requireNonNull(medium, "medium");
        Checks.within("A profile's radiusMetres", radiusMetres, 0.05, 3);
        Checks.within("A profile's heightMetres", heightMetres, 2 * radiusMetres, 20);
        Checks.within("A profile's stepMetres", stepMetres, 0, 0.9 * heightMetres);
        Checks.within("A profile's maxSlopeRadians", maxSlopeRadians, 0, 1.5);
        Checks.within("A profile's jumpMetres", jumpMetres, 0, 10);
        Checks.within("A profile's leapMetres", leapMetres, 0, 2.5);
        Checks.within("A profile's dropMetres", dropMetres, 0, 50);
    }

    /** Returns the profile of {@link CharacterController#person}. */
    public static NavProfile person() {
        return of(CharacterController.person());
    }

    /**
     * Returns a walker with the size, the step and the slope of a character. It swims and climbs,
     * jumps 0.72 of its height, which gets a person onto a cube of 1 m, leaps its height, and drops
     * five thirds of it.
     */
    public static NavProfile of(CharacterController character) {
        double height = character.heightMetres();
        return new NavProfile(
                Medium.GROUND,
                character.radiusMetres(),
                height,
                Math.min(character.stepMetres(), 0.9 * height),
                character.maxSlopeRadians(),
                Math.min(height * 1.3 / 1.8, 10),
                Math.min(height, 2.5),
                height / 0.6,
                true,
                true);
    }

    /** Returns a flier. Like a walker it is placed by its lowest point. */
    public static NavProfile flier(double radiusMetres, double heightMetres) {
        return new NavProfile(Medium.AIR, radiusMetres, heightMetres, 0, 0, 0, 0, 0, false, false);
    }

    /** Returns a swimmer that stays under the surface. It is placed by its lowest point. */
    public static NavProfile swimmer(double radiusMetres, double heightMetres) {
        return new NavProfile(Medium.WATER, radiusMetres, heightMetres, 0, 0, 0, 0, 0, true, false);
    }

    /** Returns a copy that jumps so high and so wide, and drops so deep. */
    public NavProfile withJumps(double jump, double leap, double drop) {
        return new NavProfile(
                medium,
                radiusMetres,
                heightMetres,
                stepMetres,
                maxSlopeRadians,
                jump,
                leap,
                drop,
                swims,
                climbs);
    }

    /** Returns a copy that swims, or keeps out of deep water. */
    public NavProfile withSwimming(boolean value) {
        return new NavProfile(
                medium,
                radiusMetres,
                heightMetres,
                stepMetres,
                maxSlopeRadians,
                jumpMetres,
                leapMetres,
                dropMetres,
                value,
                climbs);
    }

    /** Returns a copy that takes ladders, or does not. */
    public NavProfile withClimbing(boolean value) {
        return new NavProfile(
                medium,
                radiusMetres,
                heightMetres,
                stepMetres,
                maxSlopeRadians,
                jumpMetres,
                leapMetres,
                dropMetres,
                swims,
                value);
    }
}
