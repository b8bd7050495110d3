package org.ragnavoxel.world;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SmallHeapTest {
    private static List<String> run(String program, int heapMiB) throws Exception {
        Process child =
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "-Xmx" + heapMiB + "m",
                                "-XX:+ExitOnOutOfMemoryError",
                                "--enable-native-access=ALL-UNNAMED",
                                "--sun-misc-unsafe-memory-access=allow",
                                "-cp",
                                System.getProperty("java.class.path"),
                                SmallHeap.class.getName(),
                                program)
                        .redirectErrorStream(true)
                        .start();
        try (var out = child.inputReader()) {
            return out.lines().toList();
        } finally {
            child.destroyForcibly();
        }
    }

    @Test
    void editsThatCannotFitAreRefusedAndChangeNothing() throws Exception {
        assertEquals(
                List.of(
                        "refused", "refused", "refused", "0", "refused", "refused", "refused", "0",
                        "refused", "made"),
                run("edits", 128));
    }

    @Test
    void pureNoiseShrinksTheRingsOrIsRefusedBeforeTheHeapIsFull() throws Exception {
        assertEquals(List.of("made", "0", "refused", "0"), run("noise", 192));
    }

    @Test
    void manyFociKeepTheirPlayRangeAndTooManyAreRefused() throws Exception {
        assertEquals(List.of("true", "refused"), run("foci", 96));
    }

    @Test
    void aBacklogLargerThanTheHeapIsMadeWhole() throws Exception {
        assertEquals(List.of("240"), run("backlog", 64));
    }

    @Test
    void anUndoBehindSuchABacklogLosesNoEdit() throws Exception {
        assertEquals(List.of("true", "120"), run("undo", 64));
    }

    @Test
    void scatteredVoxelsAreRefusedInTimeAndAFullSceneCanBeCleared() throws Exception {
        assertEquals(List.of("refused", "made", "made"), run("voxels", 128));
    }

    @Test
    void aCopyThatCannotFitIsRefused() throws Exception {
        assertEquals(List.of("refused"), run("copy", 128));
    }

    @Test
    void teleportsLeaveNoWorkBehind() throws Exception {
        assertEquals(List.of("true"), run("teleports", 96));
    }
}
