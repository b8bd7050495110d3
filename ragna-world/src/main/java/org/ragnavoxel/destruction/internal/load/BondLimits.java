package org.ragnavoxel.destruction.internal.load;

import java.util.HashMap;
import java.util.Map;

/**
 * Decides at what utilisation a bond fails. That is 1, unless the undamaged structure loaded its
 * cell more: generated cliffs and levels were never designed to stand.
 */
final class BondLimits {
    /** Whatever was made bears at least this many times the load that it was made with. */
    static final double MARGIN = 1.5;

    /** A load has risen if it has by more than the error of a solve. */
    private static final double TOLERANCE = 1 + 1e-5;

    private final Map<GridPoint, Double> stored;
    private Map<GridPoint, Double> before = Map.of();

    /** Takes the limits that earlier damage has set. */
    BondLimits(Map<GridPoint, Double> stored) {
        this.stored = stored;
    }

    /** Returns the worst utilisation of the bonds of each cell, as of the last solve. */
    static Map<GridPoint, Double> worstByCell(Structure structure) {
        Map<GridPoint, Double> worst = new HashMap<>();
        for (Spring spring : structure.springs) {
            for (int side = 0; side < 2; side++) {
                Node node = spring.bond.end(side);
                if (node != null && spring.utilisation() * MARGIN > 1) {
                    worst.merge(node.cell, spring.utilisation(), Math::max);
                }
            }
        }
        return worst;
    }

    /** Returns whether what happens under some loads depends on those before the damage. */
    boolean needsBaseline(Map<GridPoint, Double> worst) {
        return worst.entrySet().stream()
                .anyMatch(cell -> cell.getValue() > stored.getOrDefault(cell.getKey(), 0.0));
    }

    void setBaseline(Map<GridPoint, Double> worst) {
        before = worst;
    }

    /**
     * Returns the limits that must be stored, or the next damage would take these loads as made.
     */
    Map<GridPoint, Double> toStore(Map<GridPoint, Double> worst) {
        Map<GridPoint, Double> added = new HashMap<>();
        for (GridPoint cell : worst.keySet()) {
            if (!stored.containsKey(cell)) {
                added.put(cell, of(cell));
            }
        }
        return added;
    }

    double of(Bond bond) {
        double limit = 1;
        for (int side = 0; side < 2; side++) {
            Node node = bond.end(side);
            limit = node == null ? limit : Math.max(limit, of(node.cell));
        }
        return limit;
    }

    /** A stored limit may be of something else that once stood there, so it never raises one. */
    private double of(GridPoint cell) {
        double load = before.getOrDefault(cell, 0.0);
        double asMade = Math.max(1, MARGIN * load);
        return Math.max(TOLERANCE * load, Math.min(asMade, stored.getOrDefault(cell, asMade)));
    }
}
