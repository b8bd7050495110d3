package org.ragnavoxel.nav.internal.mesh;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.nav.internal.columns.Patch;
import org.ragnavoxel.nav.internal.columns.VoxelBounds;

/**
 * A* over the polygons of a mesh, on the world's thread. A search that needs tiles asks for them
 * and gives up, to be run again when some have come. Each takes the number of the last change that
 * it must see, so that a place that changes all the time does not hold it up for ever.
 */
public final class MeshSearch {
    /** How far from the mesh a search may start. */
    private static final double START_METRES = 2;

    /** A goal that is on no floor is approached by way of a floor this near, if there is one. */
    private static final double APPROACH_METRES = 3;

    /** Tiles are dear, so a way through unbuilt ones has to promise to be this much shorter. */
    private static final double UNBUILT_WEIGHT = 1.25;

    /** Of ways that are within 1% of each other, this prefers the one that has got further. */
    private static final double TIE_BREAK = 1.01;

    private static final int MOST_TILES_A_ROUND = 6;
    private static final int MOST_POLYGONS = 40_000;

    /** What linking a tile costs, in polygons that could be visited instead. */
    private static final int LINK_WORK = 100;

    private final Mesh mesh;
    private final Heap<Polygon> open = new Heap<>();
    private final List<Polygon> visited = new ArrayList<>();
    private final List<TileSlot> missing = new ArrayList<>();
    private final Vector3d scratch = new Vector3d();
    private int number;
    private long change;
    private double startX;
    private double startZ;
    private double goalX;
    private double goalZ;
    private double weight;

    /** Tiles are built only within the ellipse that has this long axis, around start and goal. */
    private double range;

    private double leastMissing;
    private boolean metStale;

    /**
     * A search waits for new tiles that it has met, so the order of their arrival does not show.
     */
    private boolean metUnderWay;

    private long work;
    private @Nullable Route provisional;

    public MeshSearch(Mesh mesh) {
        this.mesh = mesh;
    }

    /** Returns how many polygons all searches have visited, as a measure of their time. */
    public long work() {
        return work;
    }

    /** Returns how far the last search has got, if it wanted that and only lacks new tiles. */
    public @Nullable Route provisional() {
        return provisional;
    }

    /**
     * What to search for.
     *
     * @param slack how near to the goal is near enough, or 0 for the goal itself
     * @param detour how far to the side of the straight line tiles are built
     * @param builds whether it may ask for tiles along the way
     * @param provisional whether to note how far it has got if it lacks tiles
     */
    public record Query(
            Vector3dc from,
            Vector3dc to,
            double slack,
            double detour,
            boolean builds,
            boolean provisional) {}

    /** Returns a route, or null if tiles have to be built first. */
    public @Nullable Route route(Query query, long asOf) {
        provisional = null;
        work += 20;
        Vector3dc to = query.to;
        double height = VoxelBounds.metres(mesh.gait.height());
        double beside = mesh.gait.radius() * Patch.CELL_METRES + 0.5;
        Nearest start = new Nearest(query.from, START_METRES + beside, START_METRES + height);
        Nearest goal = new Nearest(to, query.slack + beside, query.slack + height + 0.5);
        if (!locate(start, asOf)) {
            return null;
        }
        if (start.polygon == null) {
            return Route.NOWHERE;
        }
        boolean known = query.slack > 0 || locate(goal, asOf);
        boolean onFloor = query.slack > 0 || goal.polygon != null;
        if (known && !onFloor) {
            goal = new Nearest(to, beside + APPROACH_METRES, Double.POSITIVE_INFINITY);
            known = locate(goal, asOf);
        }
        Polygon target = known ? goal.polygon : null;
        Vector3dc aim = target == null ? to : goal.point;
        begin(start.polygon, start.point, aim, TIE_BREAK, asOf);
        range = Math.hypot(goalX - startX, goalZ - startZ) + 2 * query.detour;
        while (!open.isEmpty()
                && open.leastKey() < leastMissing
                && visited.size() < MOST_POLYGONS) {
            Polygon next = open.remove();
            if (next.closed) {
                continue;
            }
            if (query.slack > 0) {
                goal.offer(next, 0);
            }
            if (next == (query.slack > 0 ? goal.polygon : target)) {
                var found = new Route(Funnel.pull(start.point, next, goal.point), onFloor);
                provisional = metUnderWay && query.provisional ? found.onFoot() : null;
                return end(metUnderWay ? null : found);
            }
            expand(next);
        }
        if (visited.size() >= MOST_POLYGONS || (known && missing.isEmpty())) {
            Route near = nearestRoute(start.point, to);
            // The goal may lie where its polygon touches another at a corner alone.
            boolean touches =
                    onFloor
                            && target != null
                            && near.stops().getLast().position().distance(aim) < Patch.CELL_METRES;
            return end(new Route(near.stops(), touches));
        }
        if (query.builds) {
            wantMissing();
        }
        provisional =
                query.provisional && !metStale ? nearestRoute(start.point, to).onFoot() : null;
        return end(null);
    }

