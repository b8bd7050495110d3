package org.ragnavoxel.destruction.internal.load;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.destruction.internal.fracture.Cracks;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * Turns groups of nodes into cracks. A neck parts exactly at its bond. Elsewhere voxels go to the
 * nearest of some points that are scattered around the nodes, so that cracks do not show the grid.
 */
final class CrackPattern {
    /** How far a node's point strays from its centre, as a share of its size. */
    private static final double SCATTER = 0.4;

    private static final double LEAST_STOUTNESS = 0.5;
    private static final int CRUMBS = 5;

    /** In voxels from the corner of a cell. */
    private record Site(Vector3d point, int label) {}

    private final LoadGraph graph;
    private final Grades grades;
    private final int[] labels;
    private final BitSet crushed;

    /** The nodes with another label at most two bonds away. */
    private final BitSet nearCrack = new BitSet();

    private CrackPattern(LoadGraph graph, int[] labels, BitSet crushed) {
        this.graph = graph;
        this.labels = labels;
        this.crushed = crushed;
        grades = graph.grid.grades;
        for (Node node : graph.nodes) {
            if (isAtCrack(node.number)) {
                nearCrack.set(node.number);
                for (Bond bond : node.bonds) {
                    Node other = bond.other(node);
                    if (other != null && other.number != Node.FIXED) {
                        nearCrack.set(other.number);
                    }
                }
            }
        }
    }

    /**
     * Returns the cracks around groups of elements.
     *
     * @param groups for each element; 0 stays where it is
     * @param crushed the nodes that crumble, if they lie at a crack
     */
    static Cracks of(Structure structure, int[] groups, BitSet crushed, JobSystem jobs) {
        LoadGraph graph = structure.graph;
        int[] labels = new int[graph.nodes.size()];
        for (int node = 0; node < labels.length; node++) {
            labels[node] = groups[structure.elementOf[node]];
        }
        var pattern = new CrackPattern(graph, labels, new BitSet());
        crushed.stream().filter(pattern::isAtCrack).forEach(pattern.crushed::set);
        Map<GridPoint, List<List<Node>>> cellsByBlock = new TreeMap<>();
        for (GridPoint place : graph.places()) {
            cellsByBlock
                    .computeIfAbsent(place.coarser(graph.grid.blockShift), _ -> new ArrayList<>())
                    .add(graph.nodesIn(place));
        }
        List<List<List<Node>>> work = List.copyOf(cellsByBlock.values());
        List<Block> blocks =
                work.stream()
                        .map(cells -> graph.grid.blockAround(cells.getFirst().getFirst().cell))
                        .toList();
        Cracks.@Nullable CrackedBlock[] cracked = new Cracks.CrackedBlock[work.size()];
        jobs.parallelFor(
                cracked.length, 4, i -> cracked[i] = pattern.crack(blocks.get(i), work.get(i)));
        List<Cracks.CrackedBlock> found = new ArrayList<>();
        for (Cracks.CrackedBlock block : cracked) {
            if (block != null) {
                found.add(block);
            }
        }
        return new Cracks(found);
    }

    private boolean isAtCrack(int number) {
        Node node = graph.nodes.get(number);
        for (Bond bond : node.bonds) {
            if (labelOf(bond.other(node)) != labels[number]) {
                return true;
            }
        }
        return false;
    }

    private int labelOf(@Nullable Node node) {
        return node == null || node.number == Node.FIXED ? 0 : labels[node.number];
    }

    private Cracks.@Nullable CrackedBlock crack(Block block, List<List<Node>> cells) {
        GridPoint place = cells.getFirst().getFirst().cell.coarser(graph.grid.blockShift);
        var cracked = Cracks.CrackedBlock.empty(place.x(), place.y(), place.z());
        @Nullable List<Cracks.Shard>[] bricks = cracked.bricks();
        boolean any = false;
        for (List<Node> nodes : cells) {
            List<List<Site>> sites = nodes.stream().map(this::sitesFor).toList();
            int label = sites.getFirst().getFirst().label;
            boolean whole =
                    sites.stream().flatMap(List::stream).allMatch(site -> site.label == label);
            if (whole && label == 0) {
                continue;
            }
            any = true;
            GridPoint cell = nodes.getFirst().cell;
            if (whole && grades.cellEdge >= EDGE) {
                labelAll(block, cell, label, bricks);
                continue;
            }
            List<CellSplitter.Part> parts =
                    new CellSplitter(graph.grid.shapes.read(block, cell)).parts;
            for (Node node : nodes) {
                shareOut(node, parts.get(node.index).mask(), sites.get(node.index), bricks);
            }
        }
        return any ? cracked : null;
    }

