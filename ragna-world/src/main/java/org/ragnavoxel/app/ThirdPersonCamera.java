package org.ragnavoxel.app;

import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component that has the application's camera follow its entity, and keep out of walls (a
 * spring arm). The captured mouse and the right stick swing it round. It takes no notice of
 * foliage, characters and small loose bodies. Give it to one entity at a time, which has a
 * transform. It is not saved.
 *
 * @param distance how far behind it is when nothing is in the way, in metres
 * @param height that of the point which it looks at, above the entity's position
 * @param shoulder how far that point lies to the right
 * @param clearance how far it keeps from walls
 * @param chases whether it swings behind the entity, which faces −Z, when it is left alone
 */
public record ThirdPersonCamera(
        double distance, double height, double shoulder, double clearance, boolean chases) {
    /** The name of the input context that holds its actions. Disable that to turn it yourself. */
    public static final String CONTEXT = "third_person";

    /** Checks the values. */
    public ThirdPersonCamera {
        Checks.within("A camera's distance", distance, 0, 1000);
        Checks.within("A camera's height", height, 0, 1000);
        Checks.within("A camera's shoulder", shoulder, -1000, 1000);
        Checks.within("A camera's clearance", clearance, 0.01, 10);
    }

    /** Returns one that only the player turns, as for a character. */
    public static ThirdPersonCamera orbiting(double distanceMetres, double heightMetres) {
        return new ThirdPersonCamera(distanceMetres, heightMetres, 0, 0.2, false);
    }

    /** Returns one that swings behind its entity, as for a vehicle. */
    public static ThirdPersonCamera chasing(double distanceMetres, double heightMetres) {
        return new ThirdPersonCamera(distanceMetres, heightMetres, 0, 0.2, true);
    }

    /** Looks past the entity's right, or with a negative length its left. */
    public ThirdPersonCamera withShoulder(double metres) {
        return new ThirdPersonCamera(distance, height, metres, clearance, chases);
    }

    /** Sets how far it keeps from walls; 0.2 m by default. */
    public ThirdPersonCamera withClearance(double metres) {
        return new ThirdPersonCamera(distance, height, shoulder, metres, chases);
    }
}
