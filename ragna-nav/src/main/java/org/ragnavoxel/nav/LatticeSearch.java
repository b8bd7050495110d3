package org.ragnavoxel.nav;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.nav.Lattice.Room;
import org.ragnavoxel.nav.internal.columns.Voxels;
import org.ragnavoxel.nav.internal.mesh.Crossing;
import org.ragnavoxel.nav.internal.mesh.Heap;
import org.ragnavoxel.nav.internal.mesh.Route;
import org.ragnavoxel.nav.internal.mesh.Route.Stop;

/**
 * Weighted A* over a {@link Lattice}, in short turns on a worker. On a fine one it finds a path in
 * 3D. On a coarse one it finds the course of a long trip, and passes even walls at a price, since
 * their gates may be too small to show.
 */
final class LatticeSearch {
    private static final double WEIGHT = 1.4;
    private static final int MOST_ROOMS = 150_000;

    /** The limit where the goal itself has no room, so that only a place near it is wanted. */
    private static final int MOST_ROOMS_TO_APPROACH = 20_000;

    private static final int ROOMS_A_TURN = 10_000;
    private static final int READS_A_TURN = 3;

    // What a coarse course pays for a wall, in metres, and how much more a metre of water costs.
    private static final double WALL_COST = 300;
    private static final double SWIMMING_COST = 3;
    private static final double DROWNING_COST = 40;

    /** Around a line: the four sides, and then the corners, each between side N and the next. */
    private static final int[] AROUND_X = {-1, 0, 1, 0, -1, 1, 1, -1};

    private static final int[] AROUND_Z = {0, 1, 0, -1, 1, 1, -1, -1};

    final Lattice lattice;

    private final Vector3dc from;
    private final Vector3dc to;
    private final double slack;
    private final Heap open = new Heap();

    /** The rooms that the numbers in the heap stand for. */
    private final List<Room> queued = new ArrayList<>();

    private final Room[][] around = new Room[8][];
    private @Nullable Room best;
    private @Nullable Room target;
    private double bestDistance = Double.POSITIVE_INFINITY;
    private int closed;
    private boolean passesWalls;

    /** Takes how near to the goal is near enough, or 0 for the goal itself. */
    LatticeSearch(Lattice lattice, Vector3dc from, Vector3dc to, double slack) {
        this.lattice = lattice;
        this.from = from;
        this.to = to;
        this.slack = slack;
    }

    /** Returns whether the course that it has found goes where a coarse lattice shows no way. */
    boolean passesWalls() {
        return passesWalls;
    }

    /** Takes a turn, and returns the route, or null if it needs a supply and another turn. */
    @Nullable Route turn() {
        if (best == null) {
            if (!isKnownAround(from) || (slack == 0 && !isKnownAround(to))) {
                return null;
            }
            target = slack == 0 ? roomNear(to) : null;
            Room first = roomNear(from);
            if (first == null) {
                return Route.NOWHERE;
            }
            first.spent = 0;
            first.y = Math.clamp(Voxels.voxel(from.y()), first.low, first.high);
            enqueue(0, first);
            best = first;
        }
        int most = slack == 0 && target == null ? MOST_ROOMS_TO_APPROACH : MOST_ROOMS;
        int lastRoom = closed + ROOMS_A_TURN;
        int lastRead = lattice.reads() + READS_A_TURN;
        Room nearest = best;
        while (!open.isEmpty() && closed < most && queued.size() < Heap.ITEMS / 2) {
            double key = open.leastKey();
            int number = open.remove();
            Room room = queued.get(number);
            if (room.closed) {
                continue;
            }
            if (closed >= lastRoom || lattice.reads() >= lastRead || !gatherAround(room)) {
                open.add(key, number);
                return null;
            }
            Vector3d at = nearestIn(room, to);
            // A coarse course may be a floor off, so it ends by the distance on the map.
            double distance = lattice.coarse ? at.distance(to.x(), at.y, to.z()) : at.distance(to);
            if (room == target || (slack > 0 && distance <= slack)) {
                return routeTo(room, true);
            }
            if (distance < bestDistance) {
                bestDistance = distance;
                nearest = room;
                best = room;
            }
            expand(room);
        }
        return routeTo(nearest, false);
    }

    private void enqueue(double key, Room room) {
        open.add(key, queued.size());
        queued.add(room);
    }

    private int reach() {
        return (int) Math.ceil((lattice.profile.radiusMetres() + 0.5) / lattice.metres);
    }

    private int line(double metres) {
        return (int) Math.round(metres / lattice.metres);
    }

    private boolean isKnownAround(Vector3dc point) {
        for (int z = -reach(); z <= reach(); z++) {
            for (int x = -reach(); x <= reach(); x++) {
                if (lattice.at(line(point.x()) + x, line(point.z()) + z) == null) {
                    return false;
                }
            }
        }
        return true;
    }

    private @Nullable Room roomNear(Vector3dc point) {
        Room nearest = null;
        double least =
                lattice.coarse ? Double.POSITIVE_INFINITY : lattice.profile.heightMetres() + 0.75;
        for (int z = -reach(); z <= reach(); z++) {
            for (int x = -reach(); x <= reach(); x++) {
                Room[] rooms = lattice.at(line(point.x()) + x, line(point.z()) + z);
                for (int i = 0; rooms != null && i < rooms.length; i++) {
                    double distance = nearestIn(rooms[i], point).distance(point);
                    if (distance < least) {
                        least = distance;
                        nearest = rooms[i];
                    }
                }
            }
        }
        return nearest;
    }

