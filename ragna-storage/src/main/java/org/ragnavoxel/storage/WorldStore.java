package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.StoredValue;
import org.ragnavoxel.storage.internal.codec.ValueKey;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.RecordKey;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.SaveSlots;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.voxel.query.ChunkBounds;

/**
 * A saved world: a folder with an embedded TileDB array. A write that returns is durable, and one
 * that throws or is killed is there whole or not at all. Hand the store to a streamer or a scene,
 * which do the rest.
 *
 * <p>Any thread may call it, and reads go on during writes. Methods that reach the disk block, and
 * throw {@link SaveException}; an interrupt ends none of them. Whoever opens a store closes it,
 * unless an application has taken it over.
 */
public final class WorldStore implements ChunkStore {
    private static final int MAX_WRITERS = 64;

    /** What a game has said its world is, which the disk may not hold yet. */
    private record Binding(Index index, WorldMeta world) {}

    private final Commits commits;
    private final Admission admission;
    private final int defaultWriters;
    private final Baselines baselines = new Baselines();
    private final ChunkReader reader;
    private final BatchWriter writer;
    private final Consolidator consolidator;
    private final Upkeep upkeep;
    private final Snapshots snapshots;
    private volatile @Nullable Binding binding;

    private WorldStore(Builder builder) {
        commits = Commits.open(builder.folder, builder.readOnly);
        admission = new Admission(folder(), builder.otherSeed, builder.otherGenerator);
        defaultWriters = builder.writers;
        reader = new ChunkReader(commits, baselines, this::world);
        writer = new BatchWriter(commits, admission, baselines);
        consolidator = new Consolidator(commits);
        upkeep = new Upkeep(commits.folder.path, consolidator);
        snapshots = new Snapshots(this, commits);
    }

    /**
     * Opens a save, or starts one in a folder that is empty or missing. A save that cannot be
     * written to is opened for reading.
     */
    public static WorldStore open(Path folder) {
        return builder(folder).open();
    }

    /** Starts the settings for opening a save. */
    public static Builder builder(Path folder) {
        return new Builder(folder);
    }

    /** Returns whether a folder holds a save, whole or not. It opens none. */
    public static boolean isSave(Path folder) {
        try {
            return new SaveFolder(Objects.requireNonNull(folder, "folder")).holdsSave();
        } catch (IOException | SaveException _) {
            return false;
        }
    }

    /**
     * Deletes a save's folder with all that is in it, even if the save is damaged.
     *
     * @throws SaveException if somebody has it open, or it is no save; then nothing is deleted
     */
    public static void deleteSave(Path folder) {
        try {
            new SaveFolder(Objects.requireNonNull(folder, "folder")).delete();
        } catch (IOException e) {
            throw SaveException.io(folder, "delete", e);
        }
    }

    /**
     * Reads every byte of a save that nobody has open, and lists what is damaged. It throws only if
     * it cannot look: for one, at a save of a later format.
     */
    public static SaveReport check(Path folder) {
        return Inspection.of(Objects.requireNonNull(folder, "folder"), "check", Inspection::check);
    }

    /**
     * Copies all that is intact of a save into a new one, and leaves the old one as it is. A chunk
     * that is lost is generated anew when the new save is played.
     */
    public static SaveReport rescue(Path folder, Path newFolder) {
        Objects.requireNonNull(folder, "folder");
        Objects.requireNonNull(newFolder, "newFolder");
        return Inspection.of(folder, "rescue", old -> Rescue.of(old, newFolder));
    }

    /** Returns the save's folder, as an absolute path. */
    public Path folder() {
        return commits.folder.path;
    }

    /** Returns whether the save was opened for reading alone, so that every change is refused. */
    public boolean isReadOnly() {
        return commits.readOnly;
    }

    /**
     * {@inheritDoc}
     *
     * <p>It waits for no disk: a world that differs from the save's is recorded in the background.
     * It refuses another seed, generator, terrain or size, and a palette that lacks a material of
     * the save's chunks.
     */
    @Override
    public void bind(WorldMeta world) {
        Index index = commits.index();
        admission.require(index, Objects.requireNonNull(world, "world"));
        boolean isNews = !world.equals(world());
        binding = new Binding(index, world);
        if (isNews && !commits.readOnly) {
            upkeep.run(() -> write(SaveBatch.builder().build()));
        }
    }

