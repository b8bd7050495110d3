package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.WORDS_A_LAYER;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.BlockWriter;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.BrickMasks;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** Asks a function for the new id of every cell of a box, and makes each block anew from that. */
public final class MapFill {
    /** Gives a cell its new id. */
    public interface Change {
        int apply(int x, int y, int z, int current);
    }

    /** An id in a word. Every processor that the engine runs on has the lowest first. */
    private static final ValueLayout.OfChar LANE = ValueLayout.JAVA_CHAR;

    private final Change change;
    private final int lastId;
    private final IntConsumer refuse;
    private final BrickMasks masks = new BrickMasks();
    private final BrickCells brick = new BrickCells();
    private final BlockWriter writer = new BlockWriter();
    private final MemorySegment wordBytes = MemorySegment.ofArray(brick.words);
    private final char[] before = new char[Block.BRICKS];
    private final int[] asked = new int[Block.BRICKS];
    private final char[] after = new char[Block.BRICKS];

    private MapFill(Change change, int lastId, IntConsumer refuse) {
        this.change = change;
        this.lastId = lastId;
        this.refuse = refuse;
    }

    /** Maps a box inside the grid. {@code refuse} throws for an id outside 0 to {@code lastId}. */
    public static void map(
            GridBuilder grid, Box cells, Change change, int lastId, IntConsumer refuse) {
        if (!cells.isEmpty()) {
            var fill = new MapFill(change, lastId, refuse);
            cells.touched(6).forEach((x, y, z) -> fill.mapBlock(grid, x, y, z, cells));
        }
    }

    private void mapBlock(GridBuilder grid, int blockX, int blockY, int blockZ, Box cells) {
        Block old = grid.pack(blockX, blockY, blockZ);
        Box bricks = cells.touched(3);
        for (int index = 0; index < Block.BRICKS; index++) {
            int x = (blockX << 3) + (index & 7);
            int y = (blockY << 3) + (index >> 6);
            int z = (blockZ << 3) + ((index >> 3) & 7);
            if (bricks.contains(x, y, z)
                    && mapBrick(old, index, Box.cube(x << 3, y << 3, z << 3, EDGE), cells)) {
                brick.writeTo(writer, index);
            }
        }
        grid.put(blockX, blockY, blockZ, writer.applyTo(old));
    }

    /** Returns whether any cell changed. */
    private boolean mapBrick(Block block, int index, Box whole, Box cells) {
        brick.read(masks.at(block, index));
        return cells.contains(whole)
                ? mapWhole(whole.minX(), whole.minY(), whole.minZ())
                : mapPart(cells.intersect(whole));
    }

    /** Each loop is one that the JIT can vectorise, the first if the function is simple enough. */
    private boolean mapWhole(int minX, int minY, int minZ) {
        MemorySegment.copy(wordBytes, LANE, 0, before, 0, before.length);
        for (int i = 0; i < Block.BRICKS; i++) {
            asked[i] =
                    change.apply(
                            minX + ((i >> 2) & 7),
                            minY + (i >> 6),
                            minZ + ((i >> 5) & 1) + 2 * (i & 3),
                            before[i]);
        }
        int outside = 0;
        for (int i = 0; i < Block.BRICKS; i++) {
            outside |= asked[i] | (lastId - asked[i]);
        }
        if (outside < 0) {
            Arrays.stream(asked).forEach(refuse);
        }
        for (int i = 0; i < Block.BRICKS; i++) {
            after[i] = (char) asked[i];
        }
        if (Arrays.equals(before, after)) {
            return false;
        }
        MemorySegment.copy(after, 0, wordBytes, LANE, 0, after.length);
        return true;
    }

    private boolean mapPart(Box part) {
        long changed = 0;
        for (int y = part.minY(); y < part.maxY(); y++) {
            for (int z = part.minZ(); z < part.maxZ(); z++) {
                for (int x = part.minX(); x < part.maxX(); x++) {
                    int at = (y & 7) * WORDS_A_LAYER + (z & 1) * EDGE + (x & 7);
                    int shift = (z & 6) * EDGE;
                    long old = (char) (brick.words[at] >>> shift);
                    long flips = ask(x, y, z, old) ^ old;
                    brick.words[at] ^= flips << shift;
                    changed |= flips;
                }
            }
        }
        return changed != 0;
    }

    /** Takes the current id in the low 16 bits of a word. */
    private long ask(int x, int y, int z, long current) {
        int id = change.apply(x, y, z, (char) current);
        if (Integer.compareUnsigned(id, lastId) > 0) {
            refuse.accept(id);
        }
        return id;
    }
}
