package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.core.internal.os.Disk;

/** Has children load the native libraries, at the worst of times. */
class LoadingTest {
    /** Opens its first store in a shutdown hook, and then dies with no chance to tidy up. */
    static final class Quitter {
        public static void main(String[] args) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> writeLate(Path.of(args[0]))));
        }

        private static void writeLate(Path save) {
            WorldStore.open(save).writeChunks(Samples.chunks(2, 6, 1), 1);
            System.out.println("written");
            Runtime.getRuntime().halt(0);
        }
    }

    @Test
    void librariesAreUnpackedOnceToTheCacheAndNothingToTheTemporaryFolder(@TempDir Path temp)
            throws IOException {
        Path temporary = Files.createDirectory(temp.resolve("temporary"));
        Path cache = temp.resolve("cache");
        Path stale = Files.createDirectories(cache.resolve("natives/tiledb-0.1-old"));
        Files.setLastModifiedTime(stale, FileTime.fromMillis(0));
        List<String> options = List.of("-Djava.io.tmpdir=" + temporary, "-Dragna.cache=" + cache);
        try (var one = new Child(options, Quitter.class, temp.resolve("a"));
                var other = new Child(options, Quitter.class, temp.resolve("b"))) {
            assertEquals(List.of("written"), one.rest());
            assertEquals(List.of("written"), other.rest());
        }
        assertFalse(Files.exists(stale));
        List<String> unpacked = describe(cache);
        try (var later = new Child(options, Quitter.class, temp.resolve("c"))) {
            assertEquals(List.of("written"), later.rest());
        }
        assertEquals(unpacked, describe(cache));
        assertTrue(unpacked.toString().contains(System.mapLibraryName("tiledbjni")));
        assertEquals(List.of(), Disk.names(temporary));
        try (var store = WorldStore.open(temp.resolve("a"))) {
            Samples.assertHolds(store, Samples.chunks(2, 6, 1));
        }
    }

    private static List<String> describe(Path folder) throws IOException {
        return Folders.files(folder).stream()
                .map(file -> file + " " + file.toFile().lastModified())
                .toList();
    }
}
