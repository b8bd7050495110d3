package org.ragnavoxel.bench.nav;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * The peer: A* over a dense grid with eight neighbours. It has integer costs, the octile heuristic
 * 1% high as ours is, ties broken towards the goal, a heap of primitives, the moves of each cell
 * worked out beforehand, and nothing to clear or allocate for a search but its result.
 */
final class GridSearch {
    private static final int STRAIGHT = 70;
    private static final int DIAGONAL = 99;
    private static final int[] MOVE_X = {1, 0, -1, 0, 1, -1, -1, 1};
    private static final int[] MOVE_Z = {0, 1, 0, -1, 1, 1, -1, -1};

    /** A cell's number is Z times this plus X. */
    static final int EDGE = 1024;

    private static final int CELL_BITS = 20;
    private static final int CLOSED = 8;

    /** A bit for each move that a cell allows. */
    private final byte[] moves = new byte[EDGE * EDGE];

    /** For each cell its cost so far, and then 16 times the search, plus CLOSED, plus its move. */
    private final int[] states = new int[2 * EDGE * EDGE];

    /** From the highest bits: the estimate of the whole, of the rest, and the cell. */
    private final long[] heap = new long[EDGE * EDGE];

    private int size;
    private int search;

    /** Takes which cells are walkable. None on the border may be. */
    GridSearch(IntPredicate walkable) {
        for (int cell = 0; cell < moves.length; cell++) {
            for (int move = 0; move < 8 && walkable.test(cell); move++) {
                if (walkable.test(cell + MOVE_X[move])
                        && walkable.test(cell + EDGE * MOVE_Z[move])
                        && walkable.test(cell + offset(move))) {
                    moves[cell] |= (byte) (1 << move);
                }
            }
        }
    }

    /** Returns the cells of a path from the goal back to the start, or none. */
    int[] path(int start, int goal) {
        int stamp = 16 * ++search;
        size = 0;
        states[2 * start] = 0;
        states[2 * start + 1] = stamp;
        push(start);
        while (size > 0) {
            int cell = (int) pop() & (EDGE * EDGE - 1);
            if (cell == goal) {
                return trace(start, goal);
            }
            if ((states[2 * cell + 1] & CLOSED) != 0) {
                continue;
            }
            states[2 * cell + 1] |= CLOSED;
            for (int left = moves[cell] & 0xFF; left != 0; left &= left - 1) {
                int move = Integer.numberOfTrailingZeros(left);
                int next = cell + offset(move);
                int spent = states[2 * cell] + (move < 4 ? STRAIGHT : DIAGONAL);
                int state = states[2 * next + 1];
                if (state < stamp || ((state & CLOSED) == 0 && spent < states[2 * next])) {
                    states[2 * next] = spent;
                    states[2 * next + 1] = stamp + move;
                    int dx = Math.abs((next & (EDGE - 1)) - (goal & (EDGE - 1)));
                    int dz = Math.abs(next / EDGE - goal / EDGE);
                    int rest =
                            STRAIGHT * Math.max(dx, dz) + (DIAGONAL - STRAIGHT) * Math.min(dx, dz);
                    rest += rest / 100;
                    push(
                            ((long) spent + rest) << (2 * CELL_BITS)
                                    | (long) rest << CELL_BITS
                                    | next);
                }
            }
        }
        return new int[0];
    }

    private static int offset(int move) {
        return MOVE_X[move] + EDGE * MOVE_Z[move];
    }

    private int[] trace(int start, int goal) {
        int[] cells = new int[states[2 * goal] / STRAIGHT + 1];
        int count = 0;
        for (int cell = goal; cell != start; cell -= offset(states[2 * cell + 1] & 7)) {
            cells[count++] = cell;
        }
        cells[count++] = start;
        return Arrays.copyOf(cells, count);
    }

    private void push(long entry) {
        int at = size++;
        for (; at > 0 && heap[(at - 1) >> 1] > entry; at = (at - 1) >> 1) {
            heap[at] = heap[(at - 1) >> 1];
        }
        heap[at] = entry;
    }

    private long pop() {
        long least = heap[0];
        long entry = heap[--size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += heap[child + 1] < heap[child] ? 1 : 0;
            if (heap[child] >= entry) {
                break;
            }
            heap[at] = heap[child];
            at = child;
        }
        heap[at] = entry;
        return least;
    }
}
