package org.ragnavoxel.core.internal.os;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class UserFoldersTest {
    @TempDir Path temp;

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Needs POSIX permissions and symbolic links")
    void aFolderInASharedPlaceIsPrivateAndIsNeverALinkThatSomeoneLeft() throws IOException {
        Path folder = UserFolders.privateFolderIn(temp);
        assertEquals(
                "rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)));
        assertEquals(folder, UserFolders.privateFolderIn(temp));
        assertEquals(List.of(folder), Disk.entries(temp));
        Files.createSymbolicLink(folder, Files.move(folder, temp.resolve("elsewhere")));
        assertThrows(IOException.class, () -> UserFolders.privateFolderIn(temp));
    }

    @Test
    void withNoUsableFolderTheErrorGivesTheRemedy() {
        var refusal = assertThrows(IOException.class, () -> UserFolders.cache(_ -> false));
        assertTrue(refusal.getMessage().contains("-Dragna.cache"), refusal.getMessage());
    }
}
