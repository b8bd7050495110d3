package org.ragnavoxel.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs another process, which must succeed. */
public final class Processes {
    /** The top of the checkout. */
    public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    public static final String CLASS_PATH = System.getProperty("java.class.path");

    private Processes() {}

    /** Describes a JVM like this one, with no flag but those given. */
    public static ProcessBuilder java(String... arguments) {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        return new ProcessBuilder(command);
    }

    /** Runs it in a folder, and returns all that it printed. */
    public static String run(ProcessBuilder builder, Path folder)
            throws IOException, InterruptedException {
        Path output = Files.createTempFile(folder, "output", ".txt");
        Process process =
                builder.directory(folder.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(output.toFile())
                        .start();
        try {
            int status = process.waitFor();
            String text = Files.readString(output);
            assertEquals(0, status, text);
            return text;
        } finally {
            process.destroyForcibly();
        }
    }
}