    @Override
    public Optional<WorldMeta> readMeta() {
        return Optional.ofNullable(world());
    }

    /** Replaces the world's description, whichever seed or generator it had. */
    public void writeMeta(WorldMeta world) {
        write(SaveBatch.builder().meta(world).build());
    }

    /** Returns the places of the stored chunks as of now, from memory. */
    @Override
    public Set<ChunkCoord> chunks() {
        return commits.index().places();
    }

    /** Returns whether a chunk is stored, from memory. */
    public boolean contains(ChunkCoord coord) {
        return commits.index().chunk(Objects.requireNonNull(coord, "coord")) != null;
    }

    @Override
    public VoxelVolume read(ChunkCoord coord, int level) {
        Objects.requireNonNull(coord, "coord");
        if (level < 0 || level > Units.BLOCK_LEVEL) {
            throw new IllegalArgumentException("Chunks are stored at levels 0 to 6, not " + level);
        }
        VoxelVolume cells = reader.read(coord, level);
        if (cells == null) {
            throw new IllegalArgumentException(coord + " is not stored in " + folder());
        }
        return cells;
    }

    /** Reads a chunk in all the detail that it was written with, or nothing if it is not stored. */
    public Optional<Chunk> readChunk(ChunkCoord coord) {
        Objects.requireNonNull(coord, "coord");
        return Optional.ofNullable(reader.read(coord));
    }

    /** Like {@link #readAllChunks}, for the stored chunks in a box. */
    public void readChunks(ChunkBounds box, Consumer<Chunk> receiver) {
        Objects.requireNonNull(box, "box");
        reader.readMany(coord -> holds(box, coord), receiver);
    }

    /**
     * Hands every stored chunk to a receiver on this thread, in no set order. The shared job system
     * decodes a few at a time, so memory does not grow with the save.
     */
    public void readAllChunks(Consumer<Chunk> receiver) {
        reader.readMany(_ -> true, receiver);
    }

    @Override
    public Optional<byte[]> readData(String name) {
        return readValue(ValueKey.ofData(Objects.requireNonNull(name, "name")));
    }

