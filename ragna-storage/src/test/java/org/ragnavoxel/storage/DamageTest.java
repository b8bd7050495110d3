package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.storage.Samples.at;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.storage.SaveException.Reason;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.Output;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.SaveBatch;

class DamageTest {
    private static final byte[] BAG = {4, 5};

    @TempDir Path temp;
    private Path save;
    private final List<Chunk> newest = new ArrayList<>(Samples.chunks(4, 6, 1));

    /**
     * Chunk 0 has an old version on the disk too, and chunk 1 a delta. The versions before must
     * never come back.
     */
    @BeforeEach
    void write() {
        save = temp.resolve("save");
        try (var store = WorldStore.builder(save).writers(1).open()) {
            var first = SaveBatch.builder().meta(Samples.WORLD).putData("bag", BAG);
            store.write(first.putAll(newest).build());
            newest.set(0, Samples.chunk(at(0), 6, 2));
            store.delete(at(0));
            store.writeChunks(newest.subList(0, 1), 1);
            newest.set(1, Samples.with(newest.get(1), 1, 15, 1, 2));
            store.writeChunks(newest.subList(1, 2), 1);
        }
    }

    private static void flipBlobs(Path file, Predicate<Blob> wanted) throws IOException {
        for (Blob.Found found : Blob.findAll(Files.readAllBytes(file))) {
            if (wanted.test(found.blob())) {
                flip(file, found.offset() + 30);
            }
        }
    }

    private Path fileOf(int fragment, String name) throws IOException {
        return save.resolve("chunks/__fragments")
                .resolve(Folders.fragments(save).get(fragment))
                .resolve(name);
    }

