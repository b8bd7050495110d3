package org.ragnavoxel.nav.internal.mesh;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The open and the closed polygons of one search at a time, and the tiles that it lacks. */
final class AStar {
    /** Tiles are dear, so a way through unbuilt ones has to promise to be this much shorter. */
    private static final double UNBUILT_WEIGHT = 1.25;

    private static final int LEAST_TILES_A_ROUND = 6;

    /** A large search asks for more tiles at once, since it starts anew when they have come. */
    private static final int POLYGONS_A_TILE = 200;

    /** What linking a tile costs, in polygons that could be visited instead. */
    private static final int LINK_WORK = 100;

    final List<Node> visited = new ArrayList<>();

    /** Tiles are built only within the ellipse that has this long axis, around start and goal. */
    double range;

    /** With one, tiles are also built outside the ellipse: along it, and towards the goal. */
    @Nullable Barrier barrier;

    boolean metStale;

    /**
     * A search waits for new tiles that it has met, so the order of their arrival does not show.
     */
    boolean metUnderWay;

    /** How many polygons all its searches have visited, as a measure of their time. */
    long work;

    private final Mesh mesh;
    private final boolean sliced;
    private final Heap<Node> open = new Heap<>();

    /** Each with the cost of the best way through it. */
    private final Map<TileSlot, Double> missing = new LinkedHashMap<>();

    private int number;
    private long change;
    private double startX;
    private double startZ;
    private double goalX;
    private double goalZ;
    private double weight;
    private double leastMissing;

    AStar(Mesh mesh, boolean sliced) {
        this.mesh = mesh;
        this.sliced = sliced;
    }

    void begin(Polygon polygon, Vector3dc start, Vector3dc goal, double heuristic, long asOf) {
        number++;
        Node first = polygon.node(sliced);
        change = asOf;
        startX = start.x();
        startZ = start.z();
        goalX = goal.x();
        goalZ = goal.z();
        weight = heuristic;
        range = 0;
        barrier = null;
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
    void end() {
        for (Node node : visited) {
            node.parent = null;
        }
        visited.clear();
        missing.clear();
        open.clear();
        barrier = null;
    }

    /** Returns the best open node, or null if there is none or a missing tile promises more. */
    @Nullable Node next() {
        while (!open.isEmpty() && open.leastKey() < leastMissing) {
            Node next = open.remove();
            if (!next.closed) {
                return next;
            }
        }
        return null;
    }

    boolean lacksTiles() {
        return !missing.isEmpty();
    }

    void expand(Node from) {
        from.closed = true;
        visited.add(from);
        work++;
        Tile tile = from.polygon.tile;
        tile.slot.used = mesh.now;
        if (!tile.linked) {
            mesh.linker.link(tile);
            work += LINK_WORK;
        }
        if (barrier != null) {
            barrier.reach(from.polygon);
        }
        double aheadX = goalX - from.atX;
        double aheadZ = goalZ - from.atZ;
        for (Portal portal : from.polygon.portals) {
            Polygon past = portal.to();
            Node to = past == null ? null : past.node(sliced);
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
            double spent = from.spent + from.polygon.cost * length(x - from.atX, z - from.atZ);
            Link link = portal.link();
            if (link != null) {
                spent += link.cost();
                x = link.to().x();
                z = link.to().z();
            }
            double left = length(goalX - x, goalZ - z);
            if (to == null || !portal.tile().isReady(change)) {
                lack(tile.slot, portal.tile(), spent, left);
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

    private void lack(TileSlot from, TileSlot slot, double spent, double left) {
        boolean stale = slot.tile != null;
        double toGoal = slot.distance(goalX, goalZ);
        if (!stale && slot.distance(startX, startZ) + toGoal >= range) {
            if (barrier == null) {
                return;
            }
            if (toGoal > from.distance(goalX, goalZ) - 0.6 * Tile.METRES) {
                barrier.lack(slot);
                return;
            }
        }
        double rank = spent + (stale ? left : UNBUILT_WEIGHT * left + Tile.METRES);
        missing.merge(slot, rank, Math::min);
        leastMissing = Math.min(leastMissing, rank);
        metStale |= stale;
        metUnderWay |= !stale && (slot.queued || slot.building);
    }

    /** Asks for the most promising tiles, and for those straight on from the best. */
    void wantMissing() {
        List<Map.Entry<TileSlot, Double>> ranked = new ArrayList<>(missing.entrySet());
        ranked.sort(Map.Entry.comparingByValue());
        int more = visited.size() / POLYGONS_A_TILE;
        int asked = 0;
        for (Map.Entry<TileSlot, Double> entry : ranked) {
            if (entry.getKey().tile != null
                    || (!metUnderWay
                            && entry.getValue() < leastMissing + Tile.METRES / 2 + more
                            && asked++ < LEAST_TILES_A_ROUND + more)) {
                mesh.want(entry.getKey(), change);
            }
        }
        TileSlot best = ranked.isEmpty() ? null : ranked.getFirst().getKey();
        if (!metUnderWay && best != null && best.tile == null) {
            double x = (best.x + 0.5) * Tile.METRES;
            double z = (best.z + 0.5) * Tile.METRES;
            double left = length(goalX - x, goalZ - z);
            for (int ahead = 4; ahead < Math.min(left, 2 * Tile.METRES); ahead += 4) {
                mesh.want(
                        x + (goalX - x) * ahead / left, z + (goalZ - z) * ahead / left, 0, change);
            }
        }
    }

    private static double length(double x, double z) {
        return Math.sqrt(x * x + z * z);
    }
}
