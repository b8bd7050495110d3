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
    /** It is published early once it and its result would take this share of the world's room. */
    private static final int SHARE_OF_ROOM = 4;

    private final Map<ChunkCoord, OpenChunk> open = new LinkedHashMap<>();
    private final BlockWriter writer = new BlockWriter();
    private Cause cause = Cause.EDIT;
    private Author author = Author.GAME;
    private long bytesLeft = Long.MAX_VALUE;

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
        return bytesLeft > 0 && cause.equals(otherCause) && author.equals(otherAuthor);
    }

    @Nullable OpenChunk get(ChunkCoord coord) {
        return open.get(coord);
    }

    /** Takes the bytes that the world has room for. */
    OpenChunk open(Chunk chunk, Cause why, Author who, WorldFutures futures, long room) {
        bytesLeft = Math.min(bytesLeft, room / SHARE_OF_ROOM);
        cause = why;
        author = who;
        var opened = new OpenChunk(chunk, writer, futures);
        open.put(chunk.coord(), opened);
        bytesLeft -= opened.bytes();
        return opened;
    }

    /** Sets a cell of an open chunk; see {@link OpenChunk#set}. */
    @Nullable CompletableFuture<List<Chunk>> set(OpenChunk chunk, int x, int y, int z, int id) {
        long before = chunk.bytes();
        var result = chunk.set(x, y, z, id);
        bytesLeft -= chunk.bytes() - before;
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
        bytesLeft = Long.MAX_VALUE;
        return ChunkEdit.present(edits);
    }
}
