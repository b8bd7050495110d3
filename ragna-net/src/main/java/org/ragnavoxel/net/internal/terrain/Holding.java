package org.ragnavoxel.net.internal.terrain;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;

/** What one player has of one chunk, as far as the server knows. */
final class Holding {
    /** Stands for the version of cells that have yet to be compared with the server's. */
    static final int UNKNOWN = -1;

    final ChunkCoord coord;
    int level = Levels.NONE;
    int version = UNKNOWN;

    /** That of its cells, if they are coarse. */
    long hash;

    /** Whether a transfer of it has not been acknowledged. Nothing else is sent of it meanwhile. */
    boolean inFlight;

    /** The time before which it is not sent again at its level. */
    double notBefore = Double.NEGATIVE_INFINITY;

    /** Whether it has been found to be wrong, and not merely old. */
    boolean damaged;

    ChunkStates.@Nullable Pending<Long> probe;

    /** Whether the transfer that is in flight is a probe. */
    boolean probed;

    /** What the client has answered to a probe. */
    @Nullable BlockHashes theirs;

    ChunkStates.@Nullable Pending<byte[]> blocks;

    Holding(ChunkCoord coord) {
        this.coord = coord;
    }

    /**
     * Returns whether the client will have a known version at a level when it reads the next frame.
     */
    boolean isKnownAt(int wanted) {
        return level == wanted && version != UNKNOWN && !inFlight;
    }

    void set(int newLevel, int newVersion) {
        level = newLevel;
        version = newVersion;
        probe = null;
        probed = false;
        theirs = null;
        blocks = null;
    }
}
