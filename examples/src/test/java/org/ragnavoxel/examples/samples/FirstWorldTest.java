package org.ragnavoxel.examples.samples;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.Landscapes;

class FirstWorldTest {
    private static final Path SOURCE =
            Path.of("src/main/java/org/ragnavoxel/examples/samples/FirstWorld.java");

    @Test
    void twentyLinesDrawALandscapeWithNoWarningUnderTheGamesFlags(@TempDir Path folder)
            throws Exception {
        assertTrue(Files.readAllLines(SOURCE).size() <= 20);
        Landscapes.assertSkyOverLand(Samples.draw(FirstWorld.class, folder), 1600, 900);
    }
}