    /** Returns the names of the game's data, from memory. */
    public Set<String> dataNames() {
        return commits.index().values((key, _) -> key.coord() == null).keySet().stream()
                .map(ValueKey::name)
                .collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public boolean keepsRecords() {
        return true;
    }

    @Override
    public Set<RecordKey> recordKeys() {
        return Collections.unmodifiableSet(
                commits.index().values((key, _) -> key.coord() != null).keySet().stream()
                        .map(key -> new RecordKey(key.name(), Objects.requireNonNull(key.coord())))
                        .collect(Collectors.toSet()));
    }

    @Override
    public Optional<byte[]> readRecord(String kind, ChunkCoord coord) {
        return readValue(
                new ValueKey(
                        Objects.requireNonNull(kind, "kind"),
                        Objects.requireNonNull(coord, "coord")));
    }

    /**
     * {@inheritDoc}
     *
     * <p>They lie inside the save's folder, and share its chunks' files where the disk has hard
     * links, so that a slot costs little time and room.
     */
    @Override
    public SaveSlots slots() {
        return snapshots;
    }

    /**
     * Copies the save as of its last commit, with its slots, to a folder that is empty or missing.
     * Other threads may go on writing. The copy shares no file with the save.
     */
    public void backup(Path newFolder) {
        snapshots.backup(Objects.requireNonNull(newFolder, "newFolder"));
    }

    @Override
    public void write(SaveBatch batch) {
        write(Objects.requireNonNull(batch, "batch"), defaultWriters);
    }

    /**
     * Commits chunks, which from 1 to 64 threads encode and write. Each writes a fragment, and one
     * more for every 64 MiB, unless all that it has are small changes.
     */
    public void writeChunks(Collection<Chunk> chunks, int writers) {
        write(SaveBatch.builder().putAll(chunks).build(), requireWriters(writers));
    }

    @Override
    public void evicted(ChunkCoord coord) {
        writer.forget(coord);
    }

    /** Forgets a chunk, so that it is generated again. A streamer must be told to invalidate it. */
    public void delete(ChunkCoord coord) {
        write(SaveBatch.builder().delete(coord).build());
    }

    /**
     * Folds every delta into its chunk, merges fragments and drops all that was replaced. The store
     * does enough of this by itself to keep its folder within about twice its chunks; call it
     * before shipping a save.
     */
    public void consolidate() {
        consolidator.finish();
    }

    /** Waits for the work under way, and lets go of the save. Closing twice is harmless. */
    @Override
    public void close() {
        try (commits;
                upkeep) {
            writer.clear();
            baselines.clear();
            reader.clear();
        }
    }

    private void write(SaveBatch batch, int writers) {
        try (Transaction transaction = commits.begin()) {
            transaction.lock();
            WorldMeta before = world();
            WorldMeta world = batch.meta().orElse(before);
            if (world == null && !batch.chunks().isEmpty()) {
                world = WorldMeta.of(batch.chunks().getFirst().voxels().palette());
            }
            writer.write(transaction, batch, world, writers);
            if (world != null && !world.equals(before)) {
                binding = new Binding(commits.index(), world);
            }
        }
        upkeep.review();
    }

    /** Returns the bound world, or else the stored one. Loading a slot ends a binding. */
    private @Nullable WorldMeta world() {
        Index index = commits.index();
        Binding bound = binding;
        return bound != null && bound.index.equals(index) ? bound.world : index.world();
    }

    private Optional<byte[]> readValue(ValueKey key) {
        if (commits.index().value(key) == null) {
            return Optional.empty();
        }
        Optional<StoredValue> stored =
                commits.read(
                        blobs ->
                                Optional.ofNullable(blobs.index().value(key))
                                        .map(extent -> blobs.value(key, extent)));
        return stored.map(value -> BlobReader.decode(folder(), key.describe(), value::content));
    }

    private static boolean holds(ChunkBounds box, ChunkCoord at) {
        return at.x() >= box.minX()
                && at.x() < box.maxX()
                && at.y() >= box.minY()
                && at.y() < box.maxY()
                && at.z() >= box.minZ()
                && at.z() < box.maxZ();
    }

    private static int requireWriters(int writers) {
        if (writers < 1 || writers > MAX_WRITERS) {
            throw new IllegalArgumentException("writers must be from 1 to 64, not " + writers);
        }
        return writers;
    }

    /** The settings for opening a save. For one thread at a time; it may open more than once. */
    public static final class Builder {
        private final Path folder;
        private boolean readOnly;
        private boolean otherSeed;
        private boolean otherGenerator;
        private int writers = Math.clamp(Runtime.getRuntime().availableProcessors() / 2, 1, 4);

        private Builder(Path folder) {
            this.folder = Objects.requireNonNull(folder, "folder");
        }

        /**
         * Sets whether the save is opened for reading alone, which changes nothing on the disk and
         * lets others read it too. By default it is only if it cannot be written to.
         */
        public Builder readOnly(boolean reading) {
            readOnly = reading;
            return this;
        }

        /** Sets whether another seed is accepted, and then recorded; not by default. */
        public Builder acceptOtherSeed(boolean accept) {
            otherSeed = accept;
            return this;
        }

        /**
         * Sets the same for another generator, version or terrain. Saved chunks may then stand out.
         */
        public Builder acceptOtherGenerator(boolean accept) {
            otherGenerator = accept;
            return this;
        }

        /** Sets the threads that write a batch, from 1 to 64; half the cores up to 4 by default. */
        public Builder writers(int count) {
            writers = requireWriters(count);
            return this;
        }

        /** Opens the save, or starts one in a folder that is empty or missing. */
        public WorldStore open() {
            return new WorldStore(this);
        }
    }
}
