package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.VoxelReplica;
import org.ragnavoxel.world.VoxelWorld;

/**
 * A client's chunks: what the server has confirmed, and over that the predictions that the world
 * shows. Where nothing is predicted, the confirmed voxels are the world's own.
 */
final class ReplicaChunks {
    /** A chunk that the server has sent or changed, or that a prediction touches. */
    static final class Entry {
        int level;

        /** Means nothing unless it is in full detail. */
        int version;

        /** False if only a prediction keeps it. */
        boolean fromServer;

        /** That of its cells, if they are coarse. */
        long hash;

        /** Its cells if they are coarse, and else the generated ones. */
        VoxelVolume base;

        /** The confirmed cells, while predictions lie over them. */
        @Nullable VoxelVolume under;

        /** The cells that were last hashed, so that the next time takes only what has changed. */
        @Nullable Hashed hashed;

        Entry(int level, VoxelVolume base) {
            this.level = level;
            this.base = base;
        }
    }

    record Hashed(VoxelVolume cells, BlockHashes hashes) {}

    /**
     * With more predictions, those of a chunk are painted again once an update, not for each
     * change.
     */
    private static final int FEW_PREDICTIONS = 16;

    /** A chunk that is as generated counts against no memory budget, so their number is bounded. */
    static final int MAX_ENTRIES = 1 << 18;

    final VoxelWorld world;
    final VoxelReplica replica;
    final int finest;
    final Map<ChunkCoord, Entry> entries = new HashMap<>();

    /** In the order made. */
    final SequencedSet<Prediction> predictions = new LinkedHashSet<>();

    /** The chunks whose predictions have yet to be painted again. */
    final Set<ChunkCoord> outdated = new LinkedHashSet<>();

    ReplicaChunks(VoxelWorld world, VoxelReplica replica) {
        this.world = world;
        this.replica = replica;
        finest = world.finestLevel();
        for (ChunkCoord coord : replica.chunks()) {
            if (entries.size() < Frames.MAX_OFFERED_CHUNKS && replica.held(coord).isPresent()) {
                fullEntry(coord).fromServer = true;
            } else {
                replica.unload(coord);
            }
        }
    }

    int versionOf(ChunkCoord coord) {
        Entry entry = entries.get(coord);
        return entry == null ? 0 : entry.version;
    }

    boolean isCoarse(ChunkCoord coord) {
        Entry entry = entries.get(coord);
        return entry != null && entry.level != finest;
    }

    /** Returns the entry of a chunk that is not coarse, and makes one if it is as generated. */
    Entry fullEntry(ChunkCoord coord) {
        if (isCoarse(coord)) {
            throw ByteReader.damaged(coord + " is not here in full detail");
        }
        requireRoomFor(coord);
        return entries.computeIfAbsent(coord, _ -> new Entry(finest, replica.generated(coord)));
    }

    /** Returns the generated cells of a chunk, whatever is held of it. */
    VoxelVolume generated(ChunkCoord coord) {
        Entry entry = entries.get(coord);
        return entry == null || entry.level != finest ? replica.generated(coord) : entry.base;
    }

    /** Returns the confirmed cells of a chunk, or null if they are coarse. */
    @Nullable VoxelVolume confirmed(ChunkCoord coord) {
        Entry entry = entries.get(coord);
        if (entry != null && entry.level != finest) {
            return null;
        }
        return entry != null && entry.under != null ? entry.under : shown(coord);
    }

    /** Returns the cells that the world has of a chunk that is not coarse. */
    VoxelVolume shown(ChunkCoord coord) {
        return replica.held(coord).orElseGet(() -> generated(coord));
    }

    /** Takes the next version of some chunks, as one change. */
    void confirm(Map<ChunkCoord, VoxelVolume> cells, Cause cause, Author author) {
        List<ChunkCoord> now = new ArrayList<>();
        cells.forEach(
                (coord, volume) -> {
                    Entry entry = fullEntry(coord);
                    (entry.under != null && predictions.size() > FEW_PREDICTIONS ? outdated : now)
                            .add(coord);
                    entry.fromServer = true;
                    entry.version++;
                    entry.under = volume;
                });
        show(now, cause, author);
    }

    void loadFull(ChunkCoord coord, VoxelVolume generated, VoxelVolume cells, int version) {
        requireRoomFor(coord);
        var entry = new Entry(finest, generated);
        Entry last = entries.put(coord, entry);
        entry.fromServer = true;
        entry.version = version;
        entry.under = cells;
        entry.hashed =
                last != null && last.base.grid().equals(generated.grid()) ? last.hashed : null;
        replica.load(Chunk.of(predicted(coord, entry)));
    }

