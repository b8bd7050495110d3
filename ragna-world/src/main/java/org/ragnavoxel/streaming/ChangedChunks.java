package org.ragnavoxel.streaming;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.cells.internal.Changes;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.cells.internal.ChunkHandle;
import org.ragnavoxel.cells.internal.ChunkIndex;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.cells.internal.PatchedChunk;
import org.ragnavoxel.sections.internal.SectionView;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.work.internal.Phases;

/**
 * The chunks that differ from the generated ones, and the newest cells that they make. A chunk is
 * held in full detail from its edit until it is far away and the store has that very version.
 */
final class ChangedChunks {
    /**
     * A chunk after an edit.
     *
     * @param change where it differs from the version before
     * @param bytes its size in memory
     * @param before the version before, until the edit is committed
     */
    record Edited(Chunk chunk, Change change, long bytes, @Nullable VoxelVolume before) {}

    LiveCells.@Nullable Listener listener;

    /** Takes the chunks of each edit, to save them. */
    Consumer<List<Chunk>> onEdit = _ -> {};

    private final CheckedTerrain terrain;
    private final ChunkStore store;
    private final ChunkEntities entities;
    private final Phases phases;
    private final Map<ChunkCoord, Edited> held = new LinkedHashMap<>();
    private final Changes unpublished = new Changes();
    private ChunkIndex index;
    private Cells cells;
    private boolean published = true;
    private long version;
    private long bytes;

    ChangedChunks(CheckedTerrain terrain, ChunkStore store, ChunkEntities entities, Phases phases) {
        this.terrain = terrain;
        this.store = store;
        this.entities = entities;
        this.phases = phases;
        index = ChunkIndex.EMPTY.changed(storedHandles(List.copyOf(store.chunks())), List.of());
        cells = new Cells(terrain, index, phases);
    }

    Cells cells() {
        return cells;
    }

    /** Returns a number that rises with every change to the world. */
    long version() {
        return version;
    }

    long bytes() {
        return bytes + store.memoryBytes();
    }

    @Nullable Chunk held(ChunkCoord coord) {
        Edited edited = held.get(coord);
        return edited == null ? null : edited.chunk;
    }

    /** Returns up to {@code limit} of the held chunks whose places pass a test. */
    List<Chunk> held(Predicate<ChunkCoord> test, int limit) {
        if (held.isEmpty()) {
            return List.of();
        }
        List<Chunk> chunks = new ArrayList<>();
        for (Edited edited : held.values()) {
            if (chunks.size() < limit && test.test(edited.chunk.coord())) {
                chunks.add(edited.chunk);
            }
        }
        return chunks;
    }

    /** Makes the results of one edit part of the world, all at once. */
    void commit(List<Edited> results, EditHistory.@Nullable Step step) {
        if (results.isEmpty()) {
            return;
        }
        List<ChunkHandle> handles = new ArrayList<>();
        for (Edited edited : results) {
            ChunkCoord coord = edited.chunk.coord();
            unpublished.add(edited.change);
            Cells world = step != null && step.restoring ? null : cells;
            tell(new LiveCells.Edit(edited.change, entities.cells(coord), world, version + 1));
            if (step != null && edited.before != null) {
                step.note(edited, edited.before);
            }
            Edited earlier =
                    held.put(coord, new Edited(edited.chunk, edited.change, edited.bytes, null));
            bytes += edited.bytes - (earlier == null ? 0 : earlier.bytes);
            entities.setChanged(coord, edited.chunk.voxels());
            handles.add(PatchedChunk.after(index.get(coord), edited.chunk, edited.change));
        }
        version++;
        put(handles);
        onEdit.accept(results.stream().map(Edited::chunk).toList());
    }

    /** Writes chunks to the store, on any thread. */
    void write(List<Chunk> chunks) {
        long start = System.nanoTime();
        store.write(SaveBatch.builder().putAll(chunks).build());
        phases.storing.addSince(start);
    }

    /** Lets go of written chunks, and returns those that have not changed again meanwhile. */
    List<Chunk> release(List<Chunk> written) {
        List<Chunk> released = new ArrayList<>();
        for (Chunk chunk : written) {
            Edited newest = held.get(chunk.coord());
            if (newest != null && newest.chunk.equals(chunk)) {
                held.remove(chunk.coord());
                bytes -= newest.bytes;
                entities.setChanged(chunk.coord(), null);
                released.add(chunk);
            }
        }
        put(storedHandles(released.stream().map(Chunk::coord).toList()));
        return released;
    }

    /** Forgets what was read of a chunk, unless it is held and so newer than anything to read. */
    boolean invalidate(ChunkCoord coord) {
        if (held.containsKey(coord)) {
            return false;
        }
        List<ChunkCoord> one = List.of(coord);
        setIndex(
                store.chunks().contains(coord)
                        ? index.changed(storedHandles(one), List.of())
                        : index.changed(List.of(), one));
        unpublished.add(Change.ofChunk(coord, 0));
        tell(new LiveCells.Edit(Change.ofChunk(coord, 0), null, null, version + 1));
        version++;
        return true;
    }

    boolean isPublished() {
        return published;
    }

    /** Hands what has changed since the last call to the view, if there is one. */
    void publish(@Nullable SectionView view) {
        if (!published) {
            published = true;
            List<Change> changes = unpublished.drain();
            if (view != null) {
                view.change(cells, changes, version);
            }
        }
    }

    private List<StoredChunk> storedHandles(List<ChunkCoord> coords) {
        return coords.stream().map(coord -> new StoredChunk(store, coord)).toList();
    }

    /** Puts handles in the index, and notes the levels that they take over from the source. */
    private void put(List<? extends ChunkHandle> handles) {
        int firstCoarse = terrain.finestLevel() + 1;
        for (ChunkHandle handle : handles) {
            ChunkHandle before = index.get(handle.coord());
            if (handle.isWholeAt(firstCoarse)
                    && (before == null || !before.isWholeAt(firstCoarse))) {
                unpublished.add(Change.ofChunk(handle.coord(), firstCoarse));
            } else if (before == null) {
                unpublished.add(Change.ofChunk(handle.coord(), PatchedChunk.FIRST_WHOLE_LEVEL));
            }
        }
        setIndex(index.changed(handles, List.of()));
    }

    private void tell(LiveCells.Edit edit) {
        if (listener != null) {
            listener.changed(edit);
        }
    }

    private void setIndex(ChunkIndex next) {
        index = next;
        cells = new Cells(terrain, next, phases);
        published = false;
    }
}
