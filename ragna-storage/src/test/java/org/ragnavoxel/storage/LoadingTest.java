package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has a child unpack TileDB from its jar, at the worst of times. */
class LoadingTest {
    static final class Quitter {
        public static void main(String[] args) throws IOException {
            Path save = Path.of(args[0]);
            Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
            var refusal = assertThrows(SaveException.class, () -> WorldStore.open(save));
            assertTrue(refusal.getMessage().contains(temporary.toString()), refusal.getMessage());
            assertFalse(Files.exists(save));

            Files.createDirectory(temporary);
            WorldStore store = WorldStore.open(save);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> writeLate(store, temporary)));
        }

        private static void writeLate(WorldStore store, Path temporary) {
            while (!assertDoesNotThrow(() -> Disk.names(temporary)).isEmpty()) {
                // TileDB's own hook is about to delete its folder.
                Thread.onSpinWait();
            }
            store.writeChunks(Samples.chunks(2, 6, 1), 1);
            System.out.println("written");
        }
    }

    @Test
    void itNeedsATemporaryFolderAndStillLoadsWhileTheJvmExits(@TempDir Path temp)
            throws IOException {
        Path temporary = temp.resolve("temporary");
        try (var child = Child.withPackedTileDb(temporary, Quitter.class, temp.resolve("save"))) {
            List<String> lines = child.rest();
            assertEquals("written", lines.getLast(), lines::toString);
        }
        assertEquals(List.of(), Disk.names(temporary));
        try (var store = WorldStore.open(temp.resolve("save"))) {
            Samples.assertHolds(store, Samples.chunks(2, 6, 1));
        }
    }
}
