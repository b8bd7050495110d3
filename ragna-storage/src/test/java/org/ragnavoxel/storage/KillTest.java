package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.SaveBatch;

/** Kills a writer with SIGKILL. The properties ragna.kills and ragna.killSeed make longer runs. */
class KillTest {
    private static final int PLACES = 24;
    private static final int LEVEL = 5;
    private static final String WRITING = "writing";
    private static final String CONSOLIDATING = "consolidating";

    /** A new save is begun this often, so that first commits are killed too. */
    private static final int KILLS_A_SAVE = 10;

    /** Writes numbered batches until it is killed, and consolidates after each. */
    static final class Writer {
        public static void main(String[] args) {
            try (var store = WorldStore.builder(Path.of(args[0])).writers(4).open()) {
                for (int number = lastBatch(store) + 1; number < 100_000; number++) {
                    var batch = SaveBatch.builder().meta(Samples.WORLD);
                    changes(number)
                            .forEach(
                                    (coord, version) -> {
                                        if (version == null) {
                                            batch.delete(coord);
                                        } else {
                                            batch.put(Samples.chunk(coord, LEVEL, version));
                                        }
                                    });
                    batch.putData("batch", ByteBuffer.allocate(4).putInt(number).array());
                    System.out.println(WRITING);
                    store.write(batch.build());
                    System.out.println("acknowledged " + number);
                    System.out.println(CONSOLIDATING);
                    store.consolidate();
                    System.out.println("consolidated");
                }
            }
        }
    }

    /** Returns the version that a batch gives some chunks, or null for one that it deletes. */
    private static Map<ChunkCoord, Integer> changes(int number) {
        var random = new SplittableRandom(number);
        Map<ChunkCoord, Integer> changes = new HashMap<>();
        for (int i = 0; i < 8; i++) {
            changes.put(Samples.at(random.nextInt(PLACES)), number);
        }
        changes.put(Samples.at(random.nextInt(PLACES)), null);
        return changes;
    }

    private static int lastBatch(WorldStore store) {
        return store.readData("batch").map(bytes -> ByteBuffer.wrap(bytes).getInt()).orElse(0);
    }

    @Test
    void everyAcknowledgedBatchIsWholeAndNoOtherIsHalfThere(@TempDir Path temp) throws IOException {
        var random = new SplittableRandom(Long.getLong("ragna.killSeed", 1));
        Map<String, Integer> landed = new TreeMap<>();
        Map<String, Long> nanos = new HashMap<>(Map.of(WRITING, 100_000_000L));
        int acknowledged = 0;
        for (int kill = 0; kill < Integer.getInteger("ragna.kills", 20); kill++) {
            Path save = temp.resolve("save" + kill / KILLS_A_SAVE);
            boolean first = kill % KILLS_A_SAVE == 0;
            String aim = kill % 2 == 0 ? WRITING : CONSOLIDATING;
            String last;
            acknowledged = first ? 0 : acknowledged;
            try (var child = new Child(Writer.class, save)) {
                int passes = first ? 0 : 1 + random.nextInt(2);
                long since = System.nanoTime();
                last = "";
                while (passes >= 0) {
                    String line = child.readLine();
                    assertNotNull(line, "The writer ended after: " + last);
                    nanos.put(last, System.nanoTime() - since);
                    since = System.nanoTime();
                    last = line;
                    acknowledged = acknowledgedBy(line, acknowledged);
                    passes -= line.equals(aim) ? 1 : 0;
                }
                // The moment of the kill is the input, so this is no wait for anything.
                LockSupport.parkNanos(
                        (long) (random.nextDouble() * (first ? 4 : 1) * nanos.get(aim)));
                child.kill();
                for (String line : child.rest()) {
                    last = line;
                    acknowledged = acknowledgedBy(line, acknowledged);
                }
            }
            landed.merge(last.replaceAll(" .*", ""), 1, Integer::sum);
            acknowledged = verify(save, acknowledged, kill % 3 == 0);
        }
        System.out.println("Killed while: " + landed);
        assertTrue(landed.keySet().containsAll(List.of(WRITING, CONSOLIDATING)), landed::toString);
    }

    private static int acknowledgedBy(String line, int before) {
        return line.startsWith("acknowledged ") ? Integer.parseInt(line.substring(13)) : before;
    }

    /** Looks at a copy unless {@code inPlace}, so that mostly the next writer has to recover. */
    private static int verify(Path save, int acknowledged, boolean inPlace) throws IOException {
        assertEquals(List.of(), WorldStore.check(save).problems());
        Path opened = inPlace ? save : save.resolveSibling("copy");
        if (!inPlace) {
            Disk.deleteTree(opened);
            for (Path path : Folders.all(save)) {
                Files.copy(path, opened.resolve(save.relativize(path)));
            }
        }
        try (var store = WorldStore.open(opened)) {
            int found = lastBatch(store);
            assertTrue(
                    found == acknowledged || found == acknowledged + 1,
                    "Batch %d was acknowledged, and the save has %d"
                            .formatted(acknowledged, found));
            Map<ChunkCoord, Integer> versions = new HashMap<>();
            for (int number = 1; number <= found; number++) {
                versions.putAll(changes(number));
            }
            Samples.assertHolds(
                    store,
                    versions.entrySet().stream()
                            .filter(entry -> entry.getValue() != null)
                            .map(entry -> Samples.chunk(entry.getKey(), LEVEL, entry.getValue()))
                            .toList());
            return found;
        }
    }
}
