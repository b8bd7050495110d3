package org.ragnavoxel.net.internal.terrain;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.bytes.BlockDelta;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.bytes.Envelope;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.voxel.internal.storage.BlockComparer;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.BrickMasks;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * The bytes that turn some blocks of a chunk into others, for a side that has the same blocks to
 * start from. Each block is the step from the last one's place, its form, and what that has. The
 * outlines of all blocks follow those. An object writes one diff, on one thread.
 */
final class ChunkDiff {
    /** The most that one unpacks to, which is more than a chunk of the worst noise takes. */
    static final int MAX_BYTES = 256 << 20;

    private static final int FILL = 0;
    private static final int DELTA = 1;

    /** This and the count of ids, for that many {@link Outlines}. */
    private static final int OUTLINES = 2;

    /** A form is doubled, and has this bit if the block starts as air. */
    private static final int FROM_AIR = 1;

    /** Each outline costs a pass over the block, and some bytes however few its cells are. */
    private static final int MOST_OUTLINES = 8;

    private static final int MOST_LISTED_CELLS = 24;

    private final ByteWriter out = new ByteWriter();
    private final BlockComparer comparer = new BlockComparer();
    private final BrickMasks brick = new BrickMasks();
    private final BlockDelta delta = new BlockDelta();
    private final Outlines outlines = new Outlines();
    private final long[] changed = new long[Block.BRICKS * EDGE];
    private final long[] mask = new long[EDGE];
    private final long[] selected = new long[EDGE];
    private final int[] ids = new int[MOST_OUTLINES + 1];
    private final long[] rows = new long[MOST_OUTLINES + 1];
    private int idCount;
    private int cellCount;
    private int lastPlace = -1;

    static byte[] between(VoxelVolume before, VoxelVolume after) {
        var diff = new ChunkDiff();
        Grid grid = after.grid();
        BlockChanges.between(before.grid(), grid)
                .forEach((bricks, was, is) -> diff.add(placeOf(grid, bricks), bricks, was, is));
        return diff.toBytes();
    }

    /**
     * Returns a chunk in which each block of a diff is made anew.
     *
     * @param start has the blocks that the diff starts from
     * @param rest has the blocks that it does not mention
     */
    static VoxelVolume apply(byte[] diff, VoxelVolume start, VoxelVolume rest) {
        var parts = new ByteReader(diff);
        ByteReader in = Packing.unpack(parts.bytes(), MAX_BYTES);
        var grid = new GridBuilder(rest.grid().bricks());
        grid.reset(rest.grid());
        var outlines = new Outlines(parts.rest());
        int lastId = rest.palette().size() - 1;
        long bytes = 0;
        for (int place = -1; in.remaining() > 0; ) {
            place += 1 + in.upTo(start.grid().blockCount() - place - 2);
            Box bricks = start.grid().bricksAt(place);
            Box block = bricks.touched(Units.BRICK_LEVEL);
            int form = in.upTo(2 * (OUTLINES + MOST_OUTLINES) + FROM_AIR);
            Block first =
                    form / 2 == FILL
                            ? Block.uniform(in.upTo(lastId))
                            : (form & FROM_AIR) != 0 ? Block.AIR : start.grid().blockAt(place);
            grid.put(block.minX(), block.minY(), block.minZ(), first);
            if (form / 2 == DELTA) {
                new BlockDelta().read(in.bytes(), lastId + 1, new Painter(bricks, grid));
            }
            for (int left = form / 2 - OUTLINES; left > 0; left--) {
                outlines.paint(in.upTo(lastId), bricks, grid);
            }
            bytes += grid.pack(block.minX(), block.minY(), block.minZ()).bytes();
            Envelope.requireRoom(bytes);
        }
        return rest.with(grid.build());
    }

    static int placeOf(Grid grid, Box bricks) {
        return grid.placeOf(bricks.minX() >> 3, bricks.minY() >> 3, bricks.minZ() >> 3);
    }

    /**
     * Adds a block at a later place than the last.
     *
     * @param before null if the other side's block is not to be trusted
     */
    void add(int place, Box bricks, @Nullable Block before, Block after) {
        out.unsigned(place - lastPlace - 1);
        lastPlace = place;
        int uniform = after.uniformIdIn(bricks);
        if (uniform != Bricks.MIXED) {
            out.unsigned(2 * FILL).unsigned(uniform);
            return;
        }
        Block start = before == null ? Block.AIR : before;
        int flag = before == null ? FROM_AIR : 0;
        compare(bricks, start, after);
        if (idCount > MOST_OUTLINES || (idCount > 0 && cellCount <= MOST_LISTED_CELLS)) {
            out.unsigned(2 * DELTA + flag).bytes(delta.write(bricks, start, after, id -> id));
            return;
        }
        out.unsigned(2L * (OUTLINES + idCount) + flag);
        for (int i = 0; i < idCount; i++) {
            out.unsigned(ids[i]);
            outlines.write(after, ids[i], changed, rows[i]);
        }
    }

    /** Adds a block that is to be just what the other side starts from. */
    void restore(int place) {
        out.unsigned(place - lastPlace - 1).unsigned(2 * OUTLINES);
        lastPlace = place;
    }

    byte[] toBytes() {
        return new ByteWriter().bytes(Packing.pack(out)).raw(outlines.toBytes()).toArray();
    }

    /** Finds the changed cells, and their ids up to one more than outlines serve for. */
    private void compare(Box bricks, Block before, Block after) {
        Arrays.fill(changed, 0);
        idCount = 0;
        cellCount = 0;
        bricks.forEach(
                (x, y, z) -> {
                    int index = Block.brickIndex(x, y, z);
                    if (idCount <= MOST_OUTLINES
                            && comparer.differences(before, after, index, mask)) {
                        System.arraycopy(mask, 0, changed, index * EDGE, EDGE);
                        noteIds(after, index);
                    }
                });
    }

    private void noteIds(Block after, int index) {
        for (long layer : mask) {
            cellCount += Long.bitCount(layer);
        }
        brick.at(after, index);
        for (int i = 0; i < brick.idCount() && idCount <= MOST_OUTLINES; i++) {
            if (brick.select(i, mask, selected)) {
                int slot = 0;
                while (slot < idCount && ids[slot] != brick.id(i)) {
                    slot++;
                }
                if (slot == idCount) {
                    ids[idCount] = brick.id(i);
                    rows[idCount++] = 0;
                }
                rows[slot] |= 1L << (index / EDGE);
            }
        }
    }

    private record Painter(Box bricks, GridBuilder grid) implements BlockDelta.Sink {
        @Override
        public void fill(int id) {
            grid.fillBricks(bricks, id);
        }

        @Override
        public void paint(int brick, long[] mask, int id) {
            int x = (bricks.minX() & -EDGE) + (brick & 7);
            int y = (bricks.minY() & -EDGE) + (brick >> 6);
            int z = (bricks.minZ() & -EDGE) + ((brick >> 3) & 7);
            if (bricks.contains(x, y, z)) {
                grid.paintBrick(x, y, z, mask, id);
            }
        }
    }
}
