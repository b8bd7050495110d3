package org.ragnavoxel.nav.internal.mesh;

import java.util.ArrayList;
import java.util.Arrays;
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

    final Nodes nodes;

    /** The nodes that have been expanded, in that order, and how many they are. */
    int[] visited = new int[256];

    int visitedCount;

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
    private final Heap open = new Heap();

    /** Each with the cost of the best way through it. */
    private final Map<TileSlot, Double> missing = new LinkedHashMap<>();

    /** The portals of the polygon at hand that are worth measuring. */
    private int[] selected = new int[16];

    /** For each of those the cost up to it, the straight line on, and the X and Z of the way. */
    private double[] measures = new double[64];

    private long change;
    private double startX;
    private double startZ;
    private double goalX;
    private double goalZ;
    private double weight;
    private double leastMissing;

    AStar(Mesh mesh, boolean sliced) {
        this.mesh = mesh;
        nodes = new Nodes(sliced);
    }

    void begin(Polygon polygon, Vector3dc start, Vector3dc goal, double heuristic, long asOf) {
        end();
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
        nodes.begin(polygon, startX, startZ);
        open.add(0, Nodes.START);
    }

    void end() {
        nodes.clear();
        visitedCount = 0;
        missing.clear();
        open.clear();
        barrier = null;
    }

    /** Returns the best open node, or none if there is none or a missing tile promises more. */
    int next() {
        while (!open.isEmpty() && open.leastKey() < leastMissing) {
            int next = open.remove();
            if (nodes.estimate[next] >= 0) {
                return next;
            }
        }
        return Nodes.NONE;
    }

    boolean lacksTiles() {
        return !missing.isEmpty();
    }

    void expand(int from, Polygon polygon) {
        if (visitedCount == visited.length) {
            visited = Arrays.copyOf(visited, 2 * visitedCount);
        }
        visited[visitedCount++] = from;
        work++;
        Tile tile = polygon.tile;
        polygon.slot.used = mesh.now;
        if (!tile.linked) {
            mesh.linker.link(tile);
            work += LINK_WORK;
        }
        if (barrier != null) {
            barrier.reach(polygon);
        }
        // All are measured before any is compared, so that their roots and divisions overlap.
        int count = select(from, polygon.neighbours);
        measure(from, polygon, count);
        for (int i = 0; i < count; i++) {
            Portal portal = polygon.portals[selected[i]];
            Polygon past = polygon.neighbours[selected[i]];
            double spent = measures[4 * i];
            double left = measures[4 * i + 1];
            if (past == null || !past.slot.isReady(change)) {
                lack(polygon.slot, portal.tile(), spent, left);
                continue;
            }
            int to = nodes.numberOf(past);
            if (spent + left < nodes.estimate[to] - 1e-6) {
                Link link = polygon.hasLinks ? portal.link() : null;
                nodes.committed[to] = nodes.committed[from] || (link != null && link.oneWay());
                nodes.spent[to] = spent;
                nodes.estimate[to] = spent + left;
                nodes.atX[to] = measures[4 * i + 2];
                nodes.atZ[to] = measures[4 * i + 3];
                nodes.parent[to] = from;
                nodes.entry[to] = portal;
                open.add(spent + weight * left, to);
            }
        }
    }

    /** Closes a node, and selects the portals that may be a better way than is known. */
    private int select(int from, @Nullable Polygon[] neighbours) {
        if (neighbours.length > selected.length) {
            selected = new int[2 * neighbours.length];
            measures = new double[8 * neighbours.length];
        }
        // No way on from here has a lower estimate than this node.
        double least = nodes.estimate[from] + 1e-6;
        nodes.estimate[from] = -1;
        int count = 0;
        for (int i = 0; i < neighbours.length; i++) {
            Polygon past = neighbours[i];
            selected[count] = i;
            double room = past == null ? 1 : nodes.estimateOf(past) - least;
            // It counts if the sign bit is clear. A branch here would often be mispredicted.
            count += (int) (~Double.doubleToRawLongBits(room) >>> 63);
        }
        return count;
    }

    private void measure(int from, Polygon polygon, int count) {
        double fromX = nodes.atX[from];
        double fromZ = nodes.atZ[from];
        double before = nodes.spent[from];
        for (int i = 0; i < count; i++) {
            int at = 4 * selected[i];
            double ax = polygon.edges[at];
            double az = polygon.edges[at + 1];
            // It crosses where the way by that point to the goal is shortest: on the line to the
            // goal, or to its mirror image if that lies on this side of the portal.
            double edgeX = polygon.edges[at + 2];
            double edgeZ = polygon.edges[at + 3];
            double ownX = fromX - ax;
            double ownZ = fromZ - az;
            double farX = goalX - ax;
            double farZ = goalZ - az;
            double own = Math.abs(ownX * edgeZ - ownZ * edgeX);
            double far = Math.abs(farX * edgeZ - farZ * edgeX) + 1e-12;
            double along =
                    (ownX * edgeX + ownZ * edgeZ) * far + (farX * edgeX + farZ * edgeZ) * own;
            double share = along / ((edgeX * edgeX + edgeZ * edgeZ + 1e-12) * (own + far));
            // This keeps it from 0 to 1 with no branch.
            share = 0.5 * (Math.abs(share) - Math.abs(share - 1) + 1);
            double x = ax + share * edgeX;
            double z = az + share * edgeZ;
            double spent = before + polygon.cost * length(x - fromX, z - fromZ);
            Link link = polygon.hasLinks ? polygon.portals[selected[i]].link() : null;
            if (link != null) {
                spent += link.cost();
                x = link.to().x();
                z = link.to().z();
            }
            measures[4 * i] = spent;
            measures[4 * i + 1] = length(goalX - x, goalZ - z);
            measures[4 * i + 2] = x;
            measures[4 * i + 3] = z;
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
                metUnderWay |= slot.queued || slot.building;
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
        int more = visitedCount / POLYGONS_A_TILE;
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

    static double length(double x, double z) {
        return Math.sqrt(x * x + z * z);
    }
}
