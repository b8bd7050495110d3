package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.voxel.chunks.SaveBatch;

/** A save survives what players do with folders. */
class TravelTest {
    @TempDir Path temp;

    /** Runs with UTF-8 file names, whatever the locale of the tests. */
    static final class Names {
        public static void main(String[] args) throws IOException {
            Path parent = Path.of(args[0]);
            var names =
                    List.of(
                            "my saves",
                            "Jürgen größer",
                            "世界",
                            "a%20b#c?d&e",
                            "~",
                            "x__fragments.vac",
                            "a\\b",
                            "s3:",
                            "🌍 + 🎒",
                            "long/".repeat(200) + "end");
            for (String name : names) {
                write(parent.resolve(name), 1);
                assertUsable(parent.resolve(name));
            }
            assertEquals(names.size(), Disk.names(parent).size());
            // Bytes that are no text in the system's encoding, as an old archive leaves them.
            Path latin = Path.of(URI.create(parent.toUri() + "J%FCrgen"));
            write(latin, 1);
            assertUsable(latin);
            for (Path entry : Disk.entries(parent)) {
                Disk.deleteTree(entry);
            }
            System.out.println("passed");
        }
    }

    private static void write(Path save, int version) {
        try (var store = WorldStore.open(save)) {
            store.write(batch(version));
        }
    }

    private static SaveBatch batch(int version) {
        return SaveBatch.builder()
                .putAll(Samples.chunks(3, 6, version))
                .putData("version", new byte[] {(byte) version})
                .build();
    }

    private static void assertVersion(WorldStore store, int version) {
        Samples.assertHolds(store, Samples.chunks(3, 6, version));
        assertArrayEquals(new byte[] {(byte) version}, store.readData("version").orElseThrow());
    }

    private static void assertUsable(Path save) {
        assertEquals(List.of(), WorldStore.check(save).problems());
        try (var store = WorldStore.open(save)) {
            assertVersion(store, 1);
            store.write(batch(2));
        }
        try (var store = WorldStore.open(save)) {
            assertVersion(store, 2);
        }
    }

    private static void litter(Path folder) throws IOException {
        for (Path path : Folders.all(folder)) {
            if (Files.isDirectory(path)) {
                Files.writeString(path.resolve(".DS_Store"), "Bud1");
                Files.writeString(path.resolve("Thumbs.db"), "thumbs");
            } else if (path.getFileName().toString().startsWith("__")) {
                Files.writeString(path.resolveSibling("._" + path.getFileName()), "fork");
            }
        }
    }

    @Test
    void zippedAndUnzipped() throws IOException {
        write(temp.resolve("a"), 1);
        Folders.zip(temp.resolve("a"), temp.resolve("a.zip"));
        assertUsable(Folders.unzip(Files.newInputStream(temp.resolve("a.zip")), temp.resolve("b")));
    }

    @Test
    void moved() throws IOException {
        write(temp.resolve("a"), 1);
        assertUsable(Files.move(temp.resolve("a"), temp.resolve("b")));
    }

    @Test
    void litteredWhileEmptyClosedOrOpen() throws IOException {
        litter(temp);
        write(temp, 1);
        litter(temp);
        assertUsable(temp);
        try (var store = WorldStore.open(temp)) {
            store.write(batch(3));
            litter(temp);
            assertVersion(store, 3);
            litter(temp);
            store.write(batch(4));
            assertVersion(store, 4);
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Other systems refuse some of the names")
    void underAnyNameThatJavaCanWriteTo() throws IOException {
        try (var child = new Child(Names.class, temp)) {
            assertEquals(List.of("passed"), child.rest());
        }
    }
}
