package org.ragnavoxel.voxel.vox;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.internal.fill.Brush;
import org.ragnavoxel.voxel.internal.fill.IdMasks;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * Sorts the voxels of XYZI chunks, which come in any order, into bricks. Its time follows the
 * bricks that hold something, whatever size a model declares.
 */
final class VoxelDecoder {
    private static final int BRICK_CELLS = EDGE * EDGE * EDGE;
    private static final int BLOCK_CELLS = Block.BRICKS * BRICK_CELLS;

    /** An offset that makes any sum of three negative. */
    private static final int OUTSIDE = -1 << 28;

    /** A model's size in the engine's axes. */
    record Size(int x, int y, int z) {
        static Size read(ChunkInput in) throws IOException {
            int x = Limit.EDGE.require(in.int32());
            int z = Limit.EDGE.require(in.int32());
            return new Size(x, Limit.EDGE.require(in.int32()), z);
        }
    }

    private final MemoryBudget memory;

    /** A bit for each brick that holds something, by block and then as in a block. */
    private final long[] touchedBricks = new long[32 * 32 * 32 / Long.SIZE];

    /** For each of a file's axes, what a coordinate adds to a voxel's place in the colours. */
    private final int[][] offsets = new int[3][256];

    private final int[] batch = new int[ChunkInput.BUFFER_BYTES / Integer.BYTES];

    /** The colour indices of each brick in turn; all 0 between models. */
    private byte[] colours = new byte[0];

    VoxelDecoder(MemoryBudget memory) {
        this.memory = memory;
    }

    Voxels read(ChunkInput in, Size size) throws IOException {
        int count = in.count("voxels", 4);
        var bricks = new Box(0, 0, 0, bricksIn(size.x), bricksIn(size.y), bricksIn(size.z));
        Box blocks = bricks.touched(3);
        if (count > 0 && colours.length < blocks.count() * BLOCK_CELLS) {
            colours = new byte[2 * Integer.highestOneBit(blocks.count() * BLOCK_CELLS - 1)];
        }
        layOut(size, blocks);
        for (int left = count; left > 0; left -= batch.length) {
            int length = Math.min(left, batch.length);
            in.take(Integer.BYTES * length).asIntBuffer().get(batch, 0, length);
            scatter(length, size);
        }
        Grid grid = gather(bricks);
        Box cells = bricks.scaled(EDGE);
        return new Voxels(
                new Region(0, 0, 0, 0, cells.maxX(), cells.maxY(), cells.maxZ()),
                grid,
                count,
                Axes.centring(size.x, size.y, size.z));
    }

    private void layOut(Size size, Box blocks) {
        for (int i = 0; i < 256; i++) {
            offsets[0][i] = i < size.x ? placeOf(i, 0, 0, blocks) : OUTSIDE;
            offsets[1][i] = i < size.z ? placeOf(0, 0, size.z - 1 - i, blocks) : OUTSIDE;
            offsets[2][i] = i < size.y ? placeOf(0, i, 0, blocks) : OUTSIDE;
        }
    }

    /** A brick's cells lie as {@link IdMasks#addBrick} takes them. */
    private static int placeOf(int x, int y, int z, Box blocks) {
        return blocks.indexOf(x >> 6, y >> 6, z >> 6) * BLOCK_CELLS
                + Block.brickIndex(x >> 3, y >> 3, z >> 3) * BRICK_CELLS
                + Block.brickIndex(y, z, x);
    }

    private void scatter(int count, Size size) throws VoxFormatException {
        int[] ofX = offsets[0];
        int[] ofY = offsets[1];
        int[] ofZ = offsets[2];
        for (int i = 0; i < count; i++) {
            int voxel = batch[i];
            int place = ofX[voxel & 255] + ofY[(voxel >> 8) & 255] + ofZ[(voxel >> 16) & 255];
            if (place < 0) {
                throw new VoxFormatException(
                        "voxel (%s, %s, %s) lies outside its model of %s x %s x %s"
                                .formatted(
                                        voxel & 255,
                                        (voxel >> 8) & 255,
                                        (voxel >> 16) & 255,
                                        size.x,
                                        size.z,
                                        size.y));
            }
            touchedBricks[place >> 15] |= 1L << (place >> 9);
            colours[place] = (byte) (voxel >> 24);
        }
    }

    private Grid gather(Box bricks) throws VoxFormatException {
        BitSet touched = BitSet.valueOf(touchedBricks);
        Arrays.fill(touchedBricks, 0);
        int[] places = touched.stream().map(brick -> brick / Block.BRICKS).distinct().toArray();
        var made = new Block[bricks.touched(3).count()];
        Arrays.fill(made, Block.AIR);
        JobSystem.global()
                .parallelFor(
                        places.length, 1, i -> made[places[i]] = gatherBlock(places[i], touched));
        var builder = new GridBuilder(bricks);
        Box blocks = bricks.touched(3);
        blocks.forEach((x, y, z) -> builder.put(x, y, z, made[blocks.indexOf(x, y, z)]));
        Grid grid = builder.build();
        memory.spend(
                grid.bytes() + 4L * made.length + (8L + 2L * places.length) * MemoryBudget.OBJECT);
        return grid;
    }

    /** Makes a block of its colours, and clears those. */
    private Block gatherBlock(int place, BitSet touched) {
        var builder = new GridBuilder(Box.cube(0, 0, 0, EDGE));
        var brush = new Brush(builder, null);
        var masks = new IdMasks();
        int[] cells = new int[BRICK_CELLS];
        int end = (place + 1) * Block.BRICKS;
        for (int at = touched.nextSetBit(place * Block.BRICKS);
                at >= 0 && at < end;
                at = touched.nextSetBit(at + 1)) {
            int start = at * BRICK_CELLS;
            for (int i = 0; i < BRICK_CELLS; i++) {
                cells[i] = colours[start + i] & 255;
            }
            Arrays.fill(colours, start, start + BRICK_CELLS, (byte) 0);
            masks.addBrick(cells);
            masks.paint(brush, at & 7, (at >> 6) & 7, (at >> 3) & 7);
        }
        return builder.pack(0, 0, 0);
    }

    private static int bricksIn(int voxels) {
        return Math.max(Math.ceilDiv(voxels, EDGE), 1);
    }
}
