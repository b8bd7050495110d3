package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import com.github.luben.zstd.ZstdCompressCtx;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.ragnavoxel.voxel.internal.storage.Block;

/** Blocks that are compressed together. It can tell whether it still stands for a chunk's. */
final class Group {
    private static final int BYTES_A_REFERENCE = 48;

    final BitSet used = new BitSet();

    /** Empty if one id fills the group. */
    final byte[] frame;

    final int plainLength;

    private final int[] uniformIds;

    /** Weak, so that a chunk's memory goes when the game lets go of it. */
    private final List<WeakReference<Block>> mixed = new ArrayList<>();

    Group(Block[] blocks, BlockCodec codec, Output scratch, ZstdCompressCtx zstd) {
        uniformIds = new int[blocks.length];
        boolean uniform = true;
        for (int i = 0; i < blocks.length; i++) {
            uniformIds[i] = blocks[i].uniformId();
            uniform &= uniformIds[i] != MIXED && uniformIds[i] == uniformIds[0];
            if (uniformIds[i] == MIXED) {
                mixed.add(new WeakReference<>(blocks[i]));
            }
        }
        if (uniform) {
            used.set(uniformIds[0]);
            frame = new byte[0];
            plainLength = 0;
            return;
        }
        scratch.clear();
        for (Block block : blocks) {
            codec.write(block, scratch, used);
        }
        plainLength = scratch.size();
        frame = Frames.compress(zstd, scratch.backingArray(), plainLength);
    }

    /** An edit keeps the very blocks that it leaves alone, so this compares no cells. */
    boolean standsFor(Block[] blocks) {
        int next = 0;
        for (int i = 0; i < blocks.length; i++) {
            if (uniformIds[i] != blocks[i].uniformId()
                    || (uniformIds[i] == MIXED && !mixed.get(next++).refersTo(blocks[i]))) {
                return false;
            }
        }
        return true;
    }

    void writeDirectoryEntry(Output out) {
        out.i32(frame.length).i32(frame.length == 0 ? uniformIds[0] : plainLength);
    }

    long bytes() {
        return frame.length
                + (long) Integer.BYTES * uniformIds.length
                + BYTES_A_REFERENCE * (4L + mixed.size());
    }
}
