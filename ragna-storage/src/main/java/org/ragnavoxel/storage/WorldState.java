package org.ragnavoxel.storage;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.MetaCodec;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** The values in a save's metadata, and the world that the save is bound to. Thread-safe. */
final class WorldState {
    private final Commits commits;

    /** What a game has said, which the disk may not hold yet. */
    private volatile @Nullable WorldMeta bound;

    private volatile @Nullable Stored stored;

    private record Stored(long timestamp, WorldMeta world) {}

    WorldState(Commits commits) {
        this.commits = commits;
    }

    void bind(WorldMeta world) {
        bound = world;
    }

    /** Returns the bound world, or else the one on the disk. */
    @Nullable WorldMeta current() {
        WorldMeta world = bound;
        return world != null ? world : onDisk();
    }

    @Nullable WorldMeta onDisk() {
        Long timestamp = commits.head().metaKeys().get(MetaKeys.WORLD);
        Stored known = stored;
        if (timestamp == null || (known != null && known.timestamp == timestamp)) {
            return timestamp == null || known == null ? null : known.world;
        }
        byte[] bytes = value(MetaKeys.WORLD);
        try {
            WorldMeta world = MetaCodec.decode(bytes == null ? new byte[0] : bytes);
            stored = new Stored(timestamp, world);
            return world;
        } catch (FormatException e) {
            throw SaveException.damaged(
                    commits.folder.path,
                    "the metadata in %s is unreadable: %s"
                            .formatted(commits.folder.meta, e.getMessage()));
        }
    }

    byte @Nullable [] value(String key) {
        if (!commits.head().metaKeys().containsKey(key)) {
            return null;
        }
        return commits.<byte @Nullable []>read(
                head -> {
                    Long timestamp = head.metaKeys().get(key);
                    return timestamp == null
                            ? null
                            : commits.array.readMeta(timestamp, List.of(key)).get(key);
                });
    }
}
