package org.ragnavoxel.world.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.BlockWriter;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;

/** The single voxels that one author has set for one cause, until they are published together. */
final class VoxelBuffer {
    /** It is published early past these, which keeps it to some tens of MiB. */
    private static final int MOST_CHUNKS = 256;

    private static final int MOST_VOXELS = 1 << 17;

    private final Map<ChunkCoord, OpenChunk> open = new LinkedHashMap<>();
    private final BlockWriter writer = new BlockWriter();
    private Cause cause = Cause.EDIT;
    private Author author = Author.GAME;
    private int voxels;

    boolean isEmpty() {
        return open.isEmpty();
    }

    Cause cause() {
        return cause;
    }

    Author author() {
        return author;
    }

    /** Returns whether a voxel may join those that are here. */
    boolean takes(Cause otherCause, Author otherAuthor) {
        return voxels < MOST_VOXELS
                && open.size() < MOST_CHUNKS
                && cause.equals(otherCause)
                && author.equals(otherAuthor);
    }

    @Nullable OpenChunk get(ChunkCoord coord) {
        return open.get(coord);
    }

    OpenChunk open(Chunk chunk, Cause why, Author who, WorldFutures futures) {
        cause = why;
        author = who;
        var opened = new OpenChunk(chunk, writer, futures);
        open.put(chunk.coord(), opened);
        return opened;
    }

    /** Sets a cell of an open chunk; see {@link OpenChunk#set}. */
    @Nullable CompletableFuture<List<Chunk>> set(OpenChunk chunk, int x, int y, int z, int id) {
        var result = chunk.set(x, y, z, id);
        voxels += result == null ? 0 : 1;
        return result;
    }

    /** Returns the open chunks as they are now. */
    List<Chunk> chunks() {
        return open.values().stream().map(OpenChunk::chunk).toList();
    }

    /** Returns what has changed, and starts afresh. */
    List<ChunkEdit> drain() {
        var edits = new @Nullable ChunkEdit[open.size()];
        int next = 0;
        for (OpenChunk chunk : open.values()) {
            edits[next++] = chunk.finish();
        }
        open.clear();
        voxels = 0;
        return ChunkEdit.present(edits);
    }
}