    private void labelAll(
            Block block, GridPoint cell, int label, @Nullable List<Cracks.Shard>[] bricks) {
        long[] full = new long[EDGE];
        Arrays.fill(full, -1);
        List<Cracks.Shard> all = List.of(new Cracks.Shard(label, full));
        graph.grid
                .shapes
                .voxelsOf(cell)
                .touched(3)
                .forEach(
                        (x, y, z) -> {
                            int brick = Block.brickIndex(x, y, z);
                            bricks[brick] =
                                    grades.materials.has(block, brick, PhysicsMaterials.HARD)
                                            ? all
                                            : null;
                        });
    }

    /** Returns the points that a node's voxels may go to. */
    private List<Site> sitesFor(Node node) {
        if (node.number == Node.FIXED) {
            return List.of(new Site(new Vector3d(), 0));
        }
        List<Site> sites = new ArrayList<>();
        if (crushed.get(node.number)) {
            for (int crumb = 0; crumb < CRUMBS; crumb++) {
                int label = 2 * labels.length + 2 + CRUMBS * node.number + crumb;
                sites.add(new Site(pointOf(node, node.cell, crumb, 0.5), label));
            }
            return sites;
        }
        if (!nearCrack.get(node.number)) {
            return List.of(new Site(pointOf(node, node.cell, 0, SCATTER), labelOf(node)));
        }
        Set<Node> near = new LinkedHashSet<>(List.of(node));
        addNeighbours(node, near);
        List.copyOf(near).forEach(other -> addNeighbours(other, near));
        if (near.stream().allMatch(other -> labelOf(other) == labelOf(node))) {
            near.retainAll(List.of(node));
        }
        near.forEach(
                other ->
                        sites.add(new Site(pointOf(other, node.cell, 0, SCATTER), labelOf(other))));
        return sites;
    }

    private void addNeighbours(Node node, Set<Node> to) {
        for (Bond bond : node.bonds) {
            Node other = bond.other(node);
            if (other != null
                    && other.number != Node.FIXED
                    && !crushed.get(other.number)
                    && bond.stoutness() >= LEAST_STOUTNESS) {
                to.add(other);
            }
        }
    }

    private Vector3d pointOf(Node node, GridPoint from, int which, double scatter) {
        Box bounds = node.part.bounds;
        int seed =
                Hash.of(CRUMBS * node.index + which, node.cell.x(), node.cell.y(), node.cell.z());
        var point =
                new Vector3d(
                        bounds.maxX() - bounds.minX(),
                        bounds.maxY() - bounds.minY(),
                        bounds.maxZ() - bounds.minZ());
        for (int axis = 0; axis < 3; axis++) {
            point.setComponent(
                    axis,
                    point.get(axis) * scatter * (2 * Hash.unit(Hash.of(seed, axis)) - 1)
                            + node.part.centre[axis]
                            + grades.cellEdge * (node.cell.along(axis) - from.along(axis)));
        }
        return point;
    }

    private void shareOut(
            Node node, int[] part, List<Site> sites, @Nullable List<Cracks.Shard>[] bricks) {
        Box cell = graph.grid.shapes.voxelsOf(node.cell);
        node.part
                .bounds
                .moved(cell.minX(), cell.minY(), cell.minZ())
                .touched(3)
                .forEach(
                        (x, y, z) -> {
                            int dx = EDGE * x - cell.minX();
                            int dy = EDGE * y - cell.minY();
                            int dz = EDGE * z - cell.minZ();
                            long[] mask = brickOf(part, dx, dy, dz);
                            if (!CellMasks.isEmpty(mask)) {
                                int brick = Block.brickIndex(x, y, z);
                                List<Cracks.Shard> shards =
                                        Objects.requireNonNullElseGet(
                                                bricks[brick], ArrayList::new);
                                bricks[brick] = shards;
                                shareOut(mask, new Vector3d(dx, dy, dz), sites, shards);
                            }
                        });
    }