    private Vector3d nearestIn(Room room, Vector3dc point) {
        return new Vector3d(
                room.x * lattice.metres,
                Math.clamp(point.y(), Voxels.metres(room.low), Voxels.metres(room.high)),
                room.z * lattice.metres);
    }

    private boolean gatherAround(Room room) {
        for (int side = 0; side < around.length; side++) {
            Room[] rooms = lattice.at(room.x + AROUND_X[side], room.z + AROUND_Z[side]);
            if (rooms == null) {
                return false;
            }
            around[side] = rooms;
        }
        return true;
    }

    private void expand(Room room) {
        room.closed = true;
        closed++;
        for (int side = 0; side < around.length; side++) {
            double stride = (side < 4 ? 1 : Math.sqrt(2)) * lattice.metres;
            for (Room next : around[side]) {
                if (next.closed
                        || (!lattice.coarse && (next.low > room.high || next.high < room.low))) {
                    continue;
                }
                double dx = to.x() - next.x * lattice.metres;
                double dz = to.z() - next.z * lattice.metres;
                double left = Math.sqrt(dx * dx + dz * dz);
                // It rises or sinks evenly towards the goal, as far as there is room.
                double even =
                        room.y
                                + (Voxels.voxel(to.y()) - (double) room.y)
                                        * stride
                                        / (stride + left);
                int y = Math.clamp(Math.round(even), next.low, next.high);
                if (!lattice.coarse) {
                    y = Math.clamp(y, room.low, room.high);
                    if (side >= 4
                            && !(holds(around[side - 4], y) && holds(around[(side - 3) % 4], y))) {
                        continue;
                    }
                }
                double rise = Voxels.metres((double) y - room.y);
                double cost = Math.sqrt(stride * stride + rise * rise);
                cost *= !next.wet ? 1 : lattice.profile.swims() ? SWIMMING_COST : DROWNING_COST;
                cost += isWall(room, next) ? WALL_COST + 10 * Math.abs(rise) : 0;
                if (room.spent + cost < next.spent - 1e-3) {
                    next.spent = (float) (room.spent + cost);
                    next.y = y;
                    next.parent = room;
                    double above = lattice.coarse ? 0 : to.y() - Voxels.metres(y);
                    enqueue(next.spent + WEIGHT * Math.sqrt(left * left + above * above), next);
                }
            }
        }
    }

    private boolean isWall(Room room, Room next) {
        double gap =
                Voxels.metres(
                        Math.max((double) next.low - room.high, (double) room.low - next.high));
        return gap > (lattice.profile.medium() == NavProfile.Medium.GROUND ? lattice.metres : 0);
    }

    private static boolean holds(Room @Nullable [] rooms, double y) {
        for (int i = 0; rooms != null && i < rooms.length; i++) {
            if (y >= rooms[i].low && y <= rooms[i].high) {
                return true;
            }
        }
        return false;
    }

    private Route routeTo(Room last, boolean reaches) {
        List<Vector3d> backwards = new ArrayList<>();
        Vector3d end = nearestIn(last, to);
        if (reaches && !lattice.coarse && isClear(end, to)) {
            backwards.add(new Vector3d(to));
        }
        backwards.add(end);
        for (Room room = last; room != null; room = room.parent) {
            // A coarse line stands for the column that begins there.
            double half = lattice.coarse ? 0.5 : 0;
            backwards.add(
                    new Vector3d(
                            (room.x + half) * lattice.metres,
                            Voxels.metres(room.y),
                            (room.z + half) * lattice.metres));
            Room before = room.parent;
            if (before != null && !lattice.coarse && before.y != room.y) {
                // It changes its height on the line before.
                backwards.add(
                        new Vector3d(
                                before.x * lattice.metres,
                                Voxels.metres(room.y),
                                before.z * lattice.metres));
            }
            passesWalls |=
                    before != null
                            && (isWall(before, room) || (room.wet && !lattice.profile.swims()));
        }
        backwards.add(new Vector3d(from));
        List<Vector3d> points = backwards.reversed();
        Crossing crossing =
                lattice.profile.medium() == NavProfile.Medium.AIR ? Crossing.FLY : Crossing.SWIM;
        List<Stop> stops = new ArrayList<>();
        for (int at = 0;
                at < points.size();
                at = lattice.coarse ? at + 1 : furthestInSight(points, at)) {
            Vector3d point = points.get(at);
            stops.add(new Stop(point.x, point.y, point.z, crossing));
        }
        return new Route(stops, reaches);
    }

    private int furthestInSight(List<Vector3d> points, int at) {
        int next = points.size() - 1;
        while (next > at + 1 && !isClear(points.get(at), points.get(next))) {
            next -= Math.max(1, (next - at) / 8);
        }
        return Math.max(next, at + 1);
    }

    /** Returns whether the lines around each point of a stretch have room at its height. */
    private boolean isClear(Vector3dc start, Vector3dc end) {
        int samples = 1 + (int) (3 * start.distance(end) / lattice.metres);
        var at = new Vector3d();
        for (int i = 1; i <= samples; i++) {
            start.lerp(end, (double) i / samples, at);
            double x = at.x / lattice.metres;
            double z = at.z / lattice.metres;
            double y = Math.rint(at.y / Voxels.metres(1));
            for (int lineZ = (int) Math.floor(z + 1e-3); lineZ <= Math.ceil(z - 1e-3); lineZ++) {
                for (int lineX = (int) Math.floor(x + 1e-3);
                        lineX <= Math.ceil(x - 1e-3);
                        lineX++) {
                    if (!holds(lattice.at(lineX, lineZ), y)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