    void loadCoarse(ChunkCoord coord, Chunk chunk, long hash) {
        requireRoomFor(coord);
        var entry = new Entry(chunk.voxels().region().level(), chunk.voxels());
        entry.fromServer = true;
        entry.hash = hash;
        replica.load(chunk);
        entries.put(coord, entry);
    }

    void drop(ChunkCoord coord) {
        entries.remove(coord);
        replica.unload(coord);
        predictions.forEach(prediction -> prediction.chunks.remove(coord));
    }

    /** Lays a new prediction over what is shown, and returns the chunks that it changes. */
    List<Chunk> predict(Prediction prediction, Cause cause, Author author) {
        prediction.chunks.removeIf(this::isCoarse);
        Map<ChunkCoord, VoxelReplica.Update> updates = new LinkedHashMap<>();
        Map<ChunkCoord, VoxelVolume> before = new HashMap<>();
        for (ChunkCoord coord : prediction.chunks) {
            VoxelVolume generated = generated(coord);
            VoxelVolume shown = replica.held(coord).orElse(generated);
            before.put(coord, shown);
            updates.put(coord, new VoxelReplica.Update(generated, prediction.paint.apply(shown)));
        }
        // Nothing is noted until the source and the heap have had their chance to refuse.
        List<Chunk> changed = replica.commit(List.copyOf(updates.values()), cause, author);
        updates.forEach(
                (coord, update) -> {
                    Entry entry =
                            entries.computeIfAbsent(
                                    coord, _ -> new Entry(finest, update.generated()));
                    VoxelVolume shown = Objects.requireNonNull(before.get(coord));
                    entry.under = entry.under != null ? entry.under : shown;
                    prediction.changes.put(
                            coord, BlockChanges.between(shown.grid(), update.cells().grid()));
                });
        predictions.add(prediction);
        return changed;
    }

    void showOutdated(Cause cause, Author author) {
        if (!outdated.isEmpty()) {
            List<ChunkCoord> coords = List.copyOf(outdated);
            outdated.clear();
            show(coords, cause, author);
        }
    }

    /** Makes the world show some chunks' confirmed cells with the predictions that are left. */
    private void show(Collection<ChunkCoord> coords, Cause cause, Author author) {
        List<VoxelReplica.Update> updates = new ArrayList<>();
        for (ChunkCoord coord : coords) {
            Entry entry = entries.get(coord);
            if (entry != null && entry.under != null) {
                updates.add(new VoxelReplica.Update(entry.base, predicted(coord, entry)));
            }
        }
        var _ = replica.commit(updates, cause, author);
        for (ChunkCoord coord : coords) {
            Entry entry = entries.get(coord);
            if (entry != null && !entry.fromServer && entry.under == null) {
                drop(coord);
            }
        }
    }

    /** Returns the work of hashing a chunk's confirmed cells in full detail, for any thread. */
    Supplier<Hashed> hasher(ChunkCoord coord) {
        Entry entry = fullEntry(coord);
        VoxelVolume cells = Objects.requireNonNull(confirmed(coord));
        VoxelVolume generated = entry.base;
        Hashed last = entry.hashed != null ? entry.hashed : new Hashed(generated, BlockHashes.NONE);
        return () -> {
            var touched = new BitSet();
            BlockChanges.between(last.cells.grid(), cells.grid())
                    .forEach(
                            (bricks, _, _) -> touched.set(ChunkDiff.placeOf(cells.grid(), bricks)));
            return new Hashed(cells, last.hashes.updated(touched, cells.grid(), generated.grid()));
        };
    }

    /** Unloads whatever the world has that neither the server nor a prediction accounts for. */
    void dropStrays() {
        replica.chunks().stream()
                .filter(coord -> !entries.containsKey(coord))
                .forEach(replica::unload);
    }

    private void requireRoomFor(ChunkCoord coord) {
        if (entries.size() >= MAX_ENTRIES && !entries.containsKey(coord)) {
            throw ByteReader.damaged("they name more chunks than a server may send");
        }
    }

    /** Also lets go of the confirmed cells if they are all that is shown. */
    private VoxelVolume predicted(ChunkCoord coord, Entry entry) {
        VoxelVolume cells = Objects.requireNonNull(entry.under);
        boolean any = false;
        for (Prediction prediction : predictions) {
            if (prediction.isConfirmedIn(coord, entry.version)) {
                prediction.chunks.remove(coord);
            } else if (prediction.chunks.contains(coord)) {
                cells = prediction.paint.apply(cells);
                any = true;
            }
        }
        entry.under = any ? entry.under : null;
        return cells;
    }
}
