package org.ragnavoxel.world.internal;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.BlockWriter;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.CellBuffer;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * A chunk in which single voxels have been set since it was last published. Any thread may ask for
 * the {@link #chunk} that they make.
 */
final class OpenChunk {
    /** What a newly opened chunk and its next version take at the least. */
    static final long LEAST_BYTES = 64 << 10;

    /**
     * The same for a block that was uniform, and at the most for a voxel with a brick of its own.
     */
    private static final long BYTES_A_BLOCK = 1500;

    private static final long BYTES_A_VOXEL = 192;

    private static final @Nullable CellBuffer[] NO_BUFFERS = {};

    private final WorldFutures futures;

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
    private long bytes = LEAST_BYTES;
    private @Nullable Chunk built;

    OpenChunk(Chunk published, BlockWriter writer, WorldFutures futures) {
        this.published = published;
        this.writer = writer;
        grid = published.voxels().grid();
        level = published.voxels().region().level();
        buffers = new @Nullable CellBuffer[grid.blockCount()];
        this.futures = futures;
    }

    /** Returns about how much heap it and the chunk that it makes take. */
    long bytes() {
        return bytes;
    }

    Chunk published() {
        return published;
    }

    /**
     * Takes a cell of the chunk's level, and a view of the published cells to read the rest from.
     */
    int get(int x, int y, int z, Grid rest) {
        int place = grid.placeOf(x >> 6, y >> 6, z >> 6);
        CellBuffer buffer = buffers[place];
        return buffer != null ? buffer.get(x, y, z) : rest.blockAt(place).get(x, y, z);
    }

    /**
     * Takes a cell of the chunk's level, and returns the result of the edit, or null for no change.
     */
    @Nullable CompletableFuture<List<Chunk>> set(int x, int y, int z, int id) {
        int place = grid.placeOf(x >> 6, y >> 6, z >> 6);
        CellBuffer buffer = buffers[place];
        buffer = buffer != null ? buffer : open(place);
        Block under;
        synchronized (writer) {
            int last = buffer.set(x, y, z, id, writer);
            if (last == id) {
                return null;
            }
            under = last == Bricks.MIXED ? buffer.base() : null;
            built = null;
        }
        bytes += BYTES_A_VOXEL;
        minCell.set(Math.min(minCell.x, x), Math.min(minCell.y, y), Math.min(minCell.z, z));
        maxCell.set(Math.max(maxCell.x, x), Math.max(maxCell.y, y), Math.max(maxCell.z, z));
        return futures.completed(new Result(under, x, y, z, id));
    }

    /**
     * The chunks that one voxel changed. Few games look, so that is worked out only if one does.
     */
    private final class Result extends AbstractList<Chunk> {
        /** The block that has the cell's last id, or null if that is known to differ. */
        private final @Nullable Block under;

        private final int x;
        private final int y;
        private final int z;
        private final int id;

        Result(@Nullable Block under, int x, int y, int z, int id) {
            this.under = under;
            this.x = x;
            this.y = y;
            this.z = z;
            this.id = id;
        }

        @Override
        public Chunk get(int index) {
            Objects.checkIndex(index, size());
            return chunk();
        }

        @Override
        public int size() {
            return under != null && under.get(x, y, z) == id ? 0 : 1;
        }
    }

    /** Returns the chunk with every voxel set so far. */
    Chunk chunk() {
        synchronized (writer) {
            if (built == null) {
                Grid cells =
                        grid.replacing(
                                places,
                                placeCount,
                                i -> Objects.requireNonNull(buffers[places[i]]).build(writer));
                built = published.with(published.voxels().with(cells));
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
        // The terrain source may run here, and throw or exit.
        var buffer = new CellBuffer(grid.blockAt(place));
        synchronized (writer) {
            if (placeCount == places.length) {
                places = Arrays.copyOf(places, 2 * placeCount);
            }
            places[placeCount++] = place;
            buffers[place] = buffer;
        }
        bytes += BYTES_A_BLOCK + buffer.base().bytes();
        return buffer;
    }
}
