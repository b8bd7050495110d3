package org.ragnavoxel.nav;

import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component that marks a doorway which the game opens and locks. It is a rectangle that rises
 * from the position of its entity's transform, and is passed along the entity's Z. Give it an
 * entity of its own, which stays in the doorway.
 *
 * <p>Paths lead through it whatever fills it, unless it is locked; then none does, even if it is
 * empty. {@link Navigation#doorAhead} tells when to open it.
 *
 * @param widthMetres from 0.01 to 100
 * @param heightMetres from 0.01 to 100
 * @param locked whether agents must find another way
 */
public record NavDoor(double widthMetres, double heightMetres, boolean locked) {
    /** Refuses a size that is out of range. */
    public NavDoor {
        Checks.within("A door's widthMetres", widthMetres, 0.01, 100);
        Checks.within("A door's heightMetres", heightMetres, 0.01, 100);
    }

    /** Returns a copy that is locked, or is not. */
    public NavDoor withLocked(boolean value) {
        return new NavDoor(widthMetres, heightMetres, value);
    }
}
