package org.ragnavoxel.physics.internal.character;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;

/** Finds the shortest way out for a capsule that the terrain has closed around. */
final class Escape {
    /** How far it searches among the colliders. {@link OpenSpace} looks further. */
    private static final double REACH_METRES = 1.5;

    private static final int MOST_PUSHES = 24;

    private final Surroundings around;
    private final CapsuleMover mover;
    private final Touch touch = new Touch();
    private final Vector3d place = new Vector3d();

    Escape(Surroundings around, CapsuleMover mover) {
        this.around = around;
        this.mover = mover;
    }

    boolean isEnclosed(AttachedTerrain terrain, Vector3dc feet) {
        return around.nearest(mover.at(feet), -2 * Obstacle.TOLERANCE, Surroundings.TERRAIN, touch)
                        != null
                || isBuried(terrain, feet);
    }

    /** Returns the nearest place where it fits, or null if none is within reach. */
    @Nullable Vector3d find(AttachedTerrain terrain, Vector3dc feet) {
        double spacing = Math.max(0.1, mover.at(feet).radius / 2);
        boolean keepsToScene = terrain.isWithinLimits(feet);
        Vector3d best = pushOut(terrain, place.set(feet)) ? new Vector3d(place) : null;
        double least = best == null ? Double.POSITIVE_INFINITY : best.distance(feet);
        for (double far = spacing;
                far < Math.min(least, Math.max(REACH_METRES, 4 * spacing));
                far += spacing) {
            around.cover(mover.at(feet), place.zero(), far + spacing);
            // Upwards first, so that up wins among equals.
            for (int i = 26; i >= 0; i--) {
                int[] way = {i % 3 - 1, i / 9 - 1, i / 3 % 3 - 1};
                if (i != 13
                        && pushOut(
                                terrain, place.set(way[0], way[1], way[2]).normalize(far).add(feet))
                        && place.distance(feet) < least - 1e-3
                        && (!keepsToScene || terrain.isWithinLimits(place))) {
                    best = new Vector3d(place);
                    least = place.distance(feet);
                }
            }
        }
        return best == null ? null : drawnBack(best, feet);
    }

    /** Takes back as much of the way as it can, along each axis. */
    private Vector3d drawnBack(Vector3d out, Vector3dc feet) {
        for (int axis = 0; axis < 3; axis++) {
            place.zero().setComponent(axis, feet.get(axis) - out.get(axis));
            out.fma(around.sweep(mover.at(out), place, Surroundings.TERRAIN, touch), place);
        }
        return out;
    }

    /** Moves a place off the triangles that it overlaps, and returns whether it is then free. */
    private boolean pushOut(AttachedTerrain terrain, Vector3d feet) {
        for (int round = 0; round < MOST_PUSHES && !isBuried(terrain, feet); round++) {
            if (around.nearest(mover.at(feet), -Obstacle.TOLERANCE, Surroundings.TERRAIN, touch)
                    == null) {
                return true;
            }
            if (touch.pierced) {
                break;
            }
            // Between two faces each push undoes a part of the last, so later ones go further.
            feet.fma(-touch.gap * (round < 4 ? 1 : 1.5), touch.normal);
        }
        return false;
    }

    /** Deep in the ground there are no triangles to overlap. */
    private boolean isBuried(AttachedTerrain terrain, Vector3dc feet) {
        UprightCapsule capsule = mover.at(feet);
        return terrain.ground.tiles.isHard(capsule.x, capsule.low, capsule.z);
    }
}
