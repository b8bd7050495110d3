package org.ragnavoxel.importer.internal.voxelise;

import java.util.stream.LongStream;
import org.ragnavoxel.core.internal.graph.DisjointSets;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;

/**
 * Decides what fills the gaps between the voxels of a shell's rows. Gaps that touch form a space. A
 * space is solid if the shell shuts it off from the outside, so an open mesh never floods, and if
 * most of it lies within the mesh by the winding number, so a room with walls stays a room. It gets
 * the commonest id of the voxels at its ends.
 */
final class Interior {
    private static final int OUTSIDE = 0;
    private static final int BYTES_A_VOXEL = 16;

    /** What lies beyond the shell's box. */
    private static final Layer NOTHING =
            new Layer(new int[1], new char[0], new int[0], new byte[0]);

    private final Layer[] layers;

    /** The gap that follows voxel i of layer y has the number {@code firsts[y] + i}. */
    private final int[] firsts;

    private final DisjointSets spaces;

    private Interior(Layer[] layers, HeapBudget budget) {
        this.layers = layers;
        firsts = new int[layers.length + 1];
        firsts[0] = OUTSIDE + 1;
        for (int y = 0; y < layers.length; y++) {
            firsts[y + 1] = firsts[y] + layers[y].xs().length;
        }
        budget.spend((long) BYTES_A_VOXEL * firsts[layers.length], "voxels");
        spaces = new DisjointSets(firsts[layers.length]);
    }

    /**
     * Returns by layer the id of the gap after each voxel, of a shell whose looks are ids by now.
     */
    static char[][] of(Shell shell, HeapBudget budget, Progress progress) {
        var interior = new Interior(shell.layers(), budget);
        int rows = shell.size()[2];
        for (int y = 0; y <= shell.layers().length; y++) {
            progress.reach(0.7 * y / shell.layers().length);
            for (int z = 0; z <= rows; z++) {
                interior.join(y, z, y - 1, z);
                interior.join(y, z, y, z - 1);
            }
        }
        char[][] ids = interior.fill();
        budget.refund((BYTES_A_VOXEL - 2L) * interior.firsts[ids.length]);
        return ids;
    }

    /** Joins the gaps of two rows where they lie side by side. */
    private void join(int y, int z, int otherY, int otherZ) {
        Layer one = layer(y);
        Layer other = layer(otherY);
        int start = rowStart(one, z);
        int end = rowStart(one, z + 1);
        int otherStart = rowStart(other, otherZ);
        int otherEnd = rowStart(other, otherZ + 1);
        int from = 0;
        for (int i = start, j = otherStart; i < end || j < otherEnd; ) {
            int x = i < end ? one.xs()[i] : Integer.MAX_VALUE;
            int otherX = j < otherEnd ? other.xs()[j] : Integer.MAX_VALUE;
            int to = Math.min(x, otherX);
            if (to > from) {
                spaces.join(
                        i == start || i == end ? OUTSIDE : firsts[y] + i - 1,
                        j == otherStart || j == otherEnd ? OUTSIDE : firsts[otherY] + j - 1);
            }
            from = to + 1;
            i += x == to ? 1 : 0;
            j += otherX == to ? 1 : 0;
        }
    }

    private char[][] fill() {
        float[] votes = new float[firsts[layers.length]];
        LongStream.Builder ends = LongStream.builder();
        for (int y = 0; y < layers.length; y++) {
            for (int z = 0; z < layers[y].rowStarts().length - 1; z++) {
                vote(y, z, votes, ends);
            }
        }
        char[] idOfSpace = commonest(ends.build().sorted().toArray(), votes);
        char[][] ids = new char[layers.length][];
        for (int y = 0; y < layers.length; y++) {
            ids[y] = new char[layers[y].xs().length];
            for (int i = 0; i < ids[y].length; i++) {
                ids[y][i] = idOfSpace[spaces.find(firsts[y] + i)];
            }
        }
        return ids;
    }

    private void vote(int y, int z, float[] votes, LongStream.Builder ends) {
        Layer layer = layers[y];
        int start = layer.rowStarts()[z];
        int end = layer.rowStarts()[z + 1];
        int total = 0;
        for (int i = start; i < end; i++) {
            total += layer.crossings()[i];
        }
        int winding = 0;
        for (int i = start; i < end - 1; i++) {
            winding += layer.crossings()[i];
            int length = layer.xs()[i + 1] - layer.xs()[i] - 1;
            int space = length == 0 ? OUTSIDE : spaces.find(firsts[y] + i);
            if (space != OUTSIDE) {
                votes[space] += winding != 0 && winding != total ? length : -length;
                ends.add(((long) space << 16) | layer.looks()[i + ((y + z) & 1)]);
            }
        }
    }

    /** The ends are sorted, each a space above 16 bits of id. */
    private static char[] commonest(long[] ends, float[] votes) {
        char[] ids = new char[votes.length];
        int most = 0;
        for (int first = 0, end = 0; first < ends.length; first = end) {
            while (end < ends.length && ends[end] == ends[first]) {
                end++;
            }
            int space = (int) (ends[first] >> 16);
            if (votes[space] > 0 && (ids[space] == 0 || end - first > most)) {
                ids[space] = (char) ends[first];
                most = end - first;
            }
        }
        return ids;
    }

    private Layer layer(int y) {
        return y >= 0 && y < layers.length ? layers[y] : NOTHING;
    }

    private static int rowStart(Layer layer, int z) {
        return layer.rowStarts()[Math.clamp(z, 0, layer.rowStarts().length - 1)];
    }
}
