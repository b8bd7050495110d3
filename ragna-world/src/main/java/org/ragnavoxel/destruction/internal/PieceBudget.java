package org.ragnavoxel.destruction.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps a chain of landings and impacts from making pieces without end. It counts them as a step
 * begins, with those that are yet to come, so that the workers' speed does not show.
 */
final class PieceBudget {
    private static final int PIECES_A_CUBIC_METRE = 25;
    private static final int FEWEST_WANTED = 2000;
    private static final int MOST_COARSENESS = 3;

    /** How many shards each piece that has cracked, or is expected to, has yet to make. */
    private final Map<Piece, Integer> promised = new HashMap<>();

    private int room = FEWEST_WANTED;

    void step(int pieces, int maxDebris) {

        room = Math.max(FEWEST_WANTED, 2 * maxDebris) - pieces;
        if (!promised.isEmpty()) {
            promised.keySet().removeIf(piece -> !piece.isAboutToBreak());
            promised.values().forEach(shards -> room -= shards);
        }
    }

    /** Returns whether there are too many for landings and impacts to break debris. */
    boolean isSpent() {
        return room <= 0;
    }

    /** Returns how coarsely some pieces are to crack, and counts their shards from now on. */
    int allow(List<Piece> pieces) {
        double expected =
                PIECES_A_CUBIC_METRE
                        * pieces.stream().mapToDouble(piece -> piece.shape.cubicMetres()).sum();
        // What was expected of another landing no longer counts.
        pieces.forEach(piece -> room += promised.getOrDefault(piece, 0));
        int coarseness = 0;
        while (coarseness < MOST_COARSENESS && expected / (1 << (2 * coarseness)) > room) {
            coarseness++;
        }
        for (Piece piece : pieces) {
            int shards =
                    (int) (PIECES_A_CUBIC_METRE * piece.shape.cubicMetres()) >> (2 * coarseness);
            promised.put(piece, shards);
            room -= shards;
        }
        return coarseness;
    }

    /** Counts a section's share of the shards of the piece that it is a part of. */
    void share(Piece whole, Piece section) {
        promised.put(
                section,
                (int)
                        (promised.getOrDefault(whole, 0)
                                * section.shape.count()
                                / whole.shape.count()));
    }
}
