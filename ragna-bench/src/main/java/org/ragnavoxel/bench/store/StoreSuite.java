package org.ragnavoxel.bench.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Scratch;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.storage.internal.codec.ChunkEncoder;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.chunks.Chunk;

/**
 * {@code scripts/bench store}. The chunks would not fit in memory together, so each batch is made,
 * and then written by both sides, which take turns to go first. Files go under {@code target} in
 * the working directory if there is one, since the temporary folder may not be on a disk.
 */
public final class StoreSuite implements Suite {
    private static final int CHUNKS = 500;
    private static final int BATCH = 20;
    private static final int SINGLE_READS = 100;
    private static final int EDITS = 20;
    private static final String PEER = "SQLite";
    private static final String UNIT = "ms a chunk";

    /** Both sides in a folder of their own, and the time that each has taken. */
    private static final class Pair implements AutoCloseable {
        private final Scratch scratch = Scratch.create();
        private final List<Side> sides;
        private final long[] nanos = new long[2];
        private int turn;

        Pair(DugChunks chunks) {
            Path folder = scratch.folder();
            sides =
                    List.of(
                            Side.ours(folder.resolve("ours")),
                            new SqliteSide(folder.resolve("sqlite"), chunks.palette()));
        }

        void time(Consumer<Side> work) {
            turn++;
            for (int i = turn; i < turn + 2; i++) {
                long start = System.nanoTime();
                work.accept(sides.get(i % 2));
                nanos[i % 2] += System.nanoTime() - start;
            }
        }

        void report(Report report, String name, int count, double target) {
            report.add(name, UNIT, nanos[0] / 1e6 / count, PEER, nanos[1] / 1e6 / count, target);
            nanos[0] = 0;
            nanos[1] = 0;
        }

        double kibAChunk(String side) {
            return paths(scratch.folder().resolve(side)).stream()
                            .mapToLong(p -> p.toFile().length())
                            .sum()
                    / 1024.0
                    / CHUNKS;
        }

        @Override
        public void close() {
            sides.forEach(Side::close);
            scratch.close();
        }

        private static List<Path> paths(Path folder) {
            try (var all = Files.walk(folder)) {
                return all.toList();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public void check() {
        var chunks = new DugChunks();
        compare(chunks, chunks.make(0, 6, Units.BRICK_LEVEL));
    }

    /** Equal cells encode to equal bytes. */
    private static void compare(DugChunks chunks, List<Chunk> batch) {
        Map<ChunkCoord, Integer> written = new HashMap<>();
        batch.forEach(chunk -> written.put(chunk.coord(), checksum(chunk)));
        try (var pair = new Pair(chunks)) {
            pair.time(
                    side -> {
                        side.write(batch);
                        Map<ChunkCoord, Integer> read = new HashMap<>();
                        side.readAll(chunk -> read.put(chunk.coord(), checksum(chunk)));
                        Suite.requireSame("the chunks read back", written, read);
                    });
        }
    }

    private static int checksum(Chunk chunk) {
        return new ChunkEncoder().encode(chunk).crc();
    }

    @Override
    public void measure(Report report, boolean quick) {
        var chunks = new DugChunks();
        compare(chunks, chunks.make(0, BATCH, 0));
        try (var pair = new Pair(chunks)) {
            List<ChunkCoord> coords = new ArrayList<>();
            long memoryBytes = 0;
            for (int from = 0; from < CHUNKS; from += BATCH) {
                List<Chunk> batch = chunks.make(from, BATCH, 0);
                for (Chunk chunk : batch) {
                    coords.add(chunk.coord());
                    memoryBytes += chunk.voxels().bytes();
                }
                System.gc();
                pair.time(side -> side.write(batch));
            }
            pair.report(report, "store.write", CHUNKS, 1);
            report.note(
                    String.format(
                            Locale.ROOT,
                            "KiB a chunk: %.0f in memory, %.0f in our folder, %.0f in SQLite's",
                            memoryBytes / 1024.0 / CHUNKS,
                            pair.kibAChunk("ours"),
                            pair.kibAChunk("sqlite")));
            measureReads(report, pair, coords, quick ? 2 : 6);
            measureEdits(report, pair, chunks);
            Growth.measure(report, pair.scratch.folder(), chunks.make(0, 1, 0).getFirst());
            QuickSaveBenchmark.measure(
                    report, pair.scratch.folder().resolve("game"), quick ? 15 : 45);
        }
    }

    private static void measureReads(
            Report report, Pair pair, List<ChunkCoord> coords, int rounds) {
        // Otherwise the side that goes first would pay for compiling the decoder that both use.
        pair.sides.forEach(side -> side.readAll(_ -> {}));
        for (int round = 0; round < rounds; round++) {
            pair.time(
                    side -> {
                        var count = new AtomicInteger();
                        side.readAll(_ -> count.incrementAndGet());
                        Suite.requireSame("the number of chunks", CHUNKS, count.get());
                    });
        }
        pair.report(report, "store.readAll", rounds * CHUNKS, 0.7);
        for (int level : List.of(0, Units.BLOCK_LEVEL)) {
            for (int i = 0; i < SINGLE_READS; i++) {
                // A stride that shares no factor with the count reads no chunk twice.
                ChunkCoord coord = coords.get(i * 137 % CHUNKS);
                pair.time(side -> side.read(coord, level));
            }
            pair.report(report, level == 0 ? "store.read" : "store.read.coarse", SINGLE_READS, 0);
        }
    }

    /** What a player's digging costs: one chunk, a hole more each time, in a commit of its own. */
    private static void measureEdits(Report report, Pair pair, DugChunks chunks) {
        Chunk chunk = chunks.make(0, 1, 0).getFirst();
        for (int edit = 0; edit < EDITS; edit++) {
            chunk = chunks.digAgain(chunk, 0.6 * (edit - EDITS / 2.0) + 0.3);
            List<Chunk> batch = List.of(chunk);
            pair.time(side -> side.write(batch));
        }
        pair.report(report, "store.edit", EDITS, 1.5);
    }
}
