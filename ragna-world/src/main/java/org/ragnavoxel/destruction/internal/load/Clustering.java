package org.ragnavoxel.destruction.internal.load;

import org.ragnavoxel.core.internal.graph.DisjointSets;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Groups nodes into rigid elements, so that a solve costs no more than it may. Only stout bonds end
 * up inside an element, so a weak place is checked however large the structure is.
 */
final class Clustering {
    /** At the last, each cube of 256 cells has one element for each thing in it. */
    static final int MOST_LEVEL = 8;

    /** By level: how stout a bond must be to vanish. */
    private static final double[] STOUTNESS = {0.7, 0.5, 0.4, 0.25, 0.1, 0, 0, 0, 0};

    /** At level 0 an element is at most this many cells wide, which takes in the slivers. */
    private static final double FINEST_CELLS = 1.4;

    private Clustering() {}

    /** Returns the element of each node. They are numbered from 0, in the order of the nodes. */
    static int[] of(LoadGraph graph, int level) {
        int count = graph.nodes.size();
        int edge = graph.grid.grades.cellEdge;
        var sets = new DisjointSets(count);
        Box[] bounds = new Box[count];
        for (Node node : graph.nodes) {
            GridPoint cell = node.cell;
            bounds[node.number] =
                    node.part.bounds.moved(cell.x() * edge, cell.y() * edge, cell.z() * edge);
        }
        int[] homes = new int[count];
        for (int pass = 0; pass <= Math.min(level, 1); pass++) {
            int at = pass * level;
            for (int i = 0; pass == 1 && i < count; i++) {
                homes[i] = sets.find(i);
            }
            for (Bond bond : graph.bonds) {
                int lower = numberOf(bond, 0);
                int upper = numberOf(bond, 1);
                if (lower < 0 || upper < 0 || bond.stoutness() < STOUTNESS[at]) {
                    continue;
                }
                Box both = bounds[sets.find(lower)].union(bounds[sets.find(upper)]);
                if (pass == 0
                        ? widthOf(both) <= FINEST_CELLS * edge
                        : cubeOf(graph, homes[lower], at).equals(cubeOf(graph, homes[upper], at))) {
                    sets.join(lower, upper);
                    bounds[sets.find(lower)] = both;
                }
            }
        }
        int[] elements = new int[count];
        int next = 0;
        for (int i = 0; i < count; i++) {
            elements[i] = sets.find(i) == i ? next++ : elements[sets.find(i)];
        }
        return elements;
    }

    static int numberOf(Bond bond, int side) {
        Node node = bond.end(side);
        return node == null ? Node.FIXED : node.number;
    }

    private static GridPoint cubeOf(LoadGraph graph, int node, int level) {
        return graph.nodes.get(node).cell.coarser(level);
    }

    static int widthOf(Box box) {
        return Math.max(
                box.maxX() - box.minX(),
                Math.max(box.maxY() - box.minY(), box.maxZ() - box.minZ()));
    }
}
