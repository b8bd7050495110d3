package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/** Finds the bricks in which two versions of a chunk differ, and encodes them. For one thread. */
public final class DeltaEncoder {
    private final Levels after;

    /** What each level has changed, from level 6 down. */
    private final List<Output> plain = new ArrayList<>();

    private final BitSet added = new BitSet();

    /** The ids in the bricks that have been replaced. */
    private final BitSet replaced = new BitSet();

    private final BrickList bricks = new BrickList();
    private final int[] places = new int[BRICKS];
    private long plainBytes;

    /** Compares two versions that are {@linkplain Levels#isComparableTo comparable}. */
    public DeltaEncoder(Levels before, Levels after) {
        this.after = after;
        for (int level = Layout.COARSEST; level >= after.finest; level--) {
            var out = new Output(256);
            int[] stored = Layout.of(after.coord, level).storedBricks();
            BitSet changed = before.differences(after, level);
            for (int i = changed.nextSetBit(0);
                    i >= 0 && plainBytes + out.size() <= Delta.MAX_PLAIN_BYTES;
                    i = changed.nextSetBit(i + 1)) {
                writeChanges(i, before.at(level, i), after.at(level, i), stored, out);
            }
            plain.add(out);
            plainBytes += out.size();
        }
    }

    public boolean isEmpty() {
        return plainBytes == 0;
    }

    /** Returns whether so much has changed that the chunk had better be written whole. */
    public boolean isLarge() {
        return plainBytes > Delta.MAX_PLAIN_BYTES
                || (plainBytes > 1 << 20 && plainBytes > after.fullBytes() / 2);
    }

    /**
     * Encodes a delta that is not large.
     *
     * @param previousCrc the checksum of the last blob of the earlier version
     * @param held the materials of that version
     */
    public Blob encode(int previousCrc, Set<String> held) {
        var out = Blob.begin(Blob.Kind.DELTA, after.finest, Blob.Cell.of(after.coord), 1024);
        out.i32(previousCrc).bytes(IdMap.encodeNames(idsLeft(held), after.palette));
        try (var zstd = Frames.compressor()) {
            for (Output level : plain) {
                int size = level.size();
                out.frame(
                        size == 0 ? new byte[0] : Frames.compress(zstd, level.backingArray(), size),
                        size);
            }
        }
        return Blob.end(out);
    }

    @SuppressWarnings("ReferenceEquality") // An edit keeps the very blocks that it leaves alone.
    private void writeChanges(int index, Block old, Block now, int[] stored, Output out) {
        if (old == now || (old.uniformId() != MIXED && old.uniformId() == now.uniformId())) {
            return;
        }
        int count = 0;
        bricks.clear();
        for (int brick : stored) {
            if (!isSame(old, now, brick)) {
                places[count++] = brick;
                bricks.add(now, brick);
                forEachId(old, brick, replaced::set);
            }
        }
        if (count > 0) {
            out.u16(index).u16(count);
            for (int i = 0; i < count; i++) {
                out.u16(i == 0 ? places[0] : places[i] - places[i - 1] - 1);
            }
            bricks.write(out, added);
        }
    }

    private static boolean isSame(Block old, Block now, int brick) {
        int id = now.brickId(brick);
        if (id != MIXED || old.brickId(brick) != MIXED) {
            return id == old.brickId(brick);
        }
        int count = now.idCount(brick);
        if (count != old.idCount(brick)) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            if (old.id(brick, i) != now.id(brick, i)) {
                return false;
            }
        }
        int words = Bricks.planesFor(count) * EDGE;
        int from = old.firstWord(brick);
        int to = now.firstWord(brick);
        return Arrays.equals(old.planes(), from, from + words, now.planes(), to, to + words);
    }

    /**
     * Searches the chunk for each material that it may have lost, and stops once all have turned
     * up.
     */
    private BitSet idsLeft(Set<String> held) {
        var missing = new BitSet();
        held.forEach(name -> missing.set(after.palette.idOf(name)));
        var left = (BitSet) missing.clone();
        left.or(added);
        missing.and(replaced);
        missing.andNot(added);
        // A coarse level has only materials of the finest, and few bricks to search.
        for (int level = Layout.COARSEST; level >= after.finest && !missing.isEmpty(); level--) {
            int[] stored = Layout.of(after.coord, level).storedBricks();
            int count = Layout.of(after.coord, level).blocks().count();
            for (int i = 0; i < count && !missing.isEmpty(); i++) {
                strikeOut(after.at(level, i), stored, missing);
            }
        }
        left.andNot(missing);
        return left;
    }

    private static void strikeOut(Block block, int[] stored, BitSet missing) {
        if (block.uniformId() != MIXED) {
            missing.clear(block.uniformId());
            return;
        }
        for (int brick : stored) {
            forEachId(block, brick, missing::clear);
        }
    }

    private static void forEachId(Block block, int brick, IntConsumer action) {
        int id = block.brickId(brick);
        for (int i = id == MIXED ? block.idCount(brick) : 1; i > 0; i--) {
            action.accept(id == MIXED ? block.id(brick, i - 1) : id);
        }
    }
}
