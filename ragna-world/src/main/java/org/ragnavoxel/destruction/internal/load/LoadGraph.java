package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.internal.storage.Block;

/**
 * All that hangs together with some cells, down to the ground. It takes in two nodes of the
 * terrain's surface around that, and holds the rest of the surface fixed.
 */
final class LoadGraph {
    /** About 15,000 m² of wall. What lies beyond counts as fixed. */
    static final int MOST_NODES = 60_000;

    private static final int SURFACE_NODES = 2;

    private static final class Cell {
        final GridPoint place;
        final CellShape shape;
        final List<Node> nodes = new ArrayList<>(1);

        /** Whether its nodes have all their bonds. */
        boolean bonded;

        Cell(GridPoint place, CellShape shape) {
            this.place = place;
            this.shape = shape;
        }
    }

    final CellGrid grid;

    /** Those that can move, in the order of their places. */
    final List<Node> nodes = new ArrayList<>();

    /** Those with an end that can move. */
    final List<Bond> bonds = new ArrayList<>();

    /** Whether it would have had more than {@link #MOST_NODES}. */
    boolean truncated;

    /** Whether it ends at the edge of what may be read, other than a scene's floor. */
    boolean clipped;

    private final Grades grades;
    private final Map<GridPoint, Cell> cells = new HashMap<>();
    private final ArrayDeque<Node> open = new ArrayDeque<>();

    /**
     * Grows from some cells, the first of them first.
     *
     * @param within the cells that may move
     */
    LoadGraph(
            CellGrid grid,
            Collection<GridPoint> seeds,
            Predicate<GridPoint> within,
            JobSystem jobs) {
        this.grid = grid;
        grades = grid.grades;
        List<GridPoint> free = seeds.stream().filter(seed -> !grid.isGround(seed)).toList();
        free = free.subList(0, Math.min(free.size(), 2 * MOST_NODES));
        prepare(free, jobs);
        for (GridPoint seed : free) {
            cell(seed).nodes.forEach(node -> reach(node, SURFACE_NODES));
        }
        while (!open.isEmpty()) {
            Set<GridPoint> ahead = new LinkedHashSet<>();
            open.forEach(node -> addUnknownAround(node, ahead));
            prepare(List.copyOf(ahead), jobs);
            for (int left = open.size(); left > 0; left--) {
                spread(open.remove(), within);
            }
        }
        nodes.sort(
                Comparator.<Node, GridPoint>comparing(node -> node.cell)
                        .thenComparingInt(node -> node.index));
        for (int i = 0; i < nodes.size(); i++) {
            nodes.get(i).number = i;
        }
        nodes.forEach(this::listBonds);
    }

    boolean canBreak() {
        return bonds.stream().anyMatch(bond -> bond.section().canBreak());
    }

    /** Returns the cells that have a node that can move. */
    Set<GridPoint> places() {
        Set<GridPoint> places = new LinkedHashSet<>();
        nodes.forEach(node -> places.add(node.cell));
        return places;
    }

    /** Returns all nodes of a cell, also the fixed ones. */
    List<Node> nodesIn(GridPoint place) {
        return cell(place).nodes;
    }

    /** Lists each bond once, in an order that does not depend on how the graph grew. */
    private void listBonds(Node node) {
        node.bonds.sort(
                Comparator.comparingInt(Bond::axis)
                        .thenComparingDouble(bond -> bond.centre().y())
                        .thenComparingDouble(bond -> bond.centre().z())
                        .thenComparingDouble(bond -> bond.centre().x()));
        for (Bond bond : node.bonds) {
            Node other = bond.other(node);
            if (other == null || other.number < node.number) {
                bonds.add(bond);
            }
        }
    }

    private void spread(Node node, Predicate<GridPoint> within) {
        int most = node.slack == SURFACE_NODES ? SURFACE_NODES : node.slack - 1;
        for (Bond bond : bondsOf(node)) {
            Node other = bond.other(node);
            if (other != null && other.slack < most && within.test(other.cell)) {
                // What stands beyond the surface has its own footing, and is not affected.
                if (isSurface(other)) {
                    reach(other, node.slack - 1);
                } else if (node.slack == SURFACE_NODES) {
                    reach(other, SURFACE_NODES);
                }
            }
        }
    }

