package org.ragnavoxel.examples.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.ragnavoxel.examples.Processes;

/** Runs a sample in a JVM of its own, with the flags that games run with. */
final class Samples {
    static final Path FLAGS = Path.of("../scripts/lib/jvm.options");

    private Samples() {}

    /** Returns the sample's first picture, which it must draw with no warning. */
    static Path draw(Class<?> sample, Path folder) throws Exception {
        Path picture = folder.resolve("first.png");
        run(sample, folder, "-Dragna.frames=1", "-Dragna.screenshot=" + picture);
        return picture;
    }

    /** Runs a program with no window, which must give no warning, and returns what it printed. */
    static String run(Class<?> main, Path folder, String... flags) throws Exception {
        ProcessBuilder java = Processes.java("@" + FLAGS.toAbsolutePath(), "-Dragna.headless=true");
        java.command().addAll(List.of(flags));
        java.command().addAll(List.of("-cp", Processes.CLASS_PATH, main.getName()));
        String output = Processes.run(java, folder);
        assertEquals(
                List.of("WARNING: Using incubator modules: jdk.incubator.vector"),
                output.lines().filter(line -> line.contains("WARN")).toList());
        return output;
    }
}
