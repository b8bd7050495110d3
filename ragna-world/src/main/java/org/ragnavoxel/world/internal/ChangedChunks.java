package org.ragnavoxel.world.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.cells.internal.Changes;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.cells.internal.ChunkHandle;
import org.ragnavoxel.cells.internal.ChunkIndex;
import org.ragnavoxel.cells.internal.PatchedChunk;
import org.ragnavoxel.cells.internal.StoredChunk;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.work.internal.Phases;

/**
 * The chunks that differ from the generated ones, and the newest cells that they make. A chunk is
 * held in full detail from its edit until it is released to the store. A world with no store holds
 * every chunk that is not air.
 */
public final class ChangedChunks implements MemoryAccount.User {
    private record Held(Chunk chunk, long bytes) {}

    /** About what a chunk takes in the index, wherever its cells are. */
    private static final long BYTES_AN_ENTRY = 300;

    private static final long BYTES_A_COARSE_TREE = 160 << 10;

    /** With more changed blocks than this, a chunk is drawn anew in the box around them. */
    private static final int MOST_BLOCKS_APART = 8;

    private final CheckedTerrain terrain;
    private final @Nullable ChunkStore store;
    private final Phases phases;
    private final Map<ChunkCoord, Held> held = new LinkedHashMap<>();

    /** The chunks that a replica has only at a coarser level than the finest. */
    private final Map<ChunkCoord, Chunk> coarse = new HashMap<>();

    private @Nullable Changes undrawn;
    private ChunkIndex index = ChunkIndex.EMPTY;
    private Cells cells;
    private long version;
    private long heldBytes;
    private long coarseBytes;

    ChangedChunks(CheckedTerrain terrain, @Nullable ChunkStore store, Phases phases) {
        this.terrain = terrain;
        this.store = store;
        this.phases = phases;
        if (store != null) {
            store.chunks().forEach(coord -> index = index.with(new StoredChunk(store, coord)));
        }
        cells = new Cells(terrain, index, version, phases);
    }

    public Cells cells() {
        return cells;
    }

    public ChunkIndex index() {
        return index;
    }

    public long version() {
        return version;
    }

    @Override
    public long bytes() {
        long bytes = heldBytes + coarseBytes + BYTES_AN_ENTRY * index.size();
        if (store == null) {
            return bytes;
        }
        // Storing a chunk works out its coarser levels, which have a third as much surface in all.
        long trees =
                heldBytes / 3 + held.size() * (BYTES_A_COARSE_TREE >> (3 * terrain.finestLevel()));
        return bytes + trees + store.memoryBytes();
    }

    /** Returns the size of the held chunks' cells. */
    public long heldBytes() {
        return heldBytes;
    }

    public int heldCount() {
        return held.size();
    }

    public @Nullable Chunk held(ChunkCoord coord) {
        Held entry = held.get(coord);
        return entry == null ? null : entry.chunk;
    }

    @Nullable Chunk coarse(ChunkCoord coord) {
        return coarse.isEmpty() ? null : coarse.get(coord);
    }

    /** Returns up to {@code limit} of the held chunks whose places pass a test. */
    public List<Chunk> held(Predicate<ChunkCoord> test, int limit) {
        if (held.isEmpty()) {
            return List.of();
        }
        List<Chunk> chunks = new ArrayList<>();
        for (Held entry : held.values()) {
            if (chunks.size() < limit && test.test(entry.chunk.coord())) {
                chunks.add(entry.chunk);
            }
        }
        return chunks;
    }

    /** Makes the results of one edit the next version. */
    void commit(List<ChunkEdit> edits) {
        for (ChunkEdit edit : edits) {
            Chunk chunk = edit.after();
            Held earlier = held.get(edit.coord());
            if (store == null && chunk.voxels().uniformId() == Palette.AIR) {
                letGo(edit.coord());
                index = index.without(edit.coord());
            } else {
                hold(
                        chunk,
                        earlier == null || earlier.chunk.voxels().grid().isLazy()
                                ? chunk.voxels().grid().ownBytes()
                                : earlier.bytes + edit.blocks().growth());
                put(store == null ? new ChunkHandle.Held(chunk) : patched(edit));
            }
            noteForDrawing(edit);
        }
        version++;
        renewCells();
    }

