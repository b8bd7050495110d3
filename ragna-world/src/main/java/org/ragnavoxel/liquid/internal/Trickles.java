package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The last centimetres of a flood take longer to run off than all the rest, and keep its tiles
 * awake meanwhile. So tiles that only trickle take several steps in one.
 */
final class Trickles {
    private static final int MOST_STEPS = 8;

    /** Tiles take as many steps as their liveliest link's vigour goes into this. */
    private static final double BRISK = 64;

    /** Ripples after an edit keep their pace. After this long, the pace rises step by step. */
    private static final int FIRST_STEPS = 2 * Flow.STEPS_A_SECOND;

    private static final int STEPS_A_RISE = Flow.STEPS_A_SECOND / 2;

    /** The further steps of all tiles together, in one step. */
    private static final int MOST_TILE_STEPS = 256;

    private Trickles() {}

    /** Returns the tiles of each further step. */
    static List<List<Tile>> furtherSteps(List<Tile> moving) {
        List<List<Tile>> steps = new ArrayList<>();
        Set<Tile> seen = new HashSet<>();
        int left = MOST_TILE_STEPS;
        for (Tile tile : moving) {
            if (stepsOf(tile) > 1 && !seen.contains(tile)) {
                List<Tile> group = TileMap.groupOf(tile, seen);
                int count = group.stream().mapToInt(Trickles::stepsOf).min().orElseThrow();
                for (int i = 0; i < count - 1 && left >= group.size(); i++) {
                    left -= group.size();
                    if (i == steps.size()) {
                        steps.add(new ArrayList<>());
                    }
                    steps.get(i).addAll(group);
                }
            }
        }
        return steps;
    }

    private static int stepsOf(Tile tile) {
        int byTime = Math.min(1 + (tile.unwokenSteps - FIRST_STEPS) / STEPS_A_RISE, MOST_STEPS);
        return tile.resting ? 1 : (int) Math.min(byTime, BRISK / tile.vigour);
    }
}
