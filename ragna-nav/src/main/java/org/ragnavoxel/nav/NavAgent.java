package org.ragnavoxel.nav;

import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component that takes its entity to a goal. Immutable: set a changed copy to give an order. A
 * walker also needs a {@link org.ragnavoxel.physics.CharacterController} of its profile's size.
 * {@link Navigation#statusOf} tells how it is getting on.
 *
 * @param profile its size, and what it can do
 * @param speed in metres a second, from 0 to 50
 * @param goal where its feet are to go, or null
 * @param target an entity to follow instead, or {@link Entity#NONE}
 * @param arrivalMetres how near to the goal it stops, from 0.05 to 1,000
 * @param turns whether its transform is turned to face the way that it goes, with its -Z
 */
public record NavAgent(
        NavProfile profile,
        double speed,
        @Nullable Vector3dc goal,
        Entity target,
        double arrivalMetres,
        boolean turns) {
    /** Copies the goal, and checks the ranges. */
    public NavAgent {
        Objects.requireNonNull(profile, "profile");
        Objects.requireNonNull(target, "target");
        Checks.within("An agent's speed", speed, 0, 50);
        Checks.within("An agent's arrivalMetres", arrivalMetres, 0.05, 1000);
        goal = goal == null ? null : new Vector3d(Checks.inWorld("An agent's goal", goal));
        if (goal != null && !target.equals(Entity.NONE)) {
            throw new IllegalArgumentException("An agent has a goal or a target, not both");
        }
    }

    /** Returns one with no goal, which goes at 3 m/s, turns, and stops within 0.25 m. */
    public static NavAgent of(NavProfile profile) {
        return new NavAgent(profile, 3, null, Entity.NONE, 0.25, true);
    }

    /** Returns a copy that goes to a point. */
    public NavAgent withGoal(Vector3dc feet) {
        return new NavAgent(
                profile,
                speed,
                Objects.requireNonNull(feet, "feet"),
                Entity.NONE,
                arrivalMetres,
                turns);
    }

    /** Returns a copy that follows an entity's transform, and waits while that is not there. */
    public NavAgent withTarget(Entity entity) {
        return new NavAgent(profile, speed, null, entity, arrivalMetres, turns);
    }

    /** Returns a copy that stops, and leaves its character to the game. */
    public NavAgent withoutGoal() {
        return withTarget(Entity.NONE);
    }

    /** Returns a copy with another speed. */
    public NavAgent withSpeed(double metresPerSecond) {
        return new NavAgent(profile, metresPerSecond, goal, target, arrivalMetres, turns);
    }

    /** Returns a copy that stops at another distance from its goal. */
    public NavAgent withArrivalMetres(double metres) {
        return new NavAgent(profile, speed, goal, target, metres, turns);
    }

    /** Returns a copy that turns its transform, or leaves the rotation to the game. */
    public NavAgent withTurning(boolean value) {
        return new NavAgent(profile, speed, goal, target, arrivalMetres, value);
    }
}
