package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Splits a cell's voxels into parts that hang together, and those again where they are narrow. Load
 * is checked only between parts, so a notch within a cell has to end one.
 */
final class CellSplitter {
    /** A neck has at most this share of the area of the widest layers on both its sides. */
    private static final double NECK_SHARE = 0.75;

    /** Where a beam leaves a wall, it has at most this share of the layer before it. */
    private static final double STEP_SHARE = 0.3;

    private static final int MOST_SPLITS_IN_A_ROW = 2;

    /** In a cell of specks, all that is left after this many parts is taken as one. */
    private static final int MOST_PARTS = 32;

    /** The plane between a layer and the one before it. */
    record Plane(int axis, int layer) {}

    /**
     * A part's voxels.
     *
     * @param areas how many there are in each layer across each axis
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Part(int[] mask, int[][] areas) {}

    final List<Part> parts = new ArrayList<>();
    final Set<Plane> planes = new LinkedHashSet<>();

    private final int edge;

    CellSplitter(CellVoxels voxels) {
        edge = voxels.edge;
        split(voxels.all.clone(), 0);
    }

    /** Uses the mask up. */
    private void split(int[] mask, int depth) {
        for (int first = 0; first < mask.length; first++) {
            while (mask[first] != 0) {
                boolean crowded = parts.size() >= MOST_PARTS;
                int[] part =
                        crowded ? takeBefore(mask, new Plane(1, edge)) : takeConnected(mask, first);
                int[][] areas = new int[3][edge + 1];
                int[][] contacts = new int[3][edge + 1];
                count(part, areas, contacts);
                Plane neck =
                        depth < MOST_SPLITS_IN_A_ROW && !crowded
                                ? narrowest(areas, contacts)
                                : null;
                if (neck == null) {
                    parts.add(new Part(part, areas));
                } else {
                    planes.add(neck);
                    split(takeBefore(part, neck), depth + 1);
                    split(part, depth + 1);
                }
            }
        }
    }

    private int[] takeConnected(int[] mask, int first) {
        int[] part = new int[mask.length];
        part[first] = Integer.lowestOneBit(mask[first]);
        for (int step = 1; sweep(mask, part, first, step); ) {
            step = -step;
        }
        for (int row = first; row < mask.length; row++) {
            mask[row] &= ~part[row];
        }
        return part;
    }

    /** Grows a part through the rows in one order, and returns whether it may grow further. */
    private boolean sweep(int[] mask, int[] part, int first, int step) {
        boolean grew = false;
        int left = 0;
        for (int row = step > 0 ? first : mask.length - 1;
                row >= first && row < mask.length;
                row += step) {
            int open = mask[row];
            if (open == part[row]) {
                continue;
            }
            int z = row & (edge - 1);
            int reached =
                    part[row]
                            | (z > 0 ? part[row - 1] : 0)
                            | (z < edge - 1 ? part[row + 1] : 0)
                            | (row >= edge ? part[row - edge] : 0)
                            | (row + edge < mask.length ? part[row + edge] : 0);
            reached &= open;
            if (reached != open && reached != 0) {
                reached =
                        fillUp(reached, open)
                                | Integer.reverse(
                                        fillUp(Integer.reverse(reached), Integer.reverse(open)));
            }
            grew |= reached != part[row];
            part[row] = reached;
            left |= open & ~reached;
        }
        return grew && left != 0;
    }

    /** The carry of a sum runs from each seed to the end of its run of bits. */
    private static int fillUp(int seeds, int runs) {
        return (((runs + seeds) ^ runs) & runs) | seeds;
    }

    /** Counts the voxels of each layer, and those that touch the layer before. */
    private void count(int[] part, int[][] areas, int[][] contacts) {
        for (int row = 0; row < part.length; row++) {
            int bits = part[row];
            if (bits == 0) {
                continue;
            }
            int y = row / edge;
            int z = row & (edge - 1);
            areas[1][y] += Integer.bitCount(bits);
            areas[2][z] += Integer.bitCount(bits);
            contacts[1][y] += y > 0 ? Integer.bitCount(bits & part[row - edge]) : 0;
            contacts[2][z] += z > 0 ? Integer.bitCount(bits & part[row - 1]) : 0;
            long wide = Integer.toUnsignedLong(bits);
            for (long ends = wide ^ wide << 1; ends != 0; ends &= ends - 1) {
                int from = Long.numberOfTrailingZeros(ends);
                ends &= ends - 1;
                int to = Long.numberOfTrailingZeros(ends);
                areas[0][from]++;
                areas[0][to]--;
                contacts[0][from + 1]++;
                contacts[0][to]--;
            }
        }
        for (int x = 1; x <= edge; x++) {
            areas[0][x] += areas[0][x - 1];
            contacts[0][x] += contacts[0][x - 1];
        }
    }

    private @Nullable Plane narrowest(int[][] areas, int[][] contacts) {
        Plane best = null;
        double least = 1;
        int[] widestFrom = new int[edge + 1];
        for (int axis = 0; axis < 3; axis++) {
            int[] area = areas[axis];
            for (int layer = edge - 1; layer >= 0; layer--) {
                widestFrom[layer] = Math.max(widestFrom[layer + 1], area[layer]);
            }
            int widestBefore = 0;
            for (int layer = 1; layer < edge; layer++) {
                widestBefore = Math.max(widestBefore, area[layer - 1]);
                double bound = NECK_SHARE * Math.min(widestBefore, widestFrom[layer]);
                // What ends within the cell is a bump, and carries nothing.
                if (area[area[layer] < area[layer - 1] ? edge - 1 : 0] > 0) {
                    bound = Math.max(bound, STEP_SHARE * Math.max(area[layer - 1], area[layer]));
                }
                int contact = contacts[axis][layer];
                if (contact > 0 && contact < least * bound) {
                    least = contact / bound;
                    best = new Plane(axis, layer);
                }
            }
        }
        return best;
    }

    private int[] takeBefore(int[] part, Plane plane) {
        int[] before = new int[part.length];
        for (int row = 0; row < part.length; row++) {
            int along = plane.axis == 1 ? row / edge : row & (edge - 1);
            int kept = plane.axis == 0 ? (1 << plane.layer) - 1 : along < plane.layer ? -1 : 0;
            before[row] = part[row] & kept;
            part[row] &= ~kept;
        }
        return before;
    }
}
