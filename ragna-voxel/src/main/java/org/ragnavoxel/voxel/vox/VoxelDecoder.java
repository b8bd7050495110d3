package org.ragnavoxel.voxel.vox;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import org.ragnavoxel.voxel.Region;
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

    /** A model's size in the engine's axes. */
    record Size(int x, int y, int z) {
        static Size read(ChunkInput in) throws IOException {
            int x = Limit.EDGE.require(in.int32());
            int z = Limit.EDGE.require(in.int32());
            return new Size(x, Limit.EDGE.require(in.int32()), z);
        }
    }

    private final MemoryBudget memory;
    private final BitSet touchedBricks = new BitSet();
    private final long[][] masks = new long[256][EDGE];
    private final BitSet coloursInBrick = new BitSet();

    /** The colour indices of each brick in turn; all 0 between models. */
    private byte[] colours = new byte[0];

    VoxelDecoder(MemoryBudget memory) {
        this.memory = memory;
    }

    Voxels read(ChunkInput in, Size size) throws IOException {
        int count = in.count("voxels", 4);
        var bricks = new Box(0, 0, 0, bricksIn(size.x), bricksIn(size.y), bricksIn(size.z));
        if (count > 0 && colours.length < bricks.count() * BRICK_CELLS) {
            colours = new byte[2 * Integer.highestOneBit(bricks.count() * BRICK_CELLS - 1)];
        }
        for (int left = count; left > 0; ) {
            int batch = Math.min(left, ChunkInput.BUFFER_BYTES / 4);
            scatter(in.take(4 * batch), size, bricks);
            left -= batch;
        }
        Grid grid = gather(bricks);
        Box cells = bricks.scaled(EDGE);
        return new Voxels(
                new Region(0, 0, 0, 0, cells.maxX(), cells.maxY(), cells.maxZ()),
                grid,
                count,
                Axes.centring(size.x, size.y, size.z));
    }

    private void scatter(ByteBuffer voxels, Size size, Box bricks) throws VoxFormatException {
        while (voxels.hasRemaining()) {
            int voxel = voxels.getInt();
            int x = voxel & 255;
            int fileY = (voxel >> 8) & 255;
            int y = (voxel >> 16) & 255;
            int z = size.z - 1 - fileY;
            if (x >= size.x || y >= size.y || z < 0) {
                throw new VoxFormatException(
                        "voxel (%s, %s, %s) lies outside its model of %s x %s x %s"
                                .formatted(x, fileY, y, size.x, size.z, size.y));
            }
            int brick = bricks.indexOf(x >> 3, y >> 3, z >> 3);
            touchedBricks.set(brick);
            colours[brick * BRICK_CELLS + Block.brickIndex(x, y, z)] = (byte) (voxel >> 24);
        }
    }

    private Grid gather(Box bricks) throws VoxFormatException {
        var builder = new GridBuilder(bricks);
        int row = bricks.maxX();
        int layer = row * bricks.maxZ();
        int slab = 0;
        for (int at = touchedBricks.nextSetBit(0); at >= 0; at = touchedBricks.nextSetBit(at + 1)) {
            int y = at / layer;
            if (y / EDGE != slab) {
                // Packs the finished blocks, which take far more memory while they are open.
                builder.build();
                slab = y / EDGE;
            }
            paint(builder, at % row, y, at % layer / row, at * BRICK_CELLS);
        }
        touchedBricks.clear();
        Grid grid = builder.build();
        Box blocks = bricks.touched(3);
        int[] objects = {8};
        blocks.forEach((x, y, z) -> objects[0] += grid.block(x, y, z).uniformId() == 0 ? 0 : 2);
        memory.spend(grid.bytes() + 4L * blocks.count() + (long) objects[0] * MemoryBudget.OBJECT);
        return grid;
    }

    private void paint(GridBuilder builder, int x, int y, int z, int start) {
        for (int cell = 0; cell < BRICK_CELLS; cell++) {
            int colour = colours[start + cell] & 255;
            if (colour != 0) {
                masks[colour][cell >> 6] |= 1L << cell;
                coloursInBrick.set(colour);
            }
        }
        for (int c = coloursInBrick.nextSetBit(0); c >= 0; c = coloursInBrick.nextSetBit(c + 1)) {
            builder.paintBrick(x, y, z, masks[c], c);
            Arrays.fill(masks[c], 0);
        }
        coloursInBrick.clear();
        Arrays.fill(colours, start, start + BRICK_CELLS, (byte) 0);
    }

    private static int bricksIn(int voxels) {
        return Math.max(Math.ceilDiv(voxels, EDGE), 1);
    }
}
