package org.ragnavoxel.destruction.internal.load;

import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.storage.Block;

/**
 * The loads that a solve has found, and what it found them for. After one cut of many they are the
 * undamaged loads of the next, which saves a solve.
 *
 * @param blocks all that it has read
 * @param worst see {@link BondLimits#worstByCell}
 */
record SolvedState(
        Map<GridPoint, Block> blocks,
        Set<GridPoint> cells,
        int level,
        double gravity,
        boolean complete,
        Map<GridPoint, Double> worst) {
    static SolvedState of(Structure solved, double gravity) {
        LoadGraph graph = solved.graph;
        return new SolvedState(
                graph.grid.blocksRead(),
                graph.places(),
                solved.level,
                gravity,
                !graph.truncated && !graph.clipped,
                BondLimits.worstByCell(solved));
    }

    /** Returns whether it has the load of a bond's cells. */
    boolean covers(Bond bond) {
        return has(bond.lower()) && has(bond.upper());
    }

    private boolean has(@Nullable Node node) {
        return node == null || cells.contains(node.cell);
    }

    /** Returns whether all that it has read is as some blocks were before the damage. */
    @SuppressWarnings("ReferenceEquality") // An edit keeps the very blocks that it leaves alone.
    boolean isOf(Function<GridPoint, Block> before, double pull) {
        return complete
                && gravity == pull
                && blocks.entrySet().stream()
                        .allMatch(read -> before.apply(read.getKey()) == read.getValue());
    }

    /**
     * Returns whether it is of the same structure as another, without the damage.
     *
     * @param before gives the undamaged blocks
     * @param damaged the cells that may have gone
     */
    boolean precedes(
            SolvedState next, Function<GridPoint, Block> before, Predicate<GridPoint> damaged) {
        return next.complete
                && level == next.level
                && cells.containsAll(next.cells)
                && cells.stream().allMatch(damaged.or(next.cells::contains))
                && isOf(before, next.gravity);
    }
}
