package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.storage.internal.codec.ChunkEncoder;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.voxel.query.ChunkBounds;

/**
 * A saved world: a folder with an embedded TileDB array. A write that returns is durable, and one
 * that throws or is killed is there whole or not at all. Hand the store to a streamer or a scene,
 * which do the rest.
 *
 * <p>Any thread may call it, and reads go on during writes. Methods that reach the disk block, and
 * throw {@link SaveException}; the first of them loads TileDB, which takes a second or two. Whoever
 * opens a store closes it, unless an application has taken it over.
 */
public final class WorldStore implements ChunkStore {
    private static final int MAX_WRITERS = 64;

    /** A bulk read holds this many decoded chunks for each thread. */
    private static final int CHUNKS_A_THREAD = 4;

    private final Commits commits;
    private final Admission admission;
    private final int defaultWriters;
    private final ChunkEncoder encoder = new ChunkEncoder();
    private final PayloadReader reader;
    private final WorldState state;
    private final Consolidator consolidator;
    private final Upkeep upkeep;
    private final Origins origins = new Origins();

    private WorldStore(Builder builder) {
        commits = Commits.open(builder.folder);
        admission = new Admission(folder(), builder.otherSeed, builder.otherGenerator);
        defaultWriters = builder.writers;
        reader = new PayloadReader(commits);
        state = new WorldState(commits);
        consolidator = new Consolidator(commits, reader);
        upkeep = new Upkeep(commits.folder.path, consolidator);
    }

    /** Opens a save, or starts one in a folder that is empty or missing. */
    public static WorldStore open(Path folder) {
        return builder(folder).open();
    }

    /** Starts the settings for opening a save. */
    public static Builder builder(Path folder) {
        return new Builder(folder);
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
        return Inspection.of(
                folder, "rescue", old -> new Rescue(old).to(new SaveFolder(newFolder)));
    }

    /** Returns the save's folder, as an absolute path. */
    public Path folder() {
        return commits.folder.path;
    }

    /**
     * {@inheritDoc}
     *
     * <p>It waits for no disk: the world is recorded in the background. It refuses another seed,
     * generator or size, and a palette that lacks a material of the save's chunks.
     */
    @Override
    public void bind(WorldMeta world) {
        admission.require(commits.head(), Objects.requireNonNull(world, "world"));
        state.bind(world);
        upkeep.run(() -> write(SaveBatch.builder().build()));
    }

    @Override
    public Optional<WorldMeta> readMeta() {
        commits.head();
        return Optional.ofNullable(state.current());
    }

    /** Replaces the world's description, whichever seed or generator it had. */
    public void writeMeta(WorldMeta world) {
        write(SaveBatch.builder().meta(world).build());
    }

    /** Returns the places of the stored chunks as of now, from memory. */
    @Override
    public Set<ChunkCoord> chunks() {
        return Collections.unmodifiableSet(commits.head().chunks().keySet());
    }

    /** Returns whether a chunk is stored, from memory. */
    public boolean contains(ChunkCoord coord) {
        return commits.head().chunks().containsKey(Objects.requireNonNull(coord, "coord"));
    }

    @Override
    public VoxelVolume read(ChunkCoord coord, int level) {
        Objects.requireNonNull(coord, "coord");
        if (level < 0 || level > Units.BLOCK_LEVEL) {
            throw new IllegalArgumentException("Chunks are stored at levels 0 to 6, not " + level);
        }
        Payload payload = reader.read(coord, level);
        if (payload == null) {
            throw new IllegalArgumentException(coord + " is not stored in " + folder());
        }
        if (level < payload.finestLevel()) {
            return decodeWhole(payload).atLevel(level);
        }
        VoxelVolume cells = decode(payload, level);
        if (level == payload.finestLevel() && payload.isWhole()) {
            origins.note(cells, payload);
        }
        return cells;
    }

    /** Reads a chunk in all the detail that it was written with, or nothing if it is not stored. */
    public Optional<Chunk> readChunk(ChunkCoord coord) {
        Objects.requireNonNull(coord, "coord");
        return Optional.ofNullable(reader.read(coord)).map(this::decodeWhole);
    }

    /** Like {@link #readAllChunks}, for the stored chunks in a box. */
    public void readChunks(ChunkBounds box, Consumer<Chunk> receiver) {
        Objects.requireNonNull(box, "box");
        readMany(chunks().stream().filter(coord -> holds(box, coord)).toList(), receiver);
    }

    /**
     * Hands every stored chunk to a receiver on this thread, in no set order. The shared job system
     * decodes a few at a time, so memory does not grow with the save.
     */
    public void readAllChunks(Consumer<Chunk> receiver) {
        readMany(chunks(), receiver);
    }

