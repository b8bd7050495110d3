package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;

/**
 * Writes 300 fragments and reads 100,000 chunks in a JVM whose heap is fixed, with no setting for
 * the C library.
 */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It reads /proc")
class NativeMemoryTest {
    private static final int CHUNKS = 100;
    private static final int ROUNDS = 1000;
    private static final int WRITES = 300;
    private static final long MAX_GROWTH_KIB = 24 << 10;

    static final class Reader {
        public static void main(String[] args) throws IOException {
            try (var store = WorldStore.open(Path.of(args[0]))) {
                store.writeChunks(IntStream.range(0, CHUNKS).mapToObj(Reader::rock).toList(), 1);
                var reads = new AtomicInteger();
                long warm = 0;
                for (int round = 0; round < ROUNDS; round++) {
                    if (round * WRITES % ROUNDS < WRITES) {
                        store.delete(Samples.at(0));
                        store.writeChunks(List.of(rock(0)), 1);
                    }
                    store.readAllChunks(_ -> reads.incrementAndGet());
                    warm = round == ROUNDS / 8 ? residentKib() : warm;
                }
                System.out.println(reads + " " + warm + " " + residentKib());
            }
        }

        private static Chunk rock(int index) {
            var out = new VolumeBuilder(Samples.PALETTE, Region.ofChunk(Samples.at(index), 6));
            return Chunk.of(out.fill(1).build());
        }

        private static long residentKib() throws IOException {
            String all = Files.readString(Path.of("/proc/self/status"));
            return Long.parseLong(all.replaceAll("(?s).*VmRSS:\\s*(\\d+).*", "$1"));
        }
    }

    @Test
    void nativeMemoryIsLevelOverManyWritesAndReads(@TempDir Path temp) throws IOException {
        try (var child = new Child(Reader.class, temp)) {
            List<String> lines = child.rest();
            System.out.println("Reads, and KiB resident when warm and at the end: " + lines);
            String[] figures = lines.getLast().split(" ", -1);
            assertEquals("100000", figures[0], lines::toString);
            long growth = Long.parseLong(figures[2]) - Long.parseLong(figures[1]);
            assertTrue(growth < MAX_GROWTH_KIB, "It grew by " + growth + " KiB");
        }
    }
}
