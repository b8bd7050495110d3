package org.ragnavoxel.liquid.internal;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Shares the limit on tiles out over time. When liquid has waited long for room, the tiles that
 * have been awake longest are written back as they are, and wait at the end of the queue.
 */
final class Turns {
    /** Tiles that touch each other keep their room for so long. */
    private static final int LEAST_STEPS = 8 * Flow.STEPS_A_SECOND;

    private static final int MOST_WAIT_SECONDS = 3;

    /** No further group is suspended while so many tiles wait to be written. */
    private static final int MOST_SUSPENDED = 24;

    private final TileMap tiles;
    private final WakeQueue wanted;
    private final Books books;

    Turns(TileMap tiles, WakeQueue wanted, Books books) {
        this.tiles = tiles;
        this.wanted = wanted;
        this.books = books;
    }

    /** Suspends groups of tiles, if liquid elsewhere is overdue. */
    void makeRoom(TerrainReader terrain) {
        long left =
                Math.min(MOST_SUSPENDED, tiles.all().size() / 4)
                        - tiles.all().stream().filter(tile -> tile.suspended).count();
        List<Tile> oldestFirst =
                tiles.all().stream()
                        .filter(tile -> !tile.resting && tile.age >= LEAST_STEPS)
                        .sorted(Comparator.comparingLong(tile -> -tile.age))
                        .toList();
        Set<Tile> seen = new HashSet<>();
        for (Tile tile : oldestFirst) {
            if (left > 0 && !seen.contains(tile)) {
                List<Tile> group = TileMap.groupOf(tile, seen);
                if (keepsOthersWaiting(Set.copyOf(group))) {
                    suspend(group, terrain);
                    left -= group.size();
                }
            }
        }
    }

    /** Stops a group of tiles, or stops it anew after an edit. */
    void suspend(List<Tile> group, TerrainReader terrain) {
        Leveller.freeze(group, terrain, books);
        for (Tile tile : group) {
            tile.suspended = true;
            tile.disturbed = false;
            Box wet = tile.wetBox();
            if (wet != null) {
                wanted.add(wet);
                // Two tiles that are calm alone may stand at different levels.
                for (Tile next : tile.neighbours) {
                    if (next != null) {
                        wanted.add(wet.union(next.key.box(wet.minY(), wet.maxY())));
                    }
                }
            }
        }
    }

    private boolean keepsOthersWaiting(Set<Tile> group) {
        return wanted.stream()
                .takeWhile(box -> wanted.secondsWaited(box) >= MOST_WAIT_SECONDS)
                .anyMatch(box -> !tiles.touches(box, group::contains) && !tiles.hasRoomFor(box));
    }
}