    @Override
    public Optional<byte[]> readData(String name) {
        return Optional.ofNullable(
                state.value(MetaKeys.ofData(Objects.requireNonNull(name, "name"))));
    }

    /** Returns the names of the game's data, from memory. */
    public Set<String> dataNames() {
        return MetaKeys.dataNames(commits.head().metaKeys().keySet());
    }

    @Override
    public void write(SaveBatch batch) {
        write(Objects.requireNonNull(batch, "batch"), defaultWriters);
    }

    /**
     * Commits chunks, which from 1 to 64 threads encode and write. Each writes a fragment, and one
     * more for every 64 MiB.
     */
    public void writeChunks(Collection<Chunk> chunks, int writers) {
        write(SaveBatch.builder().putAll(chunks).build(), requireWriters(writers));
    }

    /** Forgets a chunk, so that it is generated again. A streamer must be told to invalidate it. */
    public void delete(ChunkCoord coord) {
        write(SaveBatch.builder().delete(coord).build());
    }

    /**
     * Merges fragments and drops every replaced chunk. The store does enough of this by itself to
     * keep its folder within about twice its chunks; call it before shipping a save.
     */
    public void consolidate() {
        consolidator.finish();
    }

    /** Waits for the work under way, and lets go of the save. Closing twice is harmless. */
    @Override
    public void close() {
        try (commits;
                upkeep) {
            encoder.clear();
            reader.clear();
        }
    }

    private void write(SaveBatch batch, int writers) {
        try (Transaction transaction = commits.begin()) {
            commits.array.load();
            WorldMeta before = state.current();
            WorldMeta world = batch.meta().orElse(before);
            if (world == null && !batch.chunks().isEmpty()) {
                world = WorldMeta.of(batch.chunks().getFirst().voxels().palette());
            }
            List<Chunk> changed =
                    batch.chunks().stream()
                            .filter(chunk -> !origins.isStored(chunk, transaction.base))
                            .toList();
            FragmentWriter.writeAll(transaction, changed, this::encode, writers);
            batch.deletedChunks().forEach(transaction::delete);
            batch.data()
                    .forEach(
                            (name, buffer) -> {
                                byte[] bytes = new byte[buffer.remaining()];
                                buffer.get(bytes);
                                transaction.putValue(MetaKeys.ofData(name), bytes);
                            });
            batch.deletedData().forEach(name -> transaction.deleteValue(MetaKeys.ofData(name)));
            if (world != null) {
                admission.requireMaterials(transaction.materials(), world.palette());
                if (!world.equals(state.onDisk())) {
                    transaction.putWorld(world);
                }
            }
            transaction.commit();
            if (world != null && !world.equals(before)) {
                state.bind(world);
            }
        } catch (IOException e) {
            throw SaveException.io(folder(), "write", e);
        }
        upkeep.review();
    }

    private Payload encode(Chunk chunk) {
        Payload payload = encoder.encode(chunk);
        origins.note(chunk.voxels(), payload);
        return payload;
    }

    private void readMany(Collection<ChunkCoord> coords, Consumer<Chunk> receiver) {
        Objects.requireNonNull(receiver, "receiver");
        JobSystem jobs = JobSystem.global();
        Deque<Supplier<@Nullable Payload>> plan = reader.plan(coords);
        while (!plan.isEmpty()) {
            int count = Math.min(plan.size(), CHUNKS_A_THREAD * (jobs.workers() + 1));
            var reads = Stream.generate(plan::remove).limit(count).toList();
            var chunks = new @Nullable Chunk[count];
            jobs.parallelFor(
                    count,
                    1,
                    i -> {
                        Payload payload = reads.get(i).get();
                        chunks[i] = payload == null ? null : decodeWhole(payload);
                    });
            for (Chunk chunk : chunks) {
                if (chunk != null) {
                    receiver.accept(chunk);
                }
            }
        }
    }

    private Chunk decodeWhole(Payload payload) {
        return Chunk.of(decode(payload, payload.finestLevel()));
    }

    private VoxelVolume decode(Payload payload, int level) {
        WorldMeta world = state.current();
        if (world == null) {
            throw reader.damaged(payload.coord(), "the save has no palette");
        }
        try {
            return payload.decode(level, world.palette());
        } catch (FormatException e) {
            throw reader.damaged(payload.coord(), e.getMessage());
        }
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
        private boolean otherSeed;
        private boolean otherGenerator;
        private int writers = Math.clamp(Runtime.getRuntime().availableProcessors() / 2, 1, 4);

        private Builder(Path folder) {
            this.folder = Objects.requireNonNull(folder, "folder");
        }

        /** Sets whether another seed is accepted, and then recorded; not by default. */
        public Builder acceptOtherSeed(boolean accept) {
            otherSeed = accept;
            return this;
        }

        /** Sets the same for another generator or version. Saved chunks may then stand out. */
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
