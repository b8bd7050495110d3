package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayDeque;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;

/** What the server knows of a changed chunk, for all players together. */
final class SharedChunk {
    final ChunkCoord coord;
    final ChunkTiles.Tile tile;

    /** Counts its changes since the terrain was opened. 0 stands for the generated chunk. */
    int version;

    /** Its latest changes with none missing, oldest first, or null if none is kept. */
    @Nullable ArrayDeque<LoggedChange.Part> log;

    BlockHashes hashes = BlockHashes.NONE;

    /** The version that {@link #hashes} are of. */
    int hashedVersion;

    /** The places of the blocks that may have changed since that version, or null for all. */
    @Nullable BitSet touched = new BitSet(0);

    /** The same since the last job for it began. */
    @Nullable BitSet touchedSinceJob = new BitSet(0);

    /** The last job that has begun for it, until that ends. */
    @Nullable Object lastJob;

    /** The time before which no job is tried again, after one has failed. */
    double retryAt = Double.NEGATIVE_INFINITY;

    SharedChunk(ChunkCoord coord, ChunkTiles.Tile tile) {
        this.coord = coord;
        this.tile = tile;
    }

    /** Notes a change to some blocks. */
    void changed(BitSet places) {
        version++;
        tile.stamp++;
        if (touched != null) {
            touched.or(places);
        }
        if (touchedSinceJob != null) {
            touchedSinceJob.or(places);
        }
    }

    /** Notes that it may differ anywhere from what it was. */
    void replaced() {
        version++;
        tile.stamp++;
        touched = null;
        touchedSinceJob = null;
        log = null;
    }

    /** Returns whether a client that has a version can be brought up to date from the log. */
    boolean logReaches(int from) {
        return from == version
                || (log != null
                        && log.getFirst().from <= from
                        && log.stream().noneMatch(part -> part.from >= from && part.isTooLarge()));
    }
}