    private void reach(Node node, int slack) {
        if (slack <= node.slack) {
            return;
        }
        if (node.slack < 0 && nodes.size() == MOST_NODES) {
            truncated = true;
            return;
        }
        if (node.slack < 0) {
            nodes.add(node);
        }
        node.slack = slack;
        open.add(node);
    }

    /** Returns whether at most one other node lies between a node and the ground. */
    private boolean isSurface(Node node) {
        if (!grid.isNearGround(node.cell)) {
            return false;
        }
        if (isGrounded(node)) {
            return true;
        }
        for (Bond bond : bondsOf(node)) {
            Node other = bond.other(node);
            if (other != null && isGrounded(other)) {
                return true;
            }
        }
        return false;
    }

    private boolean isGrounded(Node node) {
        return grid.touchesGround(node.cell) && !bondsOf(node).isEmpty() && node.grounded;
    }

    private List<Bond> bondsOf(Node node) {
        Cell cell = cell(node.cell);
        if (!cell.bonded) {
            for (CellShape.InnerBond inner : cell.shape.bonds()) {
                join(
                        cell.place,
                        inner.plane(),
                        cell.nodes.get(inner.lower()),
                        cell.nodes.get(inner.upper()),
                        inner.section());
            }
            for (int face = 0; face < 6; face++) {
                for (Node own : cell.nodes) {
                    if (own.part.faces[face] != null) {
                        bondAcross(own, face);
                    }
                }
            }
            cell.bonded = true;
        }
        return node.bonds;
    }

    private void bondAcross(Node node, int face) {
        GridPoint place = node.cell.across(face);
        if (grid.blockAround(place) == null) {
            clipped |= place.y() != -1 || face != 2;
            join(node, face, null, grades.rigidFace);
            return;
        }
        boolean ground = grid.isGround(place);
        Cell cell = cell(place);
        for (int i = 0; !cell.bonded && i < cell.nodes.size(); i++) {
            Node other = cell.nodes.get(i);
            join(node, face, ground ? null : other, other.part.faces[face ^ 1]);
        }
    }

    private void join(Node node, int face, @Nullable Node other, @Nullable Slice opposite) {
        CrossSection section = CrossSection.between(node.part.faces[face], opposite, grades);
        if (section != null) {
            boolean upper = (face & 1) != 0;
            var plane = new CellSplitter.Plane(face / 2, upper ? grades.cellEdge : 0);
            join(node.cell, plane, upper ? node : other, upper ? other : node, section);
            node.grounded |= other == null;
        }
    }

    private void join(
            GridPoint cell,
            CellSplitter.Plane plane,
            @Nullable Node lower,
            @Nullable Node upper,
            CrossSection section) {
        Bond bond = Bond.in(cell, plane, lower, upper, section, grades);
        for (int side = 0; side < 2; side++) {
            Node end = bond.end(side);
            if (end != null) {
                end.bonds.add(bond);
            }
        }
    }

    /** Notes the cells that a node touches and that have no shapes yet. */
    private void addUnknownAround(Node node, Set<GridPoint> unknown) {
        for (int face = 0; face < 6; face++) {
            GridPoint place = node.cell.across(face);
            if (node.part.faces[face] != null && !cells.containsKey(place)) {
                unknown.add(place);
            }
        }
    }

    /** Works out the shapes of cells on all threads. */
    private void prepare(List<GridPoint> places, JobSystem jobs) {
        @Nullable Block[] blocks = new @Nullable Block[places.size()];
        for (int i = 0; i < blocks.length; i++) {
            blocks[i] = grid.blockAround(places.get(i));
        }
        CellShape[] shapes = new CellShape[blocks.length];
        jobs.parallelFor(blocks.length, 16, i -> shapes[i] = shapeOf(blocks[i], places.get(i)));
        for (int i = 0; i < blocks.length; i++) {
            add(places.get(i), shapes[i]);
        }
    }

    private Cell cell(GridPoint place) {
        Cell cell = cells.get(place);
        return cell != null ? cell : add(place, shapeOf(grid.blockAround(place), place));
    }

    private CellShape shapeOf(@Nullable Block block, GridPoint place) {
        return block == null ? CellShape.EMPTY : grid.shapes.shapeOf(block, place);
    }

    private Cell add(GridPoint place, CellShape shape) {
        var cell = new Cell(place, shape);
        for (int i = 0; i < shape.parts().size(); i++) {
            cell.nodes.add(new Node(place, i, shape.parts().get(i), grades));
        }
        cells.put(place, cell);
        return cell;
    }
}
