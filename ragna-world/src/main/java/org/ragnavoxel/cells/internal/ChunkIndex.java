package org.ragnavoxel.cells.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Chunks by place. It is immutable: a tree over X and Z, in which a changed copy shares all but one
 * path. So a change costs the same however many chunks there are.
 */
public final class ChunkIndex {
    public static final ChunkIndex EMPTY = new ChunkIndex(null, 0, 0, 0);

    /** A node has 4 × 4 children, and 11 levels of those span the 2²² chunks of an axis. */
    private static final int BITS_A_LEVEL = 2;

    private static final int MASK = (1 << BITS_A_LEVEL) - 1;
    private static final int ROOT_SHIFT = 20;
    private static final int OFFSET = 1 << 21;

    /** Highest first: where chunks share a cell, the first to fill it gives its material. */
    private static final Comparator<ChunkHandle> ORDER =
            Comparator.<ChunkHandle>comparingInt(chunk -> -chunk.coord().y())
                    .thenComparingInt(chunk -> chunk.coord().z())
                    .thenComparingInt(chunk -> chunk.coord().x());

    /** Has children, or at the lowest level the chunks of one column. */
    private static final class Node {
        static final @Nullable Node[] NO_CHILDREN = {};

        final @Nullable Node[] children;
        final List<ChunkHandle> column;

        Node(@Nullable Node[] children, List<ChunkHandle> column) {
            this.children = children;
            this.column = column;
        }
    }

    private final @Nullable Node root;
    private final int size;
    private final int lowest;
    private final int highest;

    private ChunkIndex(@Nullable Node root, int size, int lowest, int highest) {
        this.root = root;
        this.size = size;
        this.lowest = lowest;
        this.highest = highest;
    }

    public int size() {
        return size;
    }

    /** Returns a layer that no chunk lies under. */
    public int lowestLayer() {
        return lowest;
    }

    /** Returns a layer that no chunk lies over. */
    public int highestLayer() {
        return highest;
    }

    public @Nullable ChunkHandle get(ChunkCoord coord) {
        for (ChunkHandle chunk : columnOf(coord)) {
            if (chunk.coord().y() == coord.y()) {
                return chunk;
            }
        }
        return null;
    }

    /** Returns a copy that has a chunk, in place of any that was there. */
    public ChunkIndex with(ChunkHandle chunk) {
        return changed(chunk.coord(), chunk);
    }

    public ChunkIndex without(ChunkCoord coord) {
        return changed(coord, null);
    }

    public List<ChunkHandle> all() {
        return in(new Box(-OFFSET, -OFFSET, -OFFSET, OFFSET, OFFSET, OFFSET));
    }

    /** Returns the chunks that reach into a region. */
    public List<ChunkHandle> in(Region region) {
        return root == null ? List.of() : in(chunksOf(region));
    }

    /** Returns the chunks over and under a region. */
    List<ChunkHandle> inColumn(Region region) {
        Box box = chunksOf(region);
        return in(new Box(box.minX(), -OFFSET, box.minZ(), box.maxX(), OFFSET, box.maxZ()));
    }

    private ChunkIndex changed(ChunkCoord coord, @Nullable ChunkHandle chunk) {
        List<ChunkHandle> old = columnOf(coord);
        List<ChunkHandle> column = new ArrayList<>(old);
        column.removeIf(other -> other.coord().y() == coord.y());
        if (chunk != null) {
            column.add(chunk);
        }
        Node leaf = column.isEmpty() ? null : new Node(Node.NO_CHILDREN, List.copyOf(column));
        return new ChunkIndex(
                replace(root, ROOT_SHIFT, coord, leaf),
                size + column.size() - old.size(),
                Math.min(lowest, coord.y()),
                Math.max(highest, coord.y()));
    }

    private static @Nullable Node replace(
            @Nullable Node node, int shift, ChunkCoord coord, @Nullable Node leaf) {
        if (shift < 0) {
            return leaf;
        }
        @Nullable Node[] children =
                node == null ? new @Nullable Node[1 << (2 * BITS_A_LEVEL)] : node.children.clone();
        int child = childOf(coord, shift);
        children[child] = replace(children[child], shift - BITS_A_LEVEL, coord, leaf);
        return children[child] == null && Arrays.stream(children).allMatch(Objects::isNull)
                ? null
                : new Node(children, List.of());
    }

    private List<ChunkHandle> columnOf(ChunkCoord coord) {
        Node node = root;
        for (int shift = ROOT_SHIFT; shift >= 0 && node != null; shift -= BITS_A_LEVEL) {
            node = node.children[childOf(coord, shift)];
        }
        return node == null ? List.of() : node.column;
    }

    private static int childOf(ChunkCoord coord, int shift) {
        return ((((coord.z() + OFFSET) >> shift) & MASK) << BITS_A_LEVEL)
                | (((coord.x() + OFFSET) >> shift) & MASK);
    }

    private List<ChunkHandle> in(Box box) {
        List<ChunkHandle> found = new ArrayList<>();
        collect(root, ROOT_SHIFT, -OFFSET, -OFFSET, box, found);
        found.sort(ORDER);
        return found;
    }

    /** Takes a node's lowest corner, and the shift that gives the width of its children. */
    private static void collect(
            @Nullable Node node, int shift, int x, int z, Box box, List<ChunkHandle> found) {
        if (node == null) {
            return;
        }
        if (shift < 0) {
            for (ChunkHandle chunk : node.column) {
                if (box.contains(x, chunk.coord().y(), z)) {
                    found.add(chunk);
                }
            }
            return;
        }
        int lastX = Math.min(MASK, (box.maxX() - 1 - x) >> shift);
        int lastZ = Math.min(MASK, (box.maxZ() - 1 - z) >> shift);
        for (int k = Math.max(0, (box.minZ() - z) >> shift); k <= lastZ; k++) {
            for (int i = Math.max(0, (box.minX() - x) >> shift); i <= lastX; i++) {
                Node child = node.children[(k << BITS_A_LEVEL) | i];
                collect(
                        child,
                        shift - BITS_A_LEVEL,
                        x + (i << shift),
                        z + (k << shift),
                        box,
                        found);
            }
        }
    }

    /** Returns whether the chunks found in a region hide all of its generated terrain. */
    static boolean cover(List<ChunkHandle> found, Region region) {
        return !found.isEmpty()
                && region.level() <= Units.BLOCK_LEVEL
                && found.size() == chunksOf(region).count()
                && found.stream().allMatch(chunk -> chunk.isWholeAt(region.level()));
    }

    private static Box chunksOf(Region region) {
        Box cells = VoxelBoxes.cellsOf(region);
        int shift = Units.CHUNK_LEVEL - region.level();
        return shift >= 0 ? cells.touched(shift) : cells.scaled(1 << -shift);
    }
}
