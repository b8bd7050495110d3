package org.ragnavoxel.nav.internal.mesh;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.ecs.Entity;

/**
 * The result of a search.
 *
 * @param stops its start, and the end of each straight stretch; none if the start is on no floor
 * @param reaches whether it ends at the goal, and not just as near as it can
 */
public record Route(List<Stop> stops, boolean reaches) {
    public static final Route NOWHERE = new Route(List.of(), false);

    /** A point, and how it is reached from the one before. */
    public record Stop(
            double x, double y, double z, Crossing crossing, double jumpMetres, Entity entity) {
        public Stop(double x, double y, double z, Crossing crossing) {
            this(x, y, z, crossing, 0, Entity.NONE);
        }

        public Vector3d position() {
            return new Vector3d(x, y, z);
        }

        public boolean isLink() {
            return crossing.compareTo(Crossing.JUMP) >= 0;
        }
    }

    /** Returns this route and then one that starts at its end. */
    public Route then(Route next) {
        List<Stop> all = new ArrayList<>(stops);
        all.addAll(
                next.stops.subList(
                        Math.min(stops.isEmpty() ? 0 : 1, next.stops.size()), next.stops.size()));
        return new Route(all, next.reaches);
    }

    /** Returns it without the stops that lie within a distance of its end, unless that is all. */
    public Route shortenedBy(double metres) {
        Vector3d end = stops.getLast().position();
        int count = stops.size();
        while (count > 1 && stops.get(count - 1).position().distance(end) < metres) {
            count--;
        }
        // With no stop on the way, a later leg would start from here again.
        return count == 1 ? this : new Route(stops.subList(0, count), reaches);
    }

    /** Returns the part before the first link. */
    public Route onFoot() {
        return new Route(stops.stream().takeWhile(stop -> !stop.isLink()).toList(), false);
    }
}
