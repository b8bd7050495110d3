package org.ragnavoxel.voxel.chunks;

import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * Keeps a world's changed chunks, which take the place of generated ones, records that belong to
 * chunks, and a game's own named data. Workers read from it while another thread writes, so it must
 * be thread-safe. A failure of its disk is an {@link java.io.UncheckedIOException}.
 *
 * <p>Whoever opens a store closes it, after the streamer or the scene that uses it, unless it was
 * handed to {@code Application.stream}. Games may implement this interface: a method that is added
 * later will have a default.
 */
public interface ChunkStore extends AutoCloseable {
    /**
     * Returns a new store that keeps its chunks compressed on the Java heap. Once it holds any, it
     * refuses a world with another palette, generator, seed or size.
     */
    static ChunkStore inMemory() {
        return new MemoryChunkStore();
    }

    /**
     * Says which world the store is used for, before a streamer or a scene reads or writes it. From
     * then on reads give the ids of that world's palette. A store that holds another world throws.
     */
    void bind(WorldMeta world);

    /** Returns the world that the store holds, or nothing if it is new. */
    Optional<WorldMeta> readMeta();

    /** Returns the places of the stored chunks, without waiting for a disk. */
    Set<ChunkCoord> chunks();

    /** Returns a stored chunk's cells at a level from 0 to 6, as {@link Chunk#atLevel} does. */
    VoxelVolume read(ChunkCoord coord, int level);

    /** Returns a copy of the data that was last written under a name. */
    Optional<byte[]> readData(String name);

    /**
     * Returns whether the store writes the records of a batch. One that does also overrides {@link
     * #recordKeys} and {@link #readRecord}.
     */
    default boolean keepsRecords() {
        return false;
    }

    /** Returns the keys of all records as of now, without waiting for a disk. */
    default Set<RecordKey> recordKeys() {
        return Set.of();
    }

    /** Returns the chunks that have a record of a kind, from {@link #recordKeys}. */
    default Set<ChunkCoord> recordChunks(String kind) {
        return Collections.unmodifiableSet(
                recordKeys().stream()
                        .filter(key -> key.kind().equals(kind))
                        .map(RecordKey::coord)
                        .collect(Collectors.toSet()));
    }

    /** Returns a copy of a chunk's record of a kind. It waits for no disk if there is none. */
    default Optional<byte[]> readRecord(String kind, ChunkCoord coord) {
        return Optional.empty();
    }

    /**
     * Reserves the store until the claim is closed. A streamer holds one for its life, and a scene
     * while it saves. Reads and plain writes need none.
     *
     * @param owner how a refusal names the caller, such as "a streamer"
     * @throws IllegalStateException if the store is claimed already
     */
    default StoreClaim claim(String owner) {
        return new StoreClaim(this, owner);
    }

    /**
     * Returns the store's save slots.
     *
     * @throws UnsupportedOperationException if a game's own store has none
     */
    default SaveSlots slots() {
        throw new UnsupportedOperationException(getClass().getName() + " has no save slots");
    }

    /** Makes all of a batch's changes or none. If it throws, the caller may try again. */
    void write(SaveBatch batch);

    /**
     * Returns whether what is written outlives the process. A streamer then writes each edit within
     * seconds, and otherwise only once the chunk is far away.
     */
    default boolean isDurable() {
        return true;
    }

    /** Returns how much heap the stored chunks take, which counts towards a streamer's budget. */
    default long memoryBytes() {
        return 0;
    }

    /**
     * Hears that a streamer no longer has a stored chunk in memory, so the store can drop what it
     * has cached to write the next version. It must not wait, and may come after {@link #close}.
     */
    default void evicted(ChunkCoord coord) {}

    /** Frees what the store holds outside the heap. Closing twice is harmless. */
    @Override
    default void close() {}
}
