package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.storage.Samples.at;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.storage.SaveException.Reason;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.SaveSlot;
import org.ragnavoxel.voxel.chunks.SaveSlots;

class SlotsTest {
    @TempDir Path temp;

    private WorldStore open() {
        return WorldStore.open(temp.resolve("save"));
    }

    /**
     * A version has as many chunks as its number, up to five, and says so in a record and in data.
     */
    private static void write(WorldStore store, int version) {
        var batch = SaveBatch.builder().meta(Samples.WORLD);
        store.chunks().forEach(batch::delete);
        byte[] number = {(byte) version};
        batch.putAll(chunksOf(version))
                .putData("version", number)
                .putRecord("version", at(9), number);
        store.write(batch.build());
    }

    private static List<Chunk> chunksOf(int version) {
        return Samples.chunks(1 + version % 5, 6, version);
    }

    private static int assertWhole(WorldStore store) {
        byte[] number = store.readData("version").orElseThrow();
        assertArrayEquals(number, store.readRecord("version", at(9)).orElseThrow());
        Samples.assertHolds(store, chunksOf(number[0] & 0xFF));
        return number[0] & 0xFF;
    }

    private static List<String> names(WorldStore store) {
        return store.slots().list().stream().map(SaveSlot::name).toList();
    }

    @Test
    void aSlotIsSavedListedLoadedCopiedAndDeleted() throws IOException {
        Instant start = Instant.now();
        try (var store = open()) {
            store.slots().save("new game");
            write(store, 1);
            store.slots().save("quick", new byte[] {1});
            write(store, 2);
            store.slots().save("quick", new byte[] {2});
            write(store, 3);
            store.write(SaveBatch.builder().putData("later", new byte[0]).build());
            store.consolidate();
        }
        try (var store = open()) {
            SaveSlots slots = store.slots();
            assertEquals(List.of("quick", "new game"), names(store));
            SaveSlot quick = slots.find("quick").orElseThrow();
            assertFalse(quick.savedAt().isBefore(start));
            assertArrayEquals(new byte[] {2}, quick.thumbnail());
            assertEquals(quick.savedAt(), slots.copy("quick", "kept").savedAt());
            assertTrue(slots.delete("quick"));
            assertFalse(slots.delete("quick"));
            assertThrows(NoSuchElementException.class, () -> slots.load("quick"));
            try (var _ = store.claim("a streamer")) {
                assertThrows(IllegalStateException.class, () -> slots.load("kept"));
            }
            assertEquals(3, assertWhole(store));
            slots.load("kept");
            assertEquals(2, assertWhole(store));
            assertEquals(Set.of("version"), store.dataNames());
            write(store, 4);
            slots.load("new game");
            assertEquals(Optional.empty(), store.readMeta());
            assertEquals(Set.of(), store.chunks());
            write(store, 5);
            slots.load("kept");
            store.consolidate();
        }
        assertEquals(List.of(), WorldStore.check(temp.resolve("save")).problems());
        assertEquals(2, Disk.names(temp.resolve("save/slots")).size());
        try (var store = open()) {
            assertEquals(2, assertWhole(store));
        }
    }

    @Test
    void anyTextIsAName() {
        List<String> names =
                List.of(
                        "../..",
                        "CON",
                        "a",
                        "A",
                        " ",
                        "x/y\\z:*?\0\n",
                        "🎒".repeat(127),
                        "é",
                        "e\u0301");
        try (var store = open()) {
            names.forEach(store.slots()::save);
            assertEquals(Set.copyOf(names), Set.copyOf(names(store)));
            assertThrows(IllegalArgumentException.class, () -> store.slots().save(""));
        }
    }

    @Test
    void aSlotFromAnotherSaveLoads() throws IOException {
        try (var other = WorldStore.open(temp.resolve("other"))) {
            write(other, 1);
            write(other, 2);
            other.slots().save("gift");
        }
        try (var store = open()) {
            write(store, 3);
            Folders.copy(temp.resolve("other/slots"), store.folder().resolve("slots"));
            store.slots().load("gift");
            assertEquals(2, assertWhole(store));
            write(store, 4);
        }
        assertEquals(List.of(), WorldStore.check(temp.resolve("save")).problems());
    }

    @Test
    void aDamagedSlotIsRefusedBeforeItReplacesTheSaveAndALostNameLosesNothing() throws IOException {
        try (var store = open()) {
            write(store, 1);
            store.slots().save("first");
            store.slots().save("second");
            write(store, 2);
            Files.writeString(store.folder().resolve("slots/1/SLOT"), "scribble");
            Disk.deleteTree(store.folder().resolve("slots/2/chunks/__fragments"));
            assertEquals(
                    Reason.DAMAGED,
                    assertThrows(SaveException.class, () -> store.slots().load("second")).reason());
            assertEquals(2, assertWhole(store));
            store.slots().load("Unnamed slot 1");
            assertEquals(1, assertWhole(store));
        }
        assertTrue(WorldStore.check(temp.resolve("save")).toString().contains("slot 'second'"));
        WorldStore.rescue(temp.resolve("save"), temp.resolve("rescued"));
        try (var store = WorldStore.open(temp.resolve("rescued"))) {
            assertEquals(List.of("Unnamed slot 1"), names(store));
        }
    }

    @Test
    void backupsAndSlotsAreWholeWhileCommitsGoOn() {
        try (var store = open()) {
            write(store, 0);
            var done = new AtomicBoolean();
            var acknowledged = new AtomicInteger();
            Runnable game =
                    () -> {
                        while (!done.get() && acknowledged.get() < 255) {
                            write(store, acknowledged.get() + 1);
                            acknowledged.incrementAndGet();
                            store.consolidate();
                        }
                    };
            var writes = CompletableFuture.runAsync(game, Thread.ofPlatform()::start);
            try {
                for (int i = 0; i < 8; i++) {
                    int least = acknowledged.get();
                    Path backup = temp.resolve("backup" + i);
                    store.slots().save("auto");
                    store.backup(backup);
                    assertEquals(List.of(), WorldStore.check(backup).problems());
                    try (var copy = WorldStore.open(backup)) {
                        assertTrue(assertWhole(copy) >= least);
                        copy.slots().load("auto");
                        assertTrue(assertWhole(copy) >= least);
                    }
                }
            } finally {
                done.set(true);
                writes.join();
            }
            assertEquals(
                    Reason.BAD_PATH,
                    assertThrows(SaveException.class, () -> store.backup(temp.resolve("backup0")))
                            .reason());
        }
    }

    @Test
    void aMutatedLabelIsReadOrRefused() throws FormatException {
        byte[] whole = SlotFile.encode(new SaveSlot("Jürgen", Instant.EPOCH, new byte[9]));
        Samples.assertWithstandsMutation(
                whole, 11, bytes -> SlotFile.decode(Samples.reseal(bytes)));
    }
}
