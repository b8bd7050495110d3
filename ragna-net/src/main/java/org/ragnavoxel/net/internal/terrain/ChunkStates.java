package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.BlockComparer;
import org.ragnavoxel.world.VoxelWorld;

/** Has workers encode chunks, and keeps the results for every player who needs the same. */
final class ChunkStates {
    private static final long CACHE_BYTES =
            Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 16);
    private static final int BYTES_AN_ENTRY = 200;
    private static final int MOST_STEPS = 4;
    private static final double RETRY_SECONDS = 5;

    /** A player who would have to replay more changes than this gets a newer state. */
    private static final int MOST_BEHIND = 64;

    /** What turns the coarse cells with some hash into those of the next state. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Step(long fromHash, byte[] diff) {}

    /**
     * One version of a chunk at one level.
     *
     * @param steps those from earlier coarse states that lead to it, oldest first
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record State(int version, long hash, byte[] diff, List<Step> steps) {
        long bytes() {
            return BYTES_AN_ENTRY
                    + diff.length
                    + steps.stream().mapToLong(step -> step.diff.length).sum();
        }
    }

    /** The result of a job, once the engine's thread has taken it in. */
    static final class Pending<T> {
        int version;
        boolean done;

        /** Null if it has failed, or has been overtaken by a change. */
        @Nullable T result;

        static <T> Pending<T> of(int version, @Nullable T result) {
            var pending = new Pending<T>();
            pending.version = version;
            pending.done = true;
            pending.result = result;
            return pending;
        }
    }

    private record Key(SharedChunk chunk, int level) {}

    private record Cached(State state, double seconds) {}

    private final VoxelWorld world;
    private final RankedJobs jobs;
    private final DoubleSupplier clock;
    private final int finest;
    private final SequencedMap<Key, Cached> cache = new LinkedHashMap<>(16, 0.75f, true);
    private final Set<Key> encoding = new HashSet<>();
    private final Map<SharedChunk, Pending<Long>> hashing = new HashMap<>();
    private long cachedBytes;

    ChunkStates(VoxelWorld world, RankedJobs jobs, DoubleSupplier clock) {
        this.world = world;
        this.jobs = jobs;
        this.clock = clock;
        finest = world.finestLevel();
    }

    /** Returns for how long a chunk at a coarse level may be out of date. */
    static double refreshSeconds(int level) {
        return level <= Units.BRICK_LEVEL ? 1 : level == Levels.HALF_BLOCK ? 2 : 4;
    }

    /** Returns a state that is new enough to send, or else has one made and returns null. */
    @Nullable State get(SharedChunk chunk, int level, double rank) {
        var key = new Key(chunk, level);
        Cached cached = cache.get(key);
        if (cached != null) {
            int version = cached.state.version;
            // A chunk that changes all the time must not keep every state from being sent.
            boolean recent = clock.getAsDouble() - cached.seconds < refreshSeconds(level);
            if (version == chunk.version
                    || recent
                    || (level == finest
                            && chunk.version - version <= MOST_BEHIND
                            && chunk.logReaches(version))) {
                return cached.state;
            }
        }
        if (!isFailing(chunk) && encoding.add(key)) {
            State last = cached == null ? null : cached.state;
            var _ =
                    start(
                            chunk,
                            rank,
                            reading ->
                                    level == finest ? whole(reading) : coarse(reading, level, last),
                            state -> keep(key, state));
        }
        return null;
    }

    /** Returns the hash of the chunk as it is now. */
    Pending<Long> hash(SharedChunk chunk, double rank) {
        if (chunk.hashedVersion == chunk.version) {
            return Pending.of(chunk.version, chunk.hashes.chunkHash());
        }
        if (isFailing(chunk)) {
            return Pending.of(chunk.version, null);
        }
        Pending<Long> pending = hashing.get(chunk);
        if (pending == null || pending.version != chunk.version) {
            pending =
                    start(
                            chunk,
                            rank,
                            reading -> reading.hashes().chunkHash(),
                            _ -> hashing.remove(chunk));
            hashing.put(chunk, pending);
        }
        return pending;
    }

    /** Returns the blocks of the chunk as it is now that one client lacks. */
    Pending<byte[]> blocks(
            SharedChunk chunk,
            double rank,
            BlockHashes theirs,
            boolean trusted,
            BooleanSupplier unwanted) {
        return start(
                chunk,
                rank,
                reading -> unwanted.getAsBoolean() ? new byte[0] : reading.diffFor(theirs, trusted),
                _ -> {});
    }

    boolean isFailing(SharedChunk chunk) {
        return clock.getAsDouble() < chunk.retryAt;
    }

    private static State whole(ChunkReading reading) {
        return new State(reading.version, 0, reading.diffFor(BlockHashes.NONE, true), List.of());
    }

    private static State coarse(ChunkReading reading, int level, @Nullable State last) {
        VoxelVolume cells = reading.coarse(level);
        long hash = BlockComparer.hash(cells.grid());
        if (last != null && last.hash == hash) {
            return new State(reading.version, hash, last.diff, last.steps);
        }
        VoxelVolume start = reading.coarseStart(level);
        List<Step> steps = new ArrayList<>();
        if (last != null) {
            steps.addAll(
                    last.steps.subList(last.steps.size() == MOST_STEPS ? 1 : 0, last.steps.size()));
            steps.add(
                    new Step(
                            last.hash,
                            ChunkDiff.between(ChunkDiff.apply(last.diff, start, start), cells)));
        }
        return new State(reading.version, hash, ChunkDiff.between(start, cells), steps);
    }

    private void keep(Key key, @Nullable State state) {
        encoding.remove(key);
        if (state != null) {
            Cached last = cache.put(key, new Cached(state, clock.getAsDouble()));
            cachedBytes += state.bytes() - (last == null ? 0 : last.state.bytes());
            while (cachedBytes > CACHE_BYTES && cache.size() > 1) {
                cachedBytes -= cache.pollFirstEntry().getValue().state.bytes();
            }
        }
    }

    private <T> Pending<T> start(
            SharedChunk chunk,
            double rank,
            Function<ChunkReading, T> work,
            Consumer<@Nullable T> whenDone) {
        var reading = new ChunkReading(world, chunk);
        var pending = new Pending<T>();
        pending.version = reading.version;
        chunk.lastJob = pending;
        chunk.touchedSinceJob = new BitSet(0);
        List<T> made = new ArrayList<>(1);
        jobs.start(
                rank,
                () -> made.add(work.apply(reading)),
                succeeded -> {
                    boolean last = pending.equals(chunk.lastJob);
                    chunk.lastJob = last ? null : chunk.lastJob;
                    if (!succeeded) {
                        chunk.retryAt = clock.getAsDouble() + RETRY_SECONDS;
                    } else if (!reading.mayHaveReadLater() || chunk.version == reading.version) {
                        pending.result = made.getFirst();
                        keepHashes(chunk, reading, last);
                    }
                    pending.done = true;
                    whenDone.accept(pending.result);
                });
        return pending;
    }

    /**
     * After any job but the last, what was touched may stay as it is, since too much is harmless.
     */
    private static void keepHashes(SharedChunk chunk, ChunkReading reading, boolean last) {
        BlockHashes hashes = reading.hashesIfMade();
        if (hashes != null && reading.version > chunk.hashedVersion) {
            chunk.hashes = hashes;
            chunk.hashedVersion = reading.version;
            if (reading.version == chunk.version) {
                chunk.touched = new BitSet(0);
            } else if (last) {
                chunk.touched =
                        chunk.touchedSinceJob == null
                                ? null
                                : (BitSet) chunk.touchedSinceJob.clone();
            }
        }
    }
}
