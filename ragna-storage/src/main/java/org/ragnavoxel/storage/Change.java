package org.ragnavoxel.storage;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.ValueKey;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/**
 * What one commit does to the index. A checkpoint is the change that makes the index out of
 * nothing. Several threads may fill it, and then one uses it.
 */
final class Change {
    /** What happens to a chunk. It is written as its place here, which must never change. */
    enum Action {
        /** The extents are its new chain. */
        PUT,
        /** The extents are added to its chain. */
        APPEND,
        /** The extents are a new chain for the same cells. */
        MOVE,
        DELETE
    }

    record ChunkChange(Action action, List<Extent> extents, Set<String> materials) {
        static final ChunkChange DELETION = new ChunkChange(Action.DELETE, List.of(), Set.of());
    }

    /** By timestamp. */
    final Map<Long, Fragment> fragments = new ConcurrentHashMap<>();

    final Map<ChunkCoord, ChunkChange> chunks = new ConcurrentHashMap<>();
    final Map<ValueKey, Extent> values = new ConcurrentHashMap<>();
    final Set<ValueKey> deletedValues = ConcurrentHashMap.newKeySet();

    /** The last one that was given out. */
    long timestamp;

    // Each of these is null if it stays as it is.
    @Nullable FileSum schema;
    @Nullable WorldMeta world;
    @Nullable FileSum metaFile;

    boolean isEmpty() {
        return chunks.isEmpty()
                && values.isEmpty()
                && deletedValues.isEmpty()
                && world == null
                && metaFile == null;
    }

    /** Replaces every extent that the change names. */
    void relocate(UnaryOperator<Extent> move) {
        chunks.replaceAll(
                (_, chunk) ->
                        new ChunkChange(
                                chunk.action,
                                chunk.extents.stream().map(move).toList(),
                                chunk.materials));
        values.replaceAll((_, extent) -> move.apply(extent));
    }

    /** Returns the timestamps of the journals that a checkpoint's blobs are in. */
    Set<Long> journals() {
        Set<Long> files = new TreeSet<>();
        chunks.values().forEach(chunk -> chunk.extents.forEach(extent -> files.add(extent.file())));
        values.values().forEach(extent -> files.add(extent.file()));
        files.removeIf(fragments::containsKey);
        return files;
    }
}
