package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.storage.BlockComparer;
import org.ragnavoxel.world.WorldSnapshot;

/** Has workers decode a client's transfers, and takes them in in their order. */
final class TransferReader {
    private static final int MOST_AT_WORK = 128;

    /** In an update, no more are taken in once this has passed. */
    private static final long BUDGET_NANOS = 2_000_000;

    private final ReplicaLink link;
    private final ReplicaChunks chunks;
    private final ArrayDeque<CompletableFuture<Runnable>> atWork = new ArrayDeque<>();

    TransferReader(ReplicaLink link) {
        this.link = link;
        chunks = link.chunks;
    }

    void update(TransferQueue queue) {
        int count = 0;
        long deadline = System.nanoTime() + BUDGET_NANOS;
        for (;
                !atWork.isEmpty() && atWork.getFirst().isDone() && System.nanoTime() - deadline < 0;
                count++) {
            ReplicaLink.resultOf(atWork.remove()).run();
        }
        if (count > 0) {
            link.send(Frames.of(Frames.ACKNOWLEDGE).unsigned(count));
        }
        for (ByteReader in; atWork.size() < MOST_AT_WORK && (in = queue.poll()) != null; ) {
            atWork.add(link.start(read(in), link.session.state() == ConnectionState.LOADING));
            in.requireEnd();
        }
    }

    /** Returns the work for a worker, which returns that for the engine's thread. */
    private Supplier<Runnable> read(ByteReader in) {
        int kind = in.upTo(Frames.COARSE_DIFFS);
        ChunkCoord coord = Frames.chunk(in);
        return switch (kind) {
            case Frames.DROP -> () -> () -> chunks.drop(coord);
            case Frames.WHOLE, Frames.BLOCKS ->
                    full(coord, kind == Frames.WHOLE, Frames.version(in), in.rest());
            case Frames.PROBE -> probe(coord, Frames.version(in), in.word());
            case Frames.COARSE -> coarse(coord, in.upTo(Units.BLOCK_LEVEL), in.rest());
            default -> coarseDiffs(coord, in);
        };
    }

    private Supplier<Runnable> full(ChunkCoord coord, boolean whole, int version, byte[] diff) {
        VoxelVolume generated = whole ? chunks.generated(coord) : chunks.fullEntry(coord).base;
        VoxelVolume rest = whole ? generated : Objects.requireNonNull(chunks.confirmed(coord));
        return () -> {
            VoxelVolume cells = ChunkDiff.apply(diff, generated, rest);
            return () -> chunks.loadFull(coord, generated, cells, version);
        };
    }

    private Supplier<Runnable> probe(ChunkCoord coord, int version, long hash) {
        ReplicaChunks.Entry entry = chunks.fullEntry(coord);
        entry.fromServer = true;
        Supplier<ReplicaChunks.Hashed> hasher = chunks.hasher(coord);
        return () -> {
            ReplicaChunks.Hashed hashed = hasher.get();
            return () -> {
                entry.hashed = hashed;
                if (hashed.hashes().chunkHash() == hash) {
                    entry.version = version;
                    chunks.outdated.add(coord);
                } else {
                    ByteWriter out = Frames.write(Frames.of(Frames.BLOCK_HASHES), coord);
                    hashed.hashes().write(out);
                    link.send(out);
                }
            };
        };
    }

    private Supplier<Runnable> coarse(ChunkCoord coord, int level, byte[] diff) {
        if (level <= chunks.finest || !link.levels.isSent(level)) {
            throw ByteReader.damaged("no chunk is sent coarse at level " + level);
        }
        WorldSnapshot world = chunks.world.snapshot();
        return () -> {
            VoxelVolume start = ChunkReading.coarseStart(world, coord, level);
            return loading(ChunkDiff.apply(diff, start, start));
        };
    }

    private Supplier<Runnable> coarseDiffs(ChunkCoord coord, ByteReader in) {
        ReplicaChunks.Entry entry = chunks.entries.get(coord);
        if (entry == null || entry.level == chunks.finest) {
            throw ByteReader.damaged(coord + " is not here in coarse cells");
        }
        List<byte[]> diffs = new ArrayList<>();
        while (in.remaining() > 0) {
            diffs.add(in.bytes());
        }
        VoxelVolume first = entry.base;
        return () -> {
            VoxelVolume cells = first;
            for (byte[] diff : diffs) {
                cells = ChunkDiff.apply(diff, cells, cells);
            }
            return loading(cells);
        };
    }

    private Runnable loading(VoxelVolume cells) {
        Chunk chunk = Chunk.of(cells);
        long hash = BlockComparer.hash(cells.grid());
        return () -> chunks.loadCoarse(chunk.coord(), chunk, hash);
    }
}
