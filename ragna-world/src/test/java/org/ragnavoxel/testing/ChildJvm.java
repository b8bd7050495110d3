package org.ragnavoxel.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs the main method of a class of the tests in a JVM of its own. */
public final class ChildJvm {
    private ChildJvm() {}

    /** Describes such a JVM, with some flags that are separated by spaces. */
    public static ProcessBuilder of(Class<?> main, String flags, String... arguments) {
        var java =
                new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "--sun-misc-unsafe-memory-access=allow");
        java.command().addAll(List.of(flags.split(" +")));
        java.command()
                .addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        java.command().addAll(List.of(arguments));
        return java;
    }

    /** Runs one that must succeed, and returns its lines. A test's time limit ends it. */
    public static List<String> run(ProcessBuilder java) throws IOException, InterruptedException {
        Path output = Files.createTempFile("child", ".txt");
        Process process = java.redirectErrorStream(true).redirectOutput(output.toFile()).start();
        try {
            int status = process.waitFor();
            String text = new String(Files.readAllBytes(output), UTF_8);
            assertEquals(0, status, text);
            return text.lines().toList();
        } finally {
            process.destroyForcibly().onExit().join();
            Files.delete(output);
        }
    }
}