    /** Returns the nearest point of the mesh within some metres, or null if tiles are lacking. */
    @SuppressWarnings("NullableOptional") // Null is "not yet", as in the other searches.
    public @Nullable Optional<Vector3d> nearest(Vector3dc point, double metres, long asOf) {
        work += 20;
        // It looks ever further, so that no tile is built beyond the answer.
        for (double reach = Math.min(metres, START_METRES); ; reach = Math.min(metres, 2 * reach)) {
            var nearest = new Nearest(point, reach, reach);
            if (!locate(nearest, asOf)) {
                return null;
            }
            boolean found = nearest.polygon != null && nearest.point.distance(point) <= reach;
            if (found || reach == metres) {
                return found ? Optional.of(nearest.point) : Optional.empty();
            }
        }
    }

    /** Returns a point that can be reached within a circle, or null if tiles are lacking. */
    @SuppressWarnings("NullableOptional")
    public @Nullable Optional<Vector3d> random(
            Vector3dc from, double metres, RandomGenerator random, long asOf) {
        work += 20;
        var start = new Nearest(from, START_METRES, START_METRES);
        if (!mesh.want(from.x(), from.z(), metres, asOf) || !locate(start, asOf)) {
            return null;
        }
        if (start.polygon == null) {
            return Optional.empty();
        }
        begin(start.polygon, start.point, start.point, 0, asOf);
        while (!open.isEmpty()) {
            Polygon next = open.remove();
            if (!next.closed
                    && next.nearest(startX, startZ, scratch).distance(startX, scratch.y, startZ)
                            <= metres) {
                expand(next);
            }
        }
        // Points are thrown at the circle, and each floor under one has the same chance.
        Vector3d found = new Vector3d(start.point);
        int floors = 0;
        for (int attempt = 0; attempt < 200 && floors == 0; attempt++) {
            double x = startX + metres * random.nextDouble(-1, 1);
            double z = startZ + metres * random.nextDouble(-1, 1);
            for (int i = 0;
                    i < visited.size() && Math.hypot(x - startX, z - startZ) <= metres;
                    i++) {
                Polygon polygon = visited.get(i);
                if (polygon.tile.slot.distance(x, z) == 0
                        && polygon.nearest(x, z, scratch).x == x
                        && scratch.z == z
                        && random.nextInt(++floors) == 0) {
                    found.set(scratch);
                }
            }
        }
        if (floors == 0) {
            // It is shut in, in a small part of the circle.
            visited.get(random.nextInt(visited.size()))
                    .nearest(
                            startX + random.nextDouble(-1, 1) * metres / 2,
                            startZ + random.nextDouble(-1, 1) * metres / 2,
                            scratch);
            found.set(scratch.distance(startX, scratch.y, startZ) <= metres ? scratch : found);
        }
        return end(Optional.of(found));
    }

    private boolean locate(Nearest nearest, long asOf) {
        if (!mesh.want(nearest.place.x(), nearest.place.z(), nearest.across, asOf)) {
            return false;
        }
        mesh.offerBuilt(nearest);
        return true;
    }

    private void begin(
            Polygon first, Vector3dc start, Vector3dc goal, double heuristic, long asOf) {
        number++;
        change = asOf;
        startX = start.x();
        startZ = start.z();
        goalX = goal.x();
        goalZ = goal.z();
        weight = heuristic;
        range = 0;
        leastMissing = Double.POSITIVE_INFINITY;
        metStale = false;
        metUnderWay = false;
        first.search = number;
        first.closed = false;
        first.committed = false;
        first.spent = 0;
        first.atX = startX;
        first.atZ = startZ;
        first.parent = null;
        first.entry = null;
        open.add(0, first);
    }

    /** Clears the parents, which would keep tiles alive that have been replaced. */
    private <T extends @Nullable Object> T end(T result) {
        work += visited.size();
        for (Polygon polygon : visited) {
            polygon.parent = null;
        }
        visited.clear();
        missing.clear();
        open.clear();
        return result;
    }

