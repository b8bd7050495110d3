package org.ragnavoxel.storage;

import java.util.List;
import java.util.Set;
import org.ragnavoxel.voxel.ChunkCoord;

/**
 * A stored chunk.
 *
 * @param chain the whole chunk, and then each delta
 * @param materials the names of those that it holds now
 * @param version changes with the chunk's cells and not when they are moved or folded. It means
 *     nothing outside this process.
 */
record ChunkEntry(List<Extent> chain, Set<String> materials, Object version) {
    /** Deltas are folded in past this many, which bounds the work of a read. */
    static final int MAX_DELTAS = 256;

    /** Deltas of fewer bytes than this are not worth a fragment, however small the chunk. */
    static final int SMALL_BYTES = 32 << 10;

    /** Returns whether deltas of some bytes cost too much beside the whole chunk. */
    boolean isOutweighedBy(long deltaBytes) {
        return deltaBytes > Math.max(SMALL_BYTES, chain.getFirst().length() / 2);
    }

    boolean needsFolding() {
        return chain.size() > MAX_DELTAS || isOutweighedBy(bytes() - chain.getFirst().length());
    }

    /** Returns whether this is an earlier entry, with any number of deltas after it. */
    boolean startsWith(ChunkEntry earlier) {
        return chain.size() >= earlier.chain.size()
                && chain.subList(0, earlier.chain.size()).equals(earlier.chain);
    }

    long bytes() {
        long bytes = 0;
        for (Extent extent : chain) {
            bytes += extent.length();
        }
        return bytes;
    }

    static String describe(ChunkCoord coord) {
        return "chunk (%d, %d, %d)".formatted(coord.x(), coord.y(), coord.z());
    }
}
