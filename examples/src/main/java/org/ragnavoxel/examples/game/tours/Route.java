package org.ragnavoxel.examples.game.tours;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.joml.Vector2i;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.query.VoxelFilter;

/**
 * Finds a way for a car over generated land by A*, clear of water, cliffs, caves, rocks and trunks.
 */
final class Route {
    static final double CELL_METRES = 4;

    private static final double STEEPEST = 0.6;
    private static final int MOST_STARTS = 40_000;

    /** The origin moves at 512 m, and the way goes on a little after the drive has ended. */
    private static final double ORIGIN_MOVES_METRES = 660;

    /** Above 1 the search gives up the very best way for one that is found much sooner. */
    private static final double HASTE = 2.5;

    /** What stands in the way is looked for in cells of a quarter of a metre. */
    private static final int LEVEL = 4;

    private static final int RIM = 2;

    private record Node(
            Vector2i cell, @Nullable Node from, double length, double cost, double estimate) {}

    private final Landscape land;
    private final Map<Vector2i, Double> heights = new HashMap<>();

    /** What an earlier search has seen leads nowhere. */
    private final Set<Vector2i> done = new HashSet<>();

    private Route(Landscape land) {
        this.land = land;
    }

    /**
     * Returns points on the ground that start as near to a place as a way can be found.
     *
     * @param metres the least length of the way
     * @param origin a point that it ends far from, as it does from its start
     */
    static List<Vector3dc> near(Landscape land, Vector3dc place, double metres, Vector3dc origin) {
        var route = new Route(land);
        // The place may be on an island, so starts are tried outwards in a spiral.
        for (int start = 0; start < MOST_STARTS; start++) {
            Vector3d at = Sites.spiral(20, start).add(place);
            Node last = route.search(cellAt(at), metres / CELL_METRES, cellAt(origin));
            if (last != null) {
                return route.pointsTo(last);
            }
        }
        throw new IllegalStateException("There is no way for a car within 4 km of the start");
    }

    private static Vector2i cellAt(Vector3dc point) {
        return new Vector2i(
                (int) Math.floor(point.x() / CELL_METRES),
                (int) Math.floor(point.z() / CELL_METRES));
    }

    private @Nullable Node search(Vector2i first, double cells, Vector2i origin) {
        var open = new PriorityQueue<>(Comparator.comparingDouble(Node::estimate));
        open.add(new Node(first, null, 0, 0, 0));
        while (!open.isEmpty()) {
            Node node = open.remove();
            if (!done.add(node.cell) || slope(node.cell) > STEEPEST || !isClear(node.cell)) {
                continue;
            }
            double away =
                    CELL_METRES * Math.min(node.cell.distance(first), node.cell.distance(origin));
            if (node.length >= cells && away > ORIGIN_MOVES_METRES) {
                return node;
            }
            for (int way = 0; way < 9; way++) {
                var step = new Vector2i(way % 3 - 1, way / 3 - 1);
                var next = new Vector2i(node.cell).add(step);
                Vector2i before =
                        node.from == null ? step : new Vector2i(node.cell).sub(node.from.cell);
                // A car cannot take a right angle within a cell.
                if (!done.contains(next) && step.x * before.x + step.y * before.y > 0) {
                    double cost =
                            node.cost
                                    + step.length() * (1 + 6 * Math.pow(slope(next), 2))
                                    + (step.equals(before) ? 0 : 0.7);
                    open.add(
                            new Node(
                                    next,
                                    node,
                                    node.length + step.length(),
                                    cost,
                                    cost - HASTE * next.distance(first)));
                }
            }
        }
        return null;
    }

    private List<Vector3dc> pointsTo(Node last) {
        List<Vector3dc> points = new ArrayList<>();
        for (Node node = last; node != null; node = node.from) {
            points.add(
                    new Vector3d(
                            (node.cell.x + 0.5) * CELL_METRES,
                            height(node.cell, 0, 0),
                            (node.cell.y + 0.5) * CELL_METRES));
        }
        return points.reversed();
    }

    /** Returns the steepest rise to a neighbour, which for water is infinite. */
    private double slope(Vector2i cell) {
        double here = height(cell, 0, 0);
        double x =
                Math.max(Math.abs(height(cell, 1, 0) - here), Math.abs(height(cell, -1, 0) - here));
        double z =
                Math.max(Math.abs(height(cell, 0, 1) - here), Math.abs(height(cell, 0, -1) - here));
        return here < 0.5 ? Double.POSITIVE_INFINITY : Math.hypot(x, z) / CELL_METRES;
    }

    /** Generates a cell and a rim around it coarsely, and looks for any step in its surface. */
    private boolean isClear(Vector2i cell) {
        int middle = (int) Math.floor(height(cell, 0, 0) / Units.cellMetres(LEVEL));
        int x0 = 16 * cell.x - RIM;
        int z0 = 16 * cell.y - RIM;
        var out =
                new VolumeBuilder(
                        land.palette(),
                        Region.cube(LEVEL, x0 & -8, (middle - 12) & -8, z0 & -8, 32));
        land.generate(out);
        VoxelVolume cells = out.build();
        int[] tops = new int[16 + 2 * RIM];
        for (int z = 0; z < tops.length; z++) {
            for (int x = 0; x < tops.length; x++) {
                int top = middle + 12;
                while (top > middle - 12 && !isHard(cells, x0 + x, top, z0 + z)) {
                    top--;
                }
                if ((x > 0 && Math.abs(top - tops[x - 1]) > 1)
                        || (z > 0 && Math.abs(top - tops[x]) > 1)
                        || top == middle - 12) {
                    return false;
                }
                tops[x] = top;
            }
        }
        return true;
    }

    private static boolean isHard(VoxelVolume cells, int x, int y, int z) {
        int id = cells.region().contains(x, y, z) ? cells.get(x, y, z) : 0;
        return VoxelFilter.SOLID.accepts(cells.palette(), id)
                && cells.palette().material(id).density() >= 150;
    }

    private double height(Vector2i cell, int dx, int dz) {
        return heights.computeIfAbsent(
                new Vector2i(cell).add(dx, dz),
                at -> land.heightAt((at.x + 0.5) * CELL_METRES, (at.y + 0.5) * CELL_METRES));
    }
}