    private void expand(Polygon from) {
        from.closed = true;
        visited.add(from);
        Tile tile = from.tile;
        tile.slot.used = mesh.now;
        if (!tile.linked) {
            mesh.linker.link(tile);
            work += LINK_WORK;
        }
        double aheadX = goalX - from.atX;
        double aheadZ = goalZ - from.atZ;
        for (Portal portal : from.portals) {
            Polygon to = portal.to();
            boolean seen = to != null && to.search == number;
            if (to != null && seen && to.closed) {
                continue;
            }
            // It crosses where the way by that point to the goal is shortest: on the line to the
            // goal, or to its mirror image if that lies on this side of the portal.
            double edgeX = portal.bx() - portal.ax();
            double edgeZ = portal.bz() - portal.az();
            double ownX = from.atX - portal.ax();
            double ownZ = from.atZ - portal.az();
            double own = Math.abs(ownX * edgeZ - ownZ * edgeX);
            double goal = Math.abs((ownX + aheadX) * edgeZ - (ownZ + aheadZ) * edgeX);
            double along =
                    ownX * edgeX
                            + ownZ * edgeZ
                            + (aheadX * edgeX + aheadZ * edgeZ) * own / (own + goal + 1e-12);
            double share = along / (edgeX * edgeX + edgeZ * edgeZ + 1e-12);
            share = share < 0 ? 0 : share > 1 ? 1 : share;
            double x = portal.ax() + share * edgeX;
            double z = portal.az() + share * edgeZ;
            double spent = from.spent + from.cost * length(x - from.atX, z - from.atZ);
            Link link = portal.link();
            if (link != null) {
                spent += link.cost();
                x = link.to().x();
                z = link.to().z();
            }
            double left = length(goalX - x, goalZ - z);
            if (to == null || !portal.tile().isReady(change)) {
                lack(portal.tile(), spent, left);
            } else if (!seen || spent + left < to.estimate - 1e-6) {
                to.search = number;
                to.closed = false;
                to.committed = from.committed || (link != null && link.oneWay());
                to.spent = spent;
                to.estimate = spent + left;
                to.atX = x;
                to.atZ = z;
                to.parent = from;
                to.entry = portal;
                open.add(spent + weight * left, to);
            }
        }
    }

    private void lack(TileSlot slot, double spent, double left) {
        boolean stale = slot.tile != null;
        if (!stale && slot.distance(startX, startZ) + slot.distance(goalX, goalZ) >= range) {
            return;
        }
        double rank = spent + (stale ? left : UNBUILT_WEIGHT * left + Tile.METRES);
        if (slot.search != number) {
            slot.search = number;
            slot.rank = rank;
            missing.add(slot);
        }
        slot.rank = Math.min(slot.rank, rank);
        leastMissing = Math.min(leastMissing, rank);
        metStale |= stale;
        metUnderWay |= !stale && (slot.queued || slot.building);
    }

    /** Asks for the most promising tiles, and for those straight on from the best. */
    private void wantMissing() {
        missing.sort(Comparator.comparingDouble(slot -> slot.rank));
        int asked = 0;
        for (TileSlot slot : missing) {
            if (slot.tile != null
                    || (!metUnderWay
                            && slot.rank < leastMissing + Tile.METRES / 2
                            && asked++ < MOST_TILES_A_ROUND)) {
                mesh.want(slot, change);
            }
        }
        if (!metUnderWay && !missing.isEmpty() && missing.getFirst().tile == null) {
            double x = (missing.getFirst().x + 0.5) * Tile.METRES;
            double z = (missing.getFirst().z + 0.5) * Tile.METRES;
            double left = length(goalX - x, goalZ - z);
            for (int ahead = 4; ahead < Math.min(left, 2 * Tile.METRES); ahead += 4) {
                mesh.want(
                        x + (goalX - x) * ahead / left, z + (goalZ - z) * ahead / left, 0, change);
            }
        }
    }

    /** A drop with no way back is not worth getting a little nearer, and nor is a long walk. */
    private Route nearestRoute(Vector3dc start, Vector3dc goal) {
        var nearest = new Nearest(goal, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        for (Polygon polygon : visited) {
            if (!polygon.committed) {
                nearest.offer(polygon, polygon.spent / 200);
            }
        }
        return nearest.polygon == null
                ? Route.NOWHERE
                : new Route(Funnel.pull(start, nearest.polygon, nearest.point), false);
    }

    private static double length(double x, double z) {
        return Math.sqrt(x * x + z * z);
    }
}
