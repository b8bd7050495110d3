package org.ragnavoxel.nav;

import java.util.List;
import java.util.Optional;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.nav.internal.mesh.Crossing;
import org.ragnavoxel.nav.internal.mesh.Route;

/**
 * A way for an agent's feet, in straight stretches. Immutable.
 *
 * @param waypoints its start and the end of each stretch; none if the start is nowhere that the
 *     profile can be
 * @param reachesGoal whether it ends at the goal, and not at the nearest point that can be reached
 */
public record NavPath(List<Waypoint> waypoints, boolean reachesGoal) {
    /** How a stretch is covered. Later versions may add constants. */
    public enum Move {
        /** On foot, also through shallow water and doors that swing open. */
        WALK,
        /** A walker at the surface, or a swimmer under it. */
        SWIM,
        /** Through the air. */
        FLY,
        /** By a jump up, over or across something. */
        JUMP,
        /** By stepping off a ledge. */
        DROP,
        /** Up or down a ladder. */
        CLIMB,
        /** Through a {@link NavDoor} that is shut. */
        DOOR
    }

    /**
     * The end of a stretch.
     *
     * @param position where the feet are
     * @param move how it is reached from the one before
     * @param jumpMetres how high to jump at the one before, or 0
     * @param entity the ladder or the door of the stretch, or {@link Entity#NONE}
     */
    public record Waypoint(Vector3dc position, Move move, double jumpMetres, Entity entity) {}

    /** Copies the list. */
    public NavPath {
        waypoints = List.copyOf(waypoints);
    }

    static NavPath of(List<Route.Stop> stops, boolean reaches) {
        Waypoint[] points = new Waypoint[stops.size()];
        for (int i = 0; i < points.length; i++) {
            Route.Stop stop = stops.get(i);
            points[i] =
                    new Waypoint(
                            stop.position(),
                            moveOf(stop.crossing()),
                            stop.jumpMetres(),
                            stop.entity());
        }
        return new NavPath(List.of(points), reaches);
    }

    private static Move moveOf(Crossing crossing) {
        return switch (crossing) {
            case WALK -> Move.WALK;
            case SWIM -> Move.SWIM;
            case FLY -> Move.FLY;
            case JUMP -> Move.JUMP;
            case DROP -> Move.DROP;
            case CLIMB -> Move.CLIMB;
            case DOOR -> Move.DOOR;
        };
    }

    /** Returns the goal as it lies on the floor, or else the nearest point that can be reached. */
    public Optional<Vector3dc> end() {
        return waypoints.isEmpty() ? Optional.empty() : Optional.of(waypoints.getLast().position);
    }

    /** Returns the sum of its stretches. */
    public double lengthMetres() {
        double metres = 0;
        for (int i = 1; i < waypoints.size(); i++) {
            metres += waypoints.get(i).position.distance(waypoints.get(i - 1).position);
        }
        return metres;
    }
}
