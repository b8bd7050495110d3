package org.ragnavoxel.examples.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a sample in a JVM of its own, with the flags that games run with. */
final class Samples {
    static final Path FLAGS = Path.of("../scripts/lib/jvm.options");

    private Samples() {}

    /** Returns the sample's first picture, which it must draw with no warning. */
    static Path draw(Class<?> sample, Path folder) throws Exception {
        Path picture = folder.resolve("first.png");
        Path output = folder.resolve("output");
        Process java =
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "@" + FLAGS,
                                "-Dragna.headless=true",
                                "-Dragna.frames=1",
                                "-Dragna.screenshot=" + picture,
                                "-cp",
                                System.getProperty("java.class.path"),
                                sample.getName())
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
        return picture;
    }
}
