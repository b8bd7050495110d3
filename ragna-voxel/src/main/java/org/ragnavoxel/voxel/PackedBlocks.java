package org.ragnavoxel.voxel;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ragnavoxel.voxel.internal.bytes.BlockDelta;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.bytes.Envelope;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * Changed blocks as {@link BlockDelta}s, with the list of ids that they use: the content of a patch
 * and of a volume's bytes. It is written as the ids' names, air's being empty, and then each block
 * as the step from the last one's place and its delta. So it can be read into any palette that has
 * those names.
 */
final class PackedBlocks {
    /** A block's delta, and the box around the bricks that it sets cells in. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Entry(int x, int y, int z, Box bricks, byte[] delta) {}

    /** The furthest block from zero whose cells an int can count. */
    private static final int MAX_PLACE = 1 << 25;

    private static final int BYTES_A_BLOCK = 1500;
    private static final int BYTES_AN_ID_OF_A_BRICK = 70;

    private final Palette palette;
    private final List<Integer> ids = new ArrayList<>();
    private final Map<Integer, Integer> placeOfId = new HashMap<>();
    private final List<Entry> entries = new ArrayList<>();

    PackedBlocks(Palette palette) {
        this.palette = palette;
    }

    Palette palette() {
        return palette;
    }

    List<Entry> entries() {
        return entries;
    }

    IntStream ids() {
        return ids.stream().mapToInt(Integer::intValue);
    }

    long cellCount() {
        var codec = new BlockDelta();
        var extent = new Extent();
        entries.forEach(entry -> codec.read(entry.delta, ids.size(), extent.restart()));
        return extent.cells;
    }

    PackedBlocks copy() {
        var copy = new PackedBlocks(palette);
        copy.ids.addAll(ids);
        copy.entries.addAll(entries);
        return copy;
    }

    void add(BlockChanges changes) {
        var codec = new BlockDelta();
        changes.forEach(
                (bricks, before, after) ->
                        entries.add(
                                new Entry(
                                        bricks.minX() >> 3,
                                        bricks.minY() >> 3,
                                        bricks.minZ() >> 3,
                                        bricks,
                                        codec.write(bricks, before, after, this::list))));
    }

    /** Paints some of the entries, as far as they lie in a grid. */
    void paint(List<Entry> some, GridBuilder grid) {
        var codec = new BlockDelta();
        for (Entry entry : some) {
            if (entry.bricks.overlaps(grid.bricks())) {
                codec.read(entry.delta, ids.size(), new Painter(entry, grid));
                grid.pack(entry.x, entry.y, entry.z);
            }
        }
    }

    void write(ByteWriter out) {
        out.unsigned(ids.size());
        ids.forEach(id -> out.text(id == Palette.AIR ? "" : palette.material(id).name()));
        out.unsigned(entries.size());
        long x = 0;
        long y = 0;
        long z = 0;
        for (Entry entry : entries) {
            out.signed(entry.x - x).signed(entry.y - y).signed(entry.z - z).bytes(entry.delta);
            x = entry.x;
            y = entry.y;
            z = entry.z;
        }
    }

    static PackedBlocks read(ByteReader in, Palette palette, int mostBlocks) {
        var blocks = new PackedBlocks(palette);
        for (int left = in.upTo(Palette.MAX_MATERIALS + 1); left > 0; left--) {
            String name = in.text();
            blocks.ids.add(name.isEmpty() ? Palette.AIR : palette.idOf(name));
        }
        var codec = new BlockDelta();
        var extent = new Extent();
        int x = 0;
        int y = 0;
        int z = 0;
        for (int left = in.upTo(Math.min(in.remaining(), mostBlocks)); left > 0; left--) {
            x = step(in, x);
            y = step(in, y);
            z = step(in, z);
            byte[] delta = in.bytes();
            codec.read(delta, blocks.ids.size(), extent.restart());
            Envelope.requireRoom(extent.bytes);
            blocks.entries.add(new Entry(x, y, z, extent.movedTo(x, y, z), delta));
        }
        return blocks;
    }

    private static int step(ByteReader in, int from) {
        long place = (long) from + in.signedInt();
        if (place < -MAX_PLACE || place >= MAX_PLACE) {
            throw ByteReader.damaged("a block lies outside the world");
        }
        return (int) place;
    }

    private int list(int id) {
        return placeOfId.computeIfAbsent(
                id,
                _ -> {
                    ids.add(id);
                    return ids.size() - 1;
                });
    }

    /** Finds the bricks that a delta reaches, and adds up what the deltas take once painted. */
    private static final class Extent implements BlockDelta.Sink {
        private static final int BYTES_AN_ENTRY = 120;

        long bytes;
        long cells;
        private Box bricks = Box.cube(0, 0, 0, 0);
        private int lastBrick;

        Extent restart() {
            bricks = Box.cube(0, 0, 0, 0);
            lastBrick = -1;
            bytes += BYTES_AN_ENTRY;
            return this;
        }

        @Override
        public void fill(int id) {
            bricks = Box.cube(0, 0, 0, EDGE);
            cells += Block.CELLS * Block.CELLS * Block.CELLS;
        }

        @Override
        public void paint(int brick, long[] mask, int id) {
            bytes += lastBrick < 0 ? BYTES_A_BLOCK : 0;
            if (brick != lastBrick) {
                bricks = bricks.union(Box.cube(brick & 7, brick >> 6, (brick >> 3) & 7, 1));
            }
            bytes += isFull(mask) ? 0 : brick != lastBrick ? BYTES_AN_ID_OF_A_BRICK : EDGE;
            lastBrick = brick;
            for (long layer : mask) {
                cells += Long.bitCount(layer);
            }
        }

        Box movedTo(int x, int y, int z) {
            return bricks.moved(x << 3, y << 3, z << 3);
        }

        private static boolean isFull(long[] mask) {
            long all = -1;
            for (long layer : mask) {
                all &= layer;
            }
            return all == -1;
        }
    }

    private final class Painter implements BlockDelta.Sink {
        private final Entry entry;
        private final GridBuilder grid;

        Painter(Entry entry, GridBuilder grid) {
            this.entry = entry;
            this.grid = grid;
        }

        @Override
        public void fill(int id) {
            grid.fillBricks(entry.bricks, ids.get(id));
        }

        @Override
        public void paint(int brick, long[] mask, int id) {
            int x = (entry.x << 3) + (brick & 7);
            int y = (entry.y << 3) + (brick >> 6);
            int z = (entry.z << 3) + ((brick >> 3) & 7);
            if (grid.bricks().contains(x, y, z)) {
                grid.paintBrick(x, y, z, mask, ids.get(id));
            }
        }
    }
}