    /**
     * Returns a part's voxels in the brick whose corner is at a voxel of the cell, or before it.
     */
    private long[] brickOf(int[] part, int dx, int dy, int dz) {
        int edge = grades.cellEdge;
        long[] mask = new long[EDGE];
        for (int y = Math.max(0, dy); y < Math.min(edge, dy + EDGE); y++) {
            for (int z = Math.max(0, dz); z < Math.min(edge, dz + EDGE); z++) {
                long row = (dx < 0 ? part[y * edge + z] << -dx : part[y * edge + z] >>> dx) & 0xFF;
                mask[y - dy] |= row << (EDGE * (z - dz));
            }
        }
        return mask;
    }

    private void shareOut(long[] mask, Vector3d corner, List<Site> sites, List<Cracks.Shard> out) {
        List<Site> near = contenders(sites, corner.add(4, 4, 4, new Vector3d()));
        int label = near.getFirst().label;
        boolean split = false;
        for (Site site : near) {
            split |= site.label != label;
        }
        if (!split) {
            add(label, mask, out);
            return;
        }
        // Cubes of eight are quicker to find and to draw, but must not span cells of one voxel.
        int step = Math.min(2, grades.cellEdge);
        double[] points = new double[3 * near.size()];
        for (int i = 0; i < points.length; i++) {
            points[i] = near.get(i / 3).point.get(i % 3) - corner.get(i % 3) - step / 2.0;
        }
        long[][] owned = new long[near.size()][EDGE];
        long first = Bricks.rectangle(0, 0, step, step);
        for (int y = 0; y < EDGE; y += step) {
            for (int z = 0; z < EDGE; z += step) {
                for (int x = 0; x < EDGE; x += step) {
                    long square = first << (EDGE * z + x);
                    if (((mask[y] | mask[y + step - 1]) & square) != 0) {
                        long[] cells = owned[nearest(points, x, y, z)];
                        cells[y] |= mask[y] & square;
                        cells[y + step - 1] |= mask[y + step - 1] & square;
                    }
                }
            }
        }
        for (int i = 0; i < owned.length; i++) {
            add(near.get(i).label, owned[i], out);
        }
    }

    /**
     * Lists the sites that are nearer to some voxel of a brick than the nearest to its middle is.
     */
    private static List<Site> contenders(List<Site> sites, Vector3d middle) {
        Vector3d best = sites.getFirst().point;
        double least = Double.POSITIVE_INFINITY;
        for (Site site : sites) {
            double distance = site.point.distanceSquared(middle);
            if (distance < least) {
                least = distance;
                best = site.point;
            }
        }
        List<Site> near = new ArrayList<>(4);
        for (Site site : sites) {
            Vector3d point = site.point;
            // The difference of two squared distances is linear, and so greatest at a corner.
            double gain =
                    (EDGE - 1)
                            * (Math.abs(point.x - best.x)
                                    + Math.abs(point.y - best.y)
                                    + Math.abs(point.z - best.z));
            if (point.distanceSquared(middle) - least <= gain) {
                near.add(site);
            }
        }
        return near;
    }

    /** Takes the X, Y and Z of each point. */
    private static int nearest(double[] points, int x, int y, int z) {
        int best = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < points.length; i += 3) {
            double dx = points[i] - x;
            double dy = points[i + 1] - y;
            double dz = points[i + 2] - z;
            double distance = dx * dx + dy * dy + dz * dz;
            if (distance < least) {
                least = distance;
                best = i;
            }
        }
        return best / 3;
    }

    private static void add(int label, long[] mask, List<Cracks.Shard> shards) {
        if (label != 0 && !CellMasks.isEmpty(mask)) {
            Cracks.Shard.add(label, mask, shards);
        }
    }
}
