package org.ragnavoxel.world;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.testing.ChildJvm;

class SmallHeapTest {
    private static List<String> run(String program, int heapMiB) throws Exception {
        String flags = "-XX:+ExitOnOutOfMemoryError -Xmx" + heapMiB + "m";
        return ChildJvm.run(ChildJvm.of(SmallHeap.class, flags, program));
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
