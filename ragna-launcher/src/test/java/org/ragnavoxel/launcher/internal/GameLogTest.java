package org.ragnavoxel.launcher.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GameLogTest {
    @TempDir Path folder;

    @Test
    void theNewestRunsAndOtherFilesAreKept() throws IOException {
        for (int day = 10; day < 30; day++) {
            Files.createFile(folder.resolve("202001" + day + "-120000-7.log"));
        }
        Files.createFile(folder.resolve("mine.log"));
        GameLog.open(List.of(folder), 8, false).close();
        assertEquals(GameLog.KEPT_RUNS + 1, folder.toFile().list().length);
        assertTrue(Files.exists(folder.resolve("20200121-120000-7.log")));
        assertFalse(Files.exists(folder.resolve("20200120-120000-7.log")));
    }

    @Test
    void aCrashIsAddedToTheLogOfItsProcess() throws IOException {
        Path begun = Files.writeString(folder.resolve("20200101-120000-7.log"), "Begun\n");
        Files.createFile(folder.resolve("20200102-120000-77.log"));
        try (GameLog log = GameLog.open(List.of(folder), 7, true)) {
            log.addFailure("Gone");
        }
        assertEquals("Begun\n\nThe game failed.\nGone", Files.readString(begun));
    }

    @Test
    void aFolderThatCannotBeMadeIsPassedOver() throws IOException {
        Path blocked = Files.createFile(folder.resolve("file")).resolve("logs");
        try (GameLog spare = GameLog.open(List.of(blocked, folder), 1, false);
                GameLog none = GameLog.open(List.of(blocked), 1, false)) {
            assertEquals(folder, spare.file().orElseThrow().getParent());
            none.addFailure("Unheard");
            assertEquals(Optional.empty(), none.file());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Linux, , .local/share/mine",
        "Linux, XDG_DATA_HOME, set/mine",
        "Mac OS X, , Library/Application Support/mine",
        "Windows 11, , AppData/Local/mine",
        "Windows 11, LOCALAPPDATA, set/mine"
    })
    void theDataGoesWhereTheSystemWantsIt(String os, String variable, String expected) {
        var system = new Properties();
        system.setProperty("os.name", os);
        system.setProperty("user.home", folder.toString());
        Map<String, String> environment =
                variable == null ? Map.of() : Map.of(variable, folder.resolve("set").toString());
        assertEquals(
                folder.resolve(expected),
                new Game("mine", "Mine", "1", "Main").dataFolder(system, environment));
    }

    @Test
    void aMessageIsWrappedAtSpacesAndCutShort() {
        assertEquals("It's \"$HOME\"\nbelow", Failures.wrap("It's \"$HOME\"\nbelow"));
        String words = "word ".repeat(40).strip();
        assertEquals(words, Failures.wrap(words).replace('\n', ' '));
        assertEquals(3, Failures.wrap(words).lines().count());
        List<String> lines = Failures.wrap("x".repeat(1_000_000)).lines().toList();
        assertEquals(12, lines.size());
        assertEquals(90, lines.getFirst().length());
    }
}
