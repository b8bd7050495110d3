package org.ragnavoxel.world.internal;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Assembly;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.BlockWriter;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.CellBuffer;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * A chunk in which single voxels have been set since it was last published. Any thread may ask for
 * the {@link #chunk} that they make.
 */
final class OpenChunk {
    private static final @Nullable CellBuffer[] NO_BUFFERS = {};

    /**
     * The result of each voxel set here: a list of this one chunk, which is built when it is read.
     */
    final CompletableFuture<List<Chunk>> result;

    /** Also the lock, since the chunks of a world share it. */
    private final BlockWriter writer;

    private final int level;
    private final Vector3i minCell = new Vector3i(Integer.MAX_VALUE);
    private final Vector3i maxCell = new Vector3i(Integer.MIN_VALUE);
    private Chunk published;
    private Grid grid;
    private @Nullable CellBuffer[] buffers;
    private int[] places = new int[4];
    private int placeCount;
    private @Nullable Chunk built;

    OpenChunk(Chunk published, BlockWriter writer, WorldFutures futures) {
        this.published = published;
        this.writer = writer;
        grid = published.voxels().grid();
        level = published.voxels().region().level();
        buffers = new @Nullable CellBuffer[grid.blockCount()];
        result =
                futures.completed(
                        new AbstractList<>() {
                            @Override
                            public Chunk get(int index) {
                                Objects.checkIndex(index, 1);
                                return chunk();
                            }

                            @Override
                            public int size() {
                                return 1;
                            }
                        });
    }

    Chunk published() {
        return published;
    }

    /** Takes a cell of the chunk's level. */
    int get(int x, int y, int z) {
        int place = grid.placeOf(x >> 6, y >> 6, z >> 6);
        CellBuffer buffer = buffers[place];
        return buffer != null ? buffer.get(x, y, z) : grid.blockAt(place).get(x, y, z);
    }

    /** Takes a cell of the chunk's level, and returns whether it changed. */
    boolean set(int x, int y, int z, int id) {
        int place = grid.placeOf(x >> 6, y >> 6, z >> 6);
        synchronized (writer) {
            CellBuffer buffer = buffers[place];
            if (!(buffer != null ? buffer : open(place)).set(x, y, z, id, writer)) {
                return false;
            }
            built = null;
        }
        minCell.set(Math.min(minCell.x, x), Math.min(minCell.y, y), Math.min(minCell.z, z));
        maxCell.set(Math.max(maxCell.x, x), Math.max(maxCell.y, y), Math.max(maxCell.z, z));
        return true;
    }

    /** Returns the chunk with every voxel set so far. */
    Chunk chunk() {
        synchronized (writer) {
            if (built == null) {
                Block[] blocks = grid.copyOfBlocks();
                for (int i = 0; i < placeCount; i++) {
                    blocks[places[i]] = Objects.requireNonNull(buffers[places[i]]).build(writer);
                }
                built =
                        published.with(
                                published.voxels().with(Assembly.grid(grid.bricks(), blocks)));
            }
            return built;
        }
    }

    /**
     * Returns what has changed, and keeps only the result, for the futures that a game may hold.
     */
    @Nullable ChunkEdit finish() {
        synchronized (writer) {
            Chunk before = published;
            published = chunk();
            grid = published.voxels().grid();
            buffers = NO_BUFFERS;
            var cells =
                    new Box(
                            minCell.x,
                            minCell.y,
                            minCell.z,
                            maxCell.x + 1,
                            maxCell.y + 1,
                            maxCell.z + 1);
            return ChunkEdit.of(before, published.voxels(), cells.scaled(1 << level));
        }
    }

    private CellBuffer open(int place) {
        if (placeCount == places.length) {
            places = Arrays.copyOf(places, 2 * placeCount);
        }
        places[placeCount++] = place;
        var buffer = new CellBuffer(grid.blockAt(place));
        buffers[place] = buffer;
        return buffer;
    }
}
