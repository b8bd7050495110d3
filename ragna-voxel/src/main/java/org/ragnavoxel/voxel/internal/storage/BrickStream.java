package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MAX_PLANES;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.nio.ByteBuffer;

/**
 * Turns a grid into bytes and back, for keeping in memory: it checks nothing and is no file format.
 * A block is a count of 1 and its id, or a count of 0 and its bricks inside the grid. A brick is
 * the count of its ids, the ids, and its planes.
 */
public final class BrickStream {

    private BrickStream() {}

    public static ByteBuffer write(Grid grid) {
        Box blocks = grid.bricks().touched(3);
        // No brick takes more than twice as much here as in its block's arrays.
        var out = ByteBuffer.allocate(Math.toIntExact(2 * grid.bytes() + 4L * blocks.count()));
        long[] planes = new long[MAX_PLANES * EDGE];
        blocks.forEach(
                (x, y, z) -> {
                    Block block = grid.block(x, y, z);
                    if (block.uniformId() != MIXED) {
                        out.putChar((char) 1).putChar((char) block.uniformId());
                        return;
                    }
                    out.putChar((char) 0);
                    grid.bricks()
                            .inBlock(x, y, z)
                            .forEach(
                                    (i, j, k) ->
                                            writeBrick(
                                                    block, Block.brickIndex(i, j, k), planes, out));
                });
        return out.flip();
    }

    private static void writeBrick(Block block, int brick, long[] planes, ByteBuffer out) {
        int id = block.brickId(brick);
        if (id != MIXED) {
            out.putChar((char) 1).putChar((char) id);
            return;
        }
        int count = block.idCount(brick);
        out.putChar((char) count);
        for (int index = 0; index < count; index++) {
            out.putChar((char) block.id(brick, index));
        }
        block.copyPlanes(brick, planes);
        for (int word = 0; word < Bricks.planesFor(count) * EDGE; word++) {
            out.putLong(planes[word]);
        }
    }

    /** Fills a grid that has the box of the one that was written. */
    public static void read(ByteBuffer in, GridBuilder grid) {
        long[] planes = new long[MAX_PLANES * EDGE];
        long[] mask = new long[EDGE];
        Box.Visitor readBrick =
                (x, y, z) -> {
                    int count = in.getChar();
                    int ids = in.position();
                    int planeCount = Bricks.planesFor(count);
                    in.position(ids + count * Character.BYTES);
                    for (int word = 0; word < planeCount * EDGE; word++) {
                        planes[word] = in.getLong();
                    }
                    grid.fillBrick(x, y, z, in.getChar(ids));
                    for (int index = 1; index < count; index++) {
                        for (int layer = 0; layer < EDGE; layer++) {
                            mask[layer] = Bricks.cellsWithIndex(planes, layer, planeCount, index);
                        }
                        grid.paintBrick(x, y, z, mask, in.getChar(ids + index * Character.BYTES));
                    }
                };
        grid.bricks()
                .touched(3)
                .forEach(
                        (x, y, z) -> {
                            Box bricks = grid.bricks().inBlock(x, y, z);
                            if (in.getChar() == 1) {
                                grid.fillBricks(bricks, in.getChar());
                            } else {
                                bricks.forEach(readBrick);
                            }
                        });
    }
}
