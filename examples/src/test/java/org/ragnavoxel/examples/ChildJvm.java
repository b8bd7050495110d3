package org.ragnavoxel.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A program in another JVM, which a test follows by what it prints and then ends. */
final class ChildJvm implements AutoCloseable {
    private final Process process;
    private final BufferedReader output;
    private final List<String> lines = new ArrayList<>();

    ChildJvm(Class<?> main, String... arguments) throws IOException {
        ProcessBuilder builder =
                Processes.java(
                        "--enable-native-access=ALL-UNNAMED",
                        "--sun-misc-unsafe-memory-access=allow",
                        "-XX:TieredStopAtLevel=1",
                        "-Xmx1g",
                        "-cp",
                        Processes.CLASS_PATH,
                        main.getName());
        builder.command().addAll(List.of(arguments));
        process = builder.redirectErrorStream(true).start();
        output = process.inputReader(UTF_8);
    }

    /** Reads up to a line that starts with some words, and returns it. */
    String await(String start) throws IOException {
        String line;
        do {
            line = output.readLine();
            assertNotNull(line, () -> "The program ended after " + String.join("\n", lines));
            lines.add(line);
        } while (!line.startsWith(start));
        return line;
    }

    void type(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** The JVM takes SIGTERM as it takes Ctrl-C. */
    void signal() {
        process.toHandle().destroy();
    }

    void kill() {
        process.toHandle().destroyForcibly();
    }

    /** Waits for the end, and returns all that it printed. */
    List<String> finish() {
        output.lines().forEach(lines::add);
        process.onExit().join();
        return lines;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
