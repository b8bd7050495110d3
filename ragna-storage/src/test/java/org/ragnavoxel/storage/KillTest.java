package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.SaveSlot;

/** Kills a writer with SIGKILL. The properties ragna.kills and ragna.killSeed make longer runs. */
class KillTest {
    private static final int PLACES = 24;
    private static final int LEVEL = 5;
    private static final String WRITING = "writing";
    private static final String CONSOLIDATING = "consolidating";

    private static final String SAVING = "saving a slot";
    private static final String LOADING = "loading a slot";
    private static final List<String> AIMS =
            List.of(WRITING, CONSOLIDATING, SAVING, WRITING, LOADING);

    /** A new save is begun this often, so that first commits are killed too. */
    private static final int KILLS_A_SAVE = 10;

    /** Writes numbered batches until it is killed, with upkeep and slots after each. */
    static final class Writer {
        public static void main(String[] args) {
            try (var store = WorldStore.builder(Path.of(args[0])).writers(4).open()) {
                for (int number = lastBatch(store) + 1; number < 100_000; number++) {
                    var batch = SaveBatch.builder().meta(Samples.WORLD);
                    changes(number)
                            .forEach(
                                    (coord, version) -> {
                                        if (version == null) {
                                            batch.delete(coord).deleteRecord("version", coord);
                                        } else {
                                            batch.put(Samples.chunk(coord, LEVEL, version));
                                            batch.putRecord("version", coord, bytes(version));
                                        }
                                    });
                    batch.putData("batch", bytes(number));
                    System.out.println(WRITING);
                    store.write(batch.build());
                    System.out.println("acknowledged " + number);
                    System.out.println(SAVING);
                    store.slots().save("quick", bytes(number));
                    System.out.println("saved");
                    System.out.println(CONSOLIDATING);
                    store.consolidate();
                    System.out.println("consolidated");
                    System.out.println(LOADING);
                    store.slots().load("quick");
                    System.out.println("loaded");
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

    private static byte[] bytes(int number) {
        return ByteBuffer.allocate(4).putInt(number).array();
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
        int kills = Integer.getInteger("ragna.kills", 20);
        // Where a kill lands is chance, so they go on until three kinds of work have had one.
        for (int kill = 0; kill < kills || kindsOfWork(landed) < 3; kill++) {
            assertTrue(kill < kills + 100, landed::toString);
            Path save = temp.resolve("save" + kill / KILLS_A_SAVE);
            boolean first = kill % KILLS_A_SAVE == 0;
            String aim = AIMS.get(kill % AIMS.size());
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
            landed.merge(last.replaceAll(" [0-9]+", ""), 1, Integer::sum);
            acknowledged = verify(save, acknowledged, kill % KILLS_A_SAVE > 0, kill % 3 == 0);
        }
        System.out.println("Killed while: " + landed);
    }

    private static long kindsOfWork(Map<String, Integer> landed) {
        return AIMS.stream().distinct().filter(landed::containsKey).count();
    }

    private static int acknowledgedBy(String line, int before) {
        return line.startsWith("acknowledged ") ? Integer.parseInt(line.substring(13)) : before;
    }

    /** Looks at a copy unless {@code inPlace}, so that mostly the next writer has to recover. */
    private static int verify(Path save, int acknowledged, boolean hadSlot, boolean inPlace)
            throws IOException {
        assertEquals(List.of(), WorldStore.check(save).problems());
        Path opened = inPlace ? save : Folders.copy(save, save.resolveSibling("copy"));
        try (var store = WorldStore.open(opened)) {
            int found = lastBatch(store);
            assertTrue(
                    found == acknowledged || found == acknowledged + 1,
                    "Batch %d was acknowledged, and the save has %d"
                            .formatted(acknowledged, found));
            assertHoldsBatches(store, found);
            List<SaveSlot> slots = store.slots().list();
            assertTrue(slots.size() == 1 || (slots.isEmpty() && !hadSlot), slots::toString);
            if (!inPlace && !slots.isEmpty()) {
                store.slots().load("quick");
                assertArrayEquals(bytes(lastBatch(store)), slots.getFirst().thumbnail());
                assertHoldsBatches(store, lastBatch(store));
            }
            return found;
        }
    }

    private static void assertHoldsBatches(WorldStore store, int last) {
        Map<ChunkCoord, Integer> versions = new HashMap<>();
        for (int number = 1; number <= last; number++) {
            versions.putAll(changes(number));
        }
        versions.values().removeIf(Objects::isNull);
        assertEquals(versions.keySet(), store.recordChunks("version"));
        List<Chunk> chunks = new ArrayList<>();
        versions.forEach(
                (coord, version) -> {
                    chunks.add(Samples.chunk(coord, LEVEL, version));
                    assertArrayEquals(
                            bytes(version), store.readRecord("version", coord).orElseThrow());
                });
        Samples.assertHolds(store, chunks);
    }
}
