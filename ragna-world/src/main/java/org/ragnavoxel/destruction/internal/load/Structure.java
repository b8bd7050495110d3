package org.ragnavoxel.destruction.internal.load;

import static org.ragnavoxel.destruction.internal.load.SparseCholesky.DOF;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.core.internal.graph.DisjointSets;
import org.ragnavoxel.core.jobs.JobSystem;

/** A load graph as rigid elements and springs, which can be solved for their stresses. */
final class Structure implements SparseCholesky.Terms {
    /** A larger structure gets larger elements. This many take about a fifth of a second. */
    private static final double MOST_OPERATIONS = 1e9;

    private static final int MOST_ELEMENTS = 8000;

    /** More than this, about two houses, is too much for one body, and falls in cubes of 8 m. */
    private static final int MOST_NODES_A_PIECE = 6000;

    private static final int TILE_LEVEL = 4;

    /**
     * Each element has this stiffness a kilogram against moving at all. That makes what is free to
     * tip accelerate as its inertia says (inertia relief), and is too little to carry anything.
     */
    private static final double INERTIA = 1e-14;

    private static final double GYRATION_SQUARE_METRES = 0.04;

    final LoadGraph graph;
    final int level;
    final int count;
    final int[] elementOf;
    final double[] kilograms;
    final List<Spring> springs = new ArrayList<>();

    private final Vector3d[] centres;
    private final SparseCholesky solver;

    /**
     * Makes one at a level of {@link Clustering}.
     *
     * @param supports bonds to the ground, besides the graph's
     */
    Structure(LoadGraph graph, List<Bond> supports, int level) {
        this.graph = graph;
        this.level = level;
        elementOf = Clustering.of(graph, level);
        count = countOf(elementOf);
        kilograms = new double[count];
        centres = new Vector3d[count];
        Arrays.setAll(centres, _ -> new Vector3d());
        for (Node node : graph.nodes) {
            int element = elementOf[node.number];
            kilograms[element] += node.kilograms;
            centres[element].lerp(node.centre, node.kilograms / kilograms[element]);
        }
        graph.bonds.forEach(this::add);
        supports.forEach(this::add);
        int[] ends = new int[2 * springs.size()];
        Arrays.setAll(ends, end -> springs.get(end / 2).end(end % 2));
        double[] positions = new double[3 * count];
        Arrays.setAll(positions, at -> centres[at / 3].get(at % 3));
        solver = new SparseCholesky(ends, positions);
    }

    /** Makes the finest one, from a level on, whose solve is within the budget. */
    static Structure of(LoadGraph graph, List<Bond> supports, int finestLevel) {
        for (int level = finestLevel; level < Clustering.MOST_LEVEL; level++) {
            if (graph.nodes.size() <= MOST_ELEMENTS
                    || countOf(Clustering.of(graph, level)) <= MOST_ELEMENTS) {
                var structure = new Structure(graph, supports, level);
                if (structure.operations() <= MOST_OPERATIONS) {
                    return structure;
                }
            }
        }
        return new Structure(graph, supports, Clustering.MOST_LEVEL);
    }

    double operations() {
        return solver.operations();
    }

    /**
     * Gives each spring that is not broken its stresses. What nothing holds bears no load.
     *
     * @param field the force on a kilogram at a place
     */
    void solve(UnaryOperator<Vector3dc> field, JobSystem jobs) {
        int[] groups = groups();
        double[] forces = new double[DOF * count];
        for (int element = 0; element < count; element++) {
            Vector3dc pull = field.apply(centres[element]);
            for (int axis = 0; axis < 3 && groups[element] == 0; axis++) {
                forces[DOF * element + axis] = kilograms[element] * pull.get(axis);
            }
        }
        for (int i = 0; i < springs.size(); i++) {
            Spring spring = springs.get(i);
            if (spring.intact != spring.intactAsSolved) {
                spring.intactAsSolved = spring.intact;
                solver.change(i);
            }
        }
        double[] motions = solver.solve(this, forces, jobs);
        jobs.parallelFor(springs.size(), 512, i -> springs.get(i).load(motions));
    }

    /**
     * Returns a number for each element: 0 if it is held, and else one for all that it hangs on.
     */
    int[] groups() {
        return groups(true);
    }

    /** Returns a number for each element, the same for all that unbroken bonds join. */
    int[] pieces() {
        return groups(false);
    }

    /** Returns groups of elements with each of the very large ones cut into cubes. */
    int[] tiled(int[] groups) {
        int[] sizes = new int[count + 1];
        graph.nodes.forEach(node -> sizes[groups[elementOf[node.number]]]++);
        Map<List<Object>, Integer> tiles = new HashMap<>();
        int[] tiled = groups.clone();
        for (Node node : graph.nodes) {
            int element = elementOf[node.number];
            if (groups[element] != 0 && sizes[groups[element]] > MOST_NODES_A_PIECE) {
                List<Object> tile = List.of(groups[element], node.cell.coarser(TILE_LEVEL));
                tiled[element] = tiles.computeIfAbsent(tile, _ -> count + 1 + tiles.size());
            }
        }
        return tiled;
    }

    @Override
    public boolean ofEdge(int edge, double[] values, double[][] scratch) {
        Spring spring = springs.get(edge);
        if (spring.intact > 0) {
            spring.stiffness(values, scratch);
        }
        return spring.intact > 0;
    }

    @Override
    public double onDiagonal(int vertex, int unknown) {
        return INERTIA
                * Math.max(1, kilograms[vertex])
                * (unknown < 3 ? 1 : GYRATION_SQUARE_METRES);
    }

    private int[] groups(boolean withGround) {
        var sets = new DisjointSets(count + 1);
        for (Spring spring : springs) {
            if (withGround
                    ? spring.intact > 0
                    : !spring.broken && Math.min(spring.lower, spring.upper) >= 0) {
                sets.join(spring.lower + 1, spring.upper + 1);
            }
        }
        int[] groups = new int[count];
        Arrays.setAll(groups, element -> sets.find(element + 1));
        return groups;
    }

    private void add(Bond bond) {
        int lower = elementAt(bond, 0);
        int upper = elementAt(bond, 1);
        if (lower != upper) {
            springs.add(
                    new Spring(
                            bond,
                            lower,
                            upper,
                            lower == Node.FIXED ? bond.centre() : centres[lower],
                            upper == Node.FIXED ? bond.centre() : centres[upper],
                            graph.grid.grades.voxelMetres));
        }
    }

    private int elementAt(Bond bond, int side) {
        int node = Clustering.numberOf(bond, side);
        return node == Node.FIXED ? Node.FIXED : elementOf[node];
    }

    private static int countOf(int[] elements) {
        return Arrays.stream(elements).max().orElse(-1) + 1;
    }
}