    private static void flip(Path file, int at) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[Math.floorMod(at, bytes.length)] ^= 16;
        Files.write(file, bytes);
    }

    /** Reads everything, compares whatever can be read, and returns the errors. */
    private List<String> errors() {
        List<String> errors = new ArrayList<>();
        try (var store = WorldStore.open(save)) {
            assertArrayEquals(BAG, store.readData("bag").orElseThrow());
            assertEquals(newest.size(), store.chunks().size());
            for (Chunk chunk : newest) {
                try {
                    Samples.assertSameCells(chunk.voxels(), store.read(chunk.coord(), 6));
                } catch (SaveException e) {
                    assertEquals(Reason.DAMAGED, e.reason());
                    assertTrue(e.getMessage().contains(ChunkEntry.describe(chunk.coord())));
                    errors.add(e.getMessage());
                }
            }
            if (!errors.isEmpty()) {
                assertThrows(SaveException.class, () -> store.readAllChunks(_ -> {}));
            }
        } catch (SaveException e) {
            assertEquals(Reason.DAMAGED, e.reason());
            errors.add(e.getMessage());
        }
        return errors;
    }

    @Test
    void harmToAnyFileIsNamedAndGivesNoWrongVoxel() throws IOException {
        var random = new Random(5);
        for (Path file : Folders.files(save)) {
            byte[] whole = Files.readAllBytes(file);
            for (int harm = 0; harm < 8 && whole.length > 0; harm++) {
                byte[] bytes = whole.clone();
                // The replaced chunk comes first in its file, and harm to it does not matter.
                int from = file.equals(fileOf(0, Fragment.PAYLOADS)) ? whole.length / 2 : 0;
                int at = from + random.nextInt(whole.length - from);
                bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
                switch (harm) {
                    case 0 -> Files.delete(file);
                    case 1 -> Files.write(file, new byte[0]);
                    case 2 -> Files.write(file, Arrays.copyOf(whole, at));
                    default -> Files.write(file, bytes);
                }
                String name = file.getFileName().toString();
                String report = WorldStore.check(save).toString();
                assertTrue(report.contains(name), name + " " + harm + ": " + report);
                // Whatever is still read is compared with what was written.
                for (String error : errors()) {
                    assertTrue(error.contains(name), error);
                }
                Files.write(file, whole);
            }
        }
        assertEquals(List.of(), errors());
    }

    @Test
    void aBrokenTileHeaderIsReportedAndCostsNoChunk() throws IOException {
        Path file = fileOf(1, Fragment.PAYLOADS);
        for (int at = 0; at < 20; at++) {
            flip(file, at);
            assertEquals(1, WorldStore.check(save).problems().size());
            assertEquals(List.of(), errors());
            flip(file, at);
        }
    }

    @Test
    void aCheckListsTheDamagedChunkAndARescueKeepsTheRest() throws IOException {
        flip(fileOf(1, Fragment.PAYLOADS), -30);
        var before = Folders.snapshot(save);
        SaveReport check = WorldStore.check(save);
        assertEquals(List.of(at(0)), check.damagedChunks());
        assertEquals(3, check.intactChunkCount());
        assertEquals(List.of(at(0)), assertRescued(newest.subList(1, 4)).damagedChunks());
        assertEquals(before, Folders.snapshot(save));
        assertThrows(SaveException.class, () -> WorldStore.rescue(save, temp.resolve("rescued")));
        assertThrows(SaveException.class, () -> WorldStore.rescue(save, save.resolve("inside")));
    }

    @Test
    void aRescueNeedsNoneOfTileDbsOwnFilesNorAWholeHead() throws IOException {
        Files.delete(fileOf(0, "__fragment_metadata.tdb"));
        flip(fileOf(1, Fragment.PAYLOADS), 3);
        flip(save.resolve("HEAD"), 40);
        flip(Folders.journal(save), 40);
        Disk.deleteTree(save.resolve("chunks/__schema"));
        assertEquals(5, WorldStore.check(save).problems().size());
        assertEquals(List.of(), assertRescued(newest).damagedChunks());
    }

    @Test
    void withNoHeadARescueTakesTheNewestOfEach() throws IOException {
        Files.delete(save.resolve("HEAD"));
        assertTrue(assertRescued(newest).toString().contains("may be outdated"));
    }

    @Test
    void withNoEntryOfTheJournalARescueFindsChunksDeltasAndDataByTheirHeaders() throws IOException {
        flipBlobs(Folders.journal(save), blob -> blob.kind() == Blob.Kind.JOURNAL_ENTRY);
        assertTrue(assertRescued(newest).toString().contains("may be outdated"));
    }

    @Test
    void aDamagedDeltaCostsItsChunkAloneUntilThatIsReplaced() throws IOException {
        flipBlobs(Folders.journal(save), blob -> blob.kind() == Blob.Kind.DELTA);
        assertEquals(List.of(at(1)), WorldStore.check(save).damagedChunks());
        assertEquals(1, errors().size());
        try (var store = WorldStore.open(save)) {
            assertThrows(SaveException.class, store::consolidate);
            store.writeChunks(newest.subList(1, 2), 1);
            store.consolidate();
        }
        assertEquals(List.of(), WorldStore.check(save).problems());
        assertEquals(List.of(), errors());
    }

    /** HEAD is updated after the sync, so a power cut may leave it behind any part of a commit. */
    @Test
    void aCommitThatHeadDoesNotCountIsThereOnlyIfItIsWhole() throws IOException {
        byte[] head = Files.readAllBytes(save.resolve("HEAD"));
        Path journal = Folders.journal(save);
        int start = (int) Files.size(journal);
        try (var store = WorldStore.open(save)) {
            store.write(
                    SaveBatch.builder().putData("new", new byte[] {1}).deleteData("bag").build());
        }
        byte[] whole = Files.readAllBytes(journal);
        Files.write(save.resolve("HEAD"), head);
        for (int at = start; at < whole.length; at += 7) {
            Files.write(journal, Arrays.copyOf(whole, at));
            assertEquals(List.of(), errors());
            Files.write(journal, whole);
            flip(journal, at);
            assertEquals(List.of(), errors());
        }
        Path torn = Folders.copy(save, temp.resolve("torn"));
        Files.write(journal, whole);
        for (Path folder : List.of(torn, save)) {
            try (var store = WorldStore.open(folder)) {
                store.write(SaveBatch.builder().putData("later", new byte[0]).build());
            }
            try (var store = WorldStore.open(folder)) {
                assertEquals(
                        Set.of(folder.equals(torn) ? "bag" : "new", "later"), store.dataNames());
            }
        }
    }

    @Test
    void anOldHeadAmongNewerChunksIsRefusedBeforeItCanDeleteThem() throws IOException {
        byte[] old = Files.readAllBytes(save.resolve("HEAD"));
        Path journal = Folders.journal(save);
        byte[] oldJournal = Files.readAllBytes(journal);
        newest.set(0, Samples.chunk(at(0), 6, 3));
        try (var store = WorldStore.open(save)) {
            store.delete(at(0));
            store.writeChunks(newest.subList(0, 1), 1);
        }
        Files.write(journal, oldJournal);
        Files.write(save.resolve("HEAD"), old);
        var before = Folders.snapshot(save);
        assertTrue(errors().getFirst().contains("HEAD is older"));
        assertEquals(before, Folders.snapshot(save));
        Files.delete(save.resolve("HEAD"));
        assertRescued(newest);
    }

    @Test
    void withNoJournalARescueTakesTheWorldFromTheArray() throws IOException {
        try (var store = WorldStore.open(save)) {
            store.consolidate();
        }
        Files.delete(Folders.journal(save));
        assertRescued(newest);
    }

    @Test
    void consolidationLeavesADamagedChunkDamagedUntilItIsReplaced() throws IOException {
        flipBlobs(fileOf(0, Fragment.PAYLOADS), blob -> blob.cell().equals(Blob.Cell.of(at(3))));
        try (var store = WorldStore.open(save)) {
            assertThrows(SaveException.class, store::consolidate);
        }
        assertEquals(List.of(at(3)), WorldStore.check(save).damagedChunks());
        try (var store = WorldStore.open(save)) {
            store.writeChunks(newest.subList(3, 4), 1);
            store.consolidate();
        }
        assertEquals(List.of(), errors());
    }

    @Test
    void aMutatedHeadOrEntryWithARightChecksumIsReadOrRefused() throws IOException {
        Path old =
                Folders.unzip(getClass().getResourceAsStream("format-1.zip"), temp.resolve("old"));
        for (Path folder : List.of(save, old)) {
            byte[] twice = Files.readAllBytes(folder.resolve("HEAD"));
            Samples.assertWithstandsMutation(
                    Arrays.copyOf(twice, twice.length / 2),
                    9,
                    bytes -> {
                        System.arraycopy(twice, 8, bytes, 8, 4);
                        Samples.reseal(bytes);
                        HeadFile.decode(save, new Output(0).bytes(bytes).bytes(bytes).toArray());
                    });
        }
        byte[] journal = Files.readAllBytes(Folders.journal(save));
        var head = (Head.Pointer) new SaveFolder(save).readHead();
        List<Blob.Found> entries = new ArrayList<>(Blob.findAll(journal));
        entries.removeIf(found -> found.blob().kind() != Blob.Kind.JOURNAL_ENTRY);
        for (Blob.Found entry : List.of(entries.get(2), entries.get(entries.size() - 2))) {
            Samples.assertWithstandsMutation(
                    entry.blob().bytes(),
                    10,
                    bytes -> {
                        byte[] file = journal.clone();
                        ByteBuffer.wrap(file)
                                .position(entry.offset())
                                .put(Samples.reseal(bytes))
                                .put(bytes);
                        Journal.replay(file, head, _ -> {}).index().checkpoint();
                    });
        }
    }

    private SaveReport assertRescued(List<Chunk> expected) {
        Path rescued = temp.resolve("rescued");
        SaveReport report = WorldStore.rescue(save, rescued);
        assertEquals(expected.size(), report.intactChunkCount());
        assertTrue(WorldStore.check(rescued).isSound());
        try (var store = WorldStore.open(rescued)) {
            Samples.assertHolds(store, expected);
            assertEquals(Samples.WORLD, store.readMeta().orElseThrow());
            assertArrayEquals(BAG, store.readData("bag").orElseThrow());
        }
        return report;
    }
}
