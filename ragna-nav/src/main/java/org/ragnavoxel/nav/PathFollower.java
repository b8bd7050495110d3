package org.ragnavoxel.nav;

import java.util.List;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.nav.internal.mesh.Mesh;
import org.ragnavoxel.nav.internal.mesh.Route.Stop;
import org.ragnavoxel.nav.internal.mesh.TileSlot;

/** Keeps an agent's place along its stops, and gives the velocity that takes it on. */
final class PathFollower {
    /** It steers for the point of its stretch that is this far ahead. */
    private static final double LOOK_AHEAD_METRES = 0.8;

    /** A corner is passed this near, and the start of a link nearer. */
    private static final double CORNER_METRES = 0.1;

    /** In a crowd it may cut a corner from this far, if the floor allows. */
    private static final double SHORT_CUT_METRES = 1.5;

    /** Further from its stretch than this, it has lost its way. */
    private static final double ASTRAY_METRES = 1.5;

    private static final double PROBE_METRES = 0.25;

    /** The cosine and the sine of each turn that it tries. */
    private static final double[] SWERVES = {1, 0, 0.8, 0.6, 0.8, -0.6, 0.28, 0.96, 0.28, -0.96};

    List<Stop> stops = List.of();

    /** The stop that it is heading for. */
    int next;

    /** Of the last {@link #steer}: the distance to that stop, and whether it has lost its way. */
    double toNext;

    boolean astray;

    private double[] beyond = {};
    private @Nullable TileSlot slot;

    void follow(List<Stop> route) {
        stops = route;
        next = 0;
        beyond = new double[route.size()];
        for (int i = route.size() - 2; i >= 0; i--) {
            beyond[i] =
                    beyond[i + 1] + route.get(i).position().distance(route.get(i + 1).position());
        }
    }

    /** Skips what an agent has left behind while its route was being planned. */
    void catchUp(Vector3dc feet) {
        next = Math.min(1, stops.size() - 1);
        double least = Double.POSITIVE_INFINITY;
        var nearest = new Vector3d();
        for (int i = 1;
                i < stops.size() && !stops.get(i).isLink() && beyond[0] - beyond[i - 1] < 16;
                i++) {
            Stop from = stops.get(i - 1);
            Stop to = stops.get(i);
            Intersectiond.findClosestPointOnLineSegment(
                    from.x(), from.y(), from.z(), to.x(), to.y(), to.z(), feet.x(), feet.y(),
                    feet.z(), nearest);
            if (nearest.distance(feet) < least - 0.3) {
                least = nearest.distance(feet);
                next = i;
            }
        }
        next = Math.max(next, 0);
    }

    boolean isDone() {
        return next >= stops.size();
    }

    /** Returns about how far it still has to go. */
    double metresLeft() {
        return isDone() ? 0 : toNext + beyond[next];
    }

    /**
     * Passes the stops that it has reached, up to a link, and writes the velocity for the next.
     *
     * @param mesh null for an agent that moves in 3D
     */
    void steer(
            Vector3dc feet,
            double speed,
            double seconds,
            @Nullable Mesh mesh,
            boolean crowded,
            Vector3d wish) {
        wish.zero();
        astray = false;
        double lift = mesh == null ? 1 : 0;
        while (!isDone() && !stops.get(next).isLink()) {
            Stop to = stops.get(next);
            Stop from = stops.get(Math.max(0, next - 1));
            double x = to.x() - feet.x();
            double y = to.y() - feet.y();
            double z = to.z() - feet.z();
            toNext = Math.sqrt(x * x + lift * y * y + z * z);
            boolean exact = next + 1 == stops.size() || stops.get(next + 1).isLink();
            double alongX = to.x() - from.x();
            double alongY = lift * (to.y() - from.y());
            double alongZ = to.z() - from.z();
            double length = Math.sqrt(alongX * alongX + alongY * alongY + alongZ * alongZ) + 1e-9;
            double ahead = (x * alongX + y * alongY + z * alongZ) / length;
            boolean passed =
                    toNext < (exact ? CORNER_METRES / 2 : Math.max(CORNER_METRES, speed * seconds))
                            || (!exact && ahead < 0 && toNext < 3 * CORNER_METRES)
                            || (!exact
                                    && crowded
                                    && toNext < SHORT_CUT_METRES
                                    && (mesh == null
                                            ? ahead < 0
                                            : isClear(mesh, feet, to, stops.get(next + 1))));
            astray =
                    toNext * toNext - ahead * ahead > ASTRAY_METRES * ASTRAY_METRES
                            || (passed && Math.abs(y) > ASTRAY_METRES);
            if (passed && !astray) {
                next++;
                continue;
            }
            double back = Math.clamp(ahead - LOOK_AHEAD_METRES - 0.2 * speed, 0, length) / length;
            wish.set(x - back * alongX, lift * y - back * alongY, z - back * alongZ);
            double most =
                    exact
                            ? Math.min(Math.sqrt(12 * toNext), toNext / seconds)
                            : Math.max(3, 8 * toNext);
            wish.mul(Math.min(speed, most) / (wish.length() + 1e-9));
            return;
        }
    }