    /** Takes the chunks of a world with no store, before anything follows it. */
    public void load(List<Chunk> chunks) {
        for (Chunk chunk : chunks) {
            hold(chunk, chunk.voxels().bytes());
            put(new ChunkHandle.Held(chunk));
        }
        renewCells();
    }

    /** Lets go of chunks that the store has, and returns those that have not changed again. */
    public List<Chunk> release(List<Chunk> written) {
        List<Chunk> released =
                written.stream().filter(chunk -> chunk.equals(held(chunk.coord()))).toList();
        for (Chunk chunk : released) {
            letGo(chunk.coord());
            put(new StoredChunk(Objects.requireNonNull(store), chunk.coord()));
        }
        renewCells();
        return released;
    }

    /** Forgets what was read of a chunk, unless it is held and so newer than anything to read. */
    boolean reload(ChunkCoord coord) {
        if (store == null || held.containsKey(coord)) {
            return false;
        }
        index =
                store.chunks().contains(coord)
                        ? index.with(new StoredChunk(store, coord))
                        : index.without(coord);
        note(Change.ofChunk(coord, 0));
        version++;
        renewCells();
        return true;
    }

    /** Gives a replica a chunk at any level in place of what was there, or none. */
    void replace(ChunkCoord coord, @Nullable Chunk chunk) {
        letGo(coord);
        Chunk earlier = coarse.remove(coord);
        coarseBytes -= earlier == null ? 0 : earlier.voxels().bytes();
        if (chunk != null && chunk.voxels().region().level() == terrain.finestLevel()) {
            hold(chunk, chunk.voxels().bytes());
        } else if (chunk != null) {
            coarse.put(coord, chunk);
            coarseBytes += chunk.voxels().bytes();
        }
        index = chunk == null ? index.without(coord) : index.with(new ChunkHandle.Held(chunk));
        note(Change.ofChunk(coord, 0));
        version++;
        renewCells();
    }

    /** Starts to collect, in the object returned, the places whose picture changes. */
    public Changes startDrawing() {
        undrawn = new Changes();
        return undrawn;
    }

    private void hold(Chunk chunk, long bytes) {
        Held earlier = held.put(chunk.coord(), new Held(chunk, bytes));
        heldBytes += bytes - (earlier == null ? 0 : earlier.bytes);
    }

    private void letGo(ChunkCoord coord) {
        Held earlier = held.remove(coord);
        heldBytes -= earlier == null ? 0 : earlier.bytes;
    }

    /**
     * At coarse levels whole blocks take the place of generated cells, which may differ a little.
     */
    private ChunkHandle patched(ChunkEdit edit) {
        Box blocks = edit.voxelsOf(edit.blocks().bounds());
        note(new Change(blocks, terrain.finestLevel() + 1));
        return PatchedChunk.after(index.get(edit.coord()), edit.after(), blocks);
    }

    /** Puts a handle in the index, and notes the levels that it takes over from the source. */
    private void put(ChunkHandle handle) {
        int firstCoarse = terrain.finestLevel() + 1;
        ChunkHandle before = index.get(handle.coord());
        if (store != null
                && handle.isWholeAt(firstCoarse)
                && (before == null || !before.isWholeAt(firstCoarse))) {
            note(Change.ofChunk(handle.coord(), firstCoarse));
        } else if (store != null && before == null) {
            note(Change.ofChunk(handle.coord(), PatchedChunk.FIRST_WHOLE_LEVEL));
        }
        index = index.with(handle);
    }

    private void noteForDrawing(ChunkEdit edit) {
        if (undrawn != null && edit.blocks().size() <= MOST_BLOCKS_APART) {
            edit.blocks()
                    .forEach(
                            (bricks, _, _) ->
                                    note(
                                            new Change(
                                                    edit.voxelsOf(bricks).intersect(edit.voxels()),
                                                    0)));
        } else {
            note(new Change(edit.voxels(), 0));
        }
    }

    private void note(Change change) {
        if (undrawn != null) {
            undrawn.add(change);
        }
    }

    private void renewCells() {
        cells = new Cells(terrain, index, version, phases);
    }
}
