package org.ragnavoxel.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.SaveBatch;

/** A save of format 1 becomes one of format 2 with its first write. */
class MigrationTest {
    @TempDir Path temp;

    /** Migrates the saves in a folder, one after the other. */
    static final class Migrator {
        public static void main(String[] args) throws IOException {
            for (Path save : Disk.entries(Path.of(args[0]))) {
                try (var store = WorldStore.open(save)) {
                    System.out.println("migrating");
                    store.write(SaveBatch.builder().build());
                    System.out.println("migrated");
                }
            }
        }
    }

    private Path unzip(String name) throws IOException {
        return Folders.unzip(getClass().getResourceAsStream("format-1.zip"), temp.resolve(name));
    }

    private static boolean isMigrated(Path save) throws IOException {
        return new SaveFolder(save).readHead() instanceof Head.Pointer;
    }

    private static void assertWholeBeforeAndAfterAWrite(Path save) throws IOException {
        for (int pass = 0; pass < 2; pass++) {
            assertEquals(List.of(), WorldStore.check(save).problems());
            try (var store = WorldStore.open(save)) {
                Format1Test.assertWhole(store);
                store.write(SaveBatch.builder().build());
            }
        }
        assertTrue(isMigrated(save));
        assertEquals(64, Files.size(save.resolve("HEAD")));
    }

    @Test
    void readingBackingUpAndRefusingLeaveItAsItIs() throws IOException {
        Path save = unzip("save");
        Files.createFile(save.resolve("LOCK"));
        var before = Folders.snapshot(save);
        try (var store = WorldStore.open(save)) {
            Format1Test.assertWhole(store);
            assertThrows(SaveException.class, () -> store.bind(Samples.WORLD));
            // As loading a scene does.
            store.bind(Format1Test.WORLD);
            store.backup(temp.resolve("backup"));
        }
        assertEquals(List.of(), WorldStore.rescue(save, temp.resolve("rescued")).problems());
        assertEquals(before, Folders.snapshot(save));
        assertWholeBeforeAndAfterAWrite(temp.resolve("backup"));
        assertWholeBeforeAndAfterAWrite(temp.resolve("rescued"));
    }

    @Test
    void aDamagedChunkStaysDamagedAndLostDataIsNamed() throws IOException {
        Path save = unzip("save");
        Disk.deleteTree(save.resolve("chunks/__meta"));
        Files.delete(new SaveFolder(save).payloads(Folders.fragments(save).getFirst()));
        SaveReport report = WorldStore.rescue(save, temp.resolve("rescued"));
        assertTrue(report.problems().contains("The data player is lost"), report::toString);
        assertFalse(report.damagedChunks().isEmpty());
        try (var store = WorldStore.open(temp.resolve("rescued"))) {
            assertEquals(4 - report.damagedChunks().size(), store.chunks().size());
            store.bind(Format1Test.WORLD);
        }
    }

    @Test
    void withNoHeadARescueFindsChunksAndData() throws IOException {
        Path save = unzip("save");
        Files.delete(save.resolve("HEAD"));
        SaveReport report = WorldStore.rescue(save, temp.resolve("rescued"));
        assertEquals(2, report.problems().size(), report::toString);
        try (var store = WorldStore.open(temp.resolve("rescued"))) {
            assertEquals(Optional.of(Format1Test.WORLD), store.readMeta());
            assertEquals("here", new String(store.readData("player").orElseThrow(), UTF_8));
            for (Chunk chunk : Format1Test.chunks()) {
                Samples.assertSameCells(
                        chunk.voxels(), store.readChunk(chunk.coord()).orElseThrow().voxels());
            }
        }
    }

    /** These are the states on either side of the one write that migrates, whatever the timing. */
    @Test
    void journalsBeforeHeadAndTheRestOfTheOldHeadAfterItDoNoHarm() throws IOException {
        Path done = unzip("done");
        assertWholeBeforeAndAfterAWrite(done);
        Path before = unzip("before");
        for (Path journal : new SaveFolder(done).journals().values()) {
            byte[] bytes = Files.readAllBytes(journal);
            Files.write(
                    before.resolve(journal.getFileName()), Arrays.copyOf(bytes, bytes.length / 2));
        }
        byte[] head = Files.readAllBytes(before.resolve("HEAD"));
        assertWholeBeforeAndAfterAWrite(before);
        System.arraycopy(Files.readAllBytes(done.resolve("HEAD")), 0, head, 0, 64);
        Files.write(done.resolve("HEAD"), head);
        assertWholeBeforeAndAfterAWrite(done);
    }

    @Test
    void aKillInTheMiddleLosesNothing() throws IOException {
        var random = new SplittableRandom(Long.getLong("ragna.killSeed", 1));
        int[] byFormat = new int[2];
        for (int kill = 0; kill < Integer.getInteger("ragna.kills", 20) / 4; kill++) {
            unzip(kill + "/a");
            unzip(kill + "/b");
            Path save = unzip(kill + "/c");
            try (var child = new Child(Migrator.class, save.getParent())) {
                long nanos = 0;
                for (int line = 0; line < 5; line++) {
                    long since = System.nanoTime();
                    assertEquals(line % 2 == 0 ? "migrating" : "migrated", child.readLine());
                    nanos = line == 3 ? System.nanoTime() - since : nanos;
                }
                // The moment of the kill is the input. HEAD changes early, so most kills come
                // early.
                LockSupport.parkNanos((long) (Math.pow(random.nextDouble(), 2) * nanos));
                child.kill();
            }
            byFormat[isMigrated(save) ? 1 : 0]++;
            assertWholeBeforeAndAfterAWrite(save);
        }
        System.out.println("Killed in format 1 and 2: " + Arrays.toString(byFormat));
    }
}