    /** Turns a velocity until there is floor just ahead, and returns whether it has found any. */
    boolean keepOnFloor(Mesh mesh, Vector3dc feet, Vector3d velocity) {
        double x = velocity.x;
        double z = velocity.z;
        for (int i = 0; i < SWERVES.length; i += 2) {
            double cos = SWERVES[i];
            double sin = SWERVES[i + 1];
            double share = (1 + cos) / 2;
            if (leadsOnFloor(
                    mesh,
                    feet,
                    velocity.set(share * (cos * x - sin * z), 0, share * (sin * x + cos * z)))) {
                return true;
            }
        }
        return false;
    }

    private boolean leadsOnFloor(Mesh mesh, Vector3dc feet, Vector3dc velocity) {
        double scale =
                PROBE_METRES
                        / (Math.sqrt(velocity.x() * velocity.x() + velocity.z() * velocity.z())
                                + 1e-9);
        return hasFloor(
                mesh,
                feet.x() + scale * velocity.x(),
                feet.y(),
                feet.z() + scale * velocity.z(),
                1);
    }

    /** Returns whether the floor ends ahead, by more than the outline of the mesh may be off. */
    boolean leadsOverEdge(Mesh mesh, Vector3dc feet, Vector3dc velocity) {
        if (leadsOnFloor(mesh, feet, velocity)) {
            return false;
        }
        double scale = Math.min(PROBE_METRES, toNext) / (velocity.length() + 1e-9);
        return !hasFloorNear(
                        mesh,
                        feet.x() + scale * velocity.x(),
                        feet.y(),
                        feet.z() + scale * velocity.z())
                && hasFloorNear(mesh, feet.x(), feet.y(), feet.z());
    }

    private boolean hasFloorNear(Mesh mesh, double x, double y, double z) {
        for (int i = 0; i < 25; i++) {
            if (hasFloor(
                    mesh,
                    x + 0.1 * (i % 5 - 2),
                    y,
                    z + 0.1 * (Math.floorDiv(i, 5) - 2),
                    ASTRAY_METRES)) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether it can go straight to a point a little past a corner. */
    private boolean isClear(Mesh mesh, Vector3dc feet, Stop corner, Stop after) {
        Vector3d end = corner.position();
        end.lerp(after.position(), Math.min(1, LOOK_AHEAD_METRES / end.distance(after.position())));
        int samples = 1 + (int) (end.distance(feet) / 0.15);
        for (int i = 1; i <= samples; i++) {
            double share = (double) i / samples;
            if (!hasFloor(
                    mesh,
                    feet.x() + share * (end.x - feet.x()),
                    feet.y() + share * (end.y - feet.y()),
                    feet.z() + share * (end.z - feet.z()),
                    0.5)) {
                return false;
            }
        }
        return true;
    }

    private boolean hasFloor(Mesh mesh, double x, double y, double z, double metres) {
        slot = mesh.slotAt(x, z, slot);
        return Mesh.mayHaveFloor(slot, x, y, z, metres);
    }
}
