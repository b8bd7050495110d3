package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.storage.SaveException.Reason;

class DeleteSaveTest {
    @TempDir Path folder;

    @Test
    void onlyASaveThatNobodyHasOpenIsDeleted() throws IOException {
        Path save = folder.resolve("save");
        Path letter = Files.writeString(folder.resolve("letter.txt"), "Dear Ada");
        try (var _ = WorldStore.open(save)) {
            assertTrue(WorldStore.isSave(save));
            assertEquals(Reason.IN_USE, refusalToDelete(save));
        }
        assertFalse(WorldStore.isSave(folder));
        assertEquals(Reason.NOT_A_SAVE, refusalToDelete(folder));
        WorldStore.deleteSave(save);
        assertFalse(Files.exists(save));
        assertTrue(Files.exists(letter));
    }

    private static Reason refusalToDelete(Path path) {
        return assertThrows(SaveException.class, () -> WorldStore.deleteSave(path)).reason();
    }
}
