package org.ragnavoxel.storage;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/**
 * A save as of one commit. A file that it does not name is no part of the save.
 *
 * @param timestamp the last one that was given out
 * @param schema null until the first commit has made the array
 * @param identity the world without its palette, so that it can be refused before TileDB loads
 * @param materials the names of all that chunks were written with, since a commit last replaced
 *     every chunk
 * @param fragments by timestamp
 * @param metaFiles by timestamp
 * @param metaKeys the timestamp of each key's value
 */
record Head(
        long timestamp,
        @Nullable FileSum schema,
        @Nullable WorldMeta identity,
        Set<String> materials,
        Map<Long, Fragment> fragments,
        Map<ChunkCoord, Entry> chunks,
        Map<Long, FileSum> metaFiles,
        Map<String, Long> metaKeys) {
    static final Head EMPTY =
            new Head(0, null, null, Set.of(), Map.of(), Map.of(), Map.of(), Map.of());

    /** Where a chunk's latest version is, and how to know it. */
    record Entry(long timestamp, int length, int crc) {
        boolean isOf(Payload payload) {
            return payload.crc() == crc && payload.bytes().length == length;
        }
    }
}
