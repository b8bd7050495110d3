package org.ragnavoxel.examples.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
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
        Path picture = folder.resolve("first.png");
        Path output = folder.resolve("output");
        Process java =
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "@../scripts/lib/jvm.options",
                                "-Dragna.headless=true",
                                "-Dragna.frames=1",
                                "-Dragna.screenshot=" + picture,
                                "-cp",
                                System.getProperty("java.class.path"),
                                FirstWorld.class.getName())
                        .redirectErrorStream(true)
                        .redirectOutput(output.toFile())
                        .start();
        try {
            assertTrue(java.waitFor(2, TimeUnit.MINUTES));
        } finally {
            java.destroyForcibly();
        }
        assertEquals(0, java.exitValue(), Files.readString(output));
        assertEquals(
                List.of("WARNING: Using incubator modules: jdk.incubator.vector"),
                Files.readAllLines(output).stream().filter(line -> line.contains("WARN")).toList());
        Landscapes.assertSkyOverLand(picture, 1600, 900);
    }
}
