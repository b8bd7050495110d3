package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.storage.Samples.at;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.storage.SaveException.Reason;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Output;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.SaveBatch;

class DamageTest {
    private static final byte[] BAG = {4, 5};

    @TempDir Path temp;
    private Path save;
    private final List<Chunk> newest = new ArrayList<>(Samples.chunks(4, 6, 1));

    /** Chunk 0 has an old version on the disk too, which must never come back. */
    @BeforeEach
    void write() {
        save = temp.resolve("save");
        try (var store = WorldStore.builder(save).writers(1).open()) {
            var first = SaveBatch.builder().meta(Samples.WORLD).putData("bag", BAG);
            store.write(first.putAll(newest).build());
            newest.set(0, Samples.chunk(at(0), 6, 2));
            store.writeChunks(newest.subList(0, 1), 1);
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
                    assertTrue(e.getMessage().contains(PayloadReader.name(chunk.coord())));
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
                assertFalse(WorldStore.check(save).isSound(), file + " " + harm);
                List<String> errors = errors();
                assertFalse(errors.isEmpty(), file + " " + harm);
                for (String error : errors) {
                    assertTrue(error.contains(file.getFileName().toString()), error);
                }
                Files.write(file, whole);
            }
        }
        assertEquals(List.of(), errors());
    }

    @Test
    void everyBitOfATileHeaderIsCheckedBeforeTileDbFollowsIt() throws IOException {
        Path file = fileOf(1, Fragment.PAYLOADS);
        for (int at = 0; at < 20; at++) {
            flip(file, at);
            assertEquals(1, errors().size());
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
        Disk.deleteTree(save.resolve("chunks/__schema"));
        assertEquals(4, WorldStore.check(save).damagedChunks().size());
        assertEquals(List.of(), assertRescued(newest).damagedChunks());
    }

    @Test
    void withNoHeadARescueTakesTheNewestOfEach() throws IOException {
        Files.delete(save.resolve("HEAD"));
        assertTrue(assertRescued(newest).toString().contains("may be outdated"));
    }

    @Test
    void anOldHeadAmongNewerChunksIsRefusedBeforeItCanDeleteThem() throws IOException {
        byte[] old = Files.readAllBytes(save.resolve("HEAD"));
        newest.set(0, Samples.chunk(at(0), 6, 3));
        try (var store = WorldStore.open(save)) {
            store.writeChunks(newest.subList(0, 1), 1);
        }
        Files.write(save.resolve("HEAD"), old);
        var before = Folders.snapshot(save);
        assertTrue(errors().getFirst().contains("HEAD is older"));
        assertEquals(before, Folders.snapshot(save));
        Files.delete(save.resolve("HEAD"));
        assertRescued(newest);
    }

    @Test
    void withNoMetadataARescueKeepsTheSeedAndSaysWhatIsLost() throws IOException {
        Disk.deleteTree(save.resolve("chunks/__meta"));
        SaveReport report = WorldStore.rescue(save, temp.resolve("rescued"));
        assertTrue(report.problems().contains("The data bag is lost"), report::toString);
        try (var store = WorldStore.open(temp.resolve("rescued"))) {
            assertEquals(Samples.WORLD.generator(), store.readMeta().orElseThrow().generator());
            store.bind(Samples.WORLD);
            Samples.assertHolds(store, newest);
        }
    }

    @Test
    void consolidationLeavesADamagedChunkDamagedUntilItIsReplaced() throws IOException {
        flip(fileOf(0, Fragment.PAYLOADS), -30);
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
    void aMutatedHeadWithARightChecksumIsReadOrRefused() throws IOException {
        byte[] whole = Files.readAllBytes(save.resolve("HEAD"));
        int half = whole.length / 2;
        var random = new Random(9);
        int refused = 0;
        for (int i = 0; i < 5000; i++) {
            byte[] bytes = whole.clone();
            bytes[12 + random.nextInt(half - 16)] = (byte) random.nextInt();
            ByteBuffer.wrap(bytes)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(half - 4, Output.crc(bytes, 0, half - 4))
                    .put(half, bytes, 0, half);
            try {
                HeadFile.decode(save, bytes);
            } catch (FormatException _) {
                refused++;
            }
        }
        assertTrue(refused > 1000, "Refused " + refused);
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
