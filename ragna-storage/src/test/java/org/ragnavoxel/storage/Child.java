package org.ragnavoxel.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Another JVM, which runs a class of the tests. */
final class Child implements AutoCloseable {
    private static final List<String> JAVA =
            List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "--enable-native-access=ALL-UNNAMED",
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-Xms48m",
                    "-Xmx48m",
                    "-XX:+AlwaysPreTouch");

    private final Process process;
    private final BufferedReader out;

    Child(Class<?> main, Object... args) throws IOException {
        this(List.of(), main, args);
    }

    Child(List<String> options, Class<?> main, Object... args) throws IOException {
        List<String> line = new ArrayList<>(JAVA);
        line.addAll(options);
        line.addAll(List.of("-cp", System.getProperty("java.class.path")));
        line.add(main.getName());
        for (Object arg : args) {
            line.add(arg.toString());
        }
        var builder = new ProcessBuilder(line).redirectErrorStream(true);
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        builder.environment().keySet().removeIf(name -> name.startsWith("MALLOC_"));
        process = builder.start();
        out = process.inputReader(UTF_8);
    }

    /** Returns null once the child has ended. */
    String readLine() throws IOException {
        return out.readLine();
    }

    /** Returns all that the child still prints. */
    List<String> rest() {
        return out.lines().toList();
    }

    /** Sends SIGKILL, and leaves what was printed to be read. */
    void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    @Override
    public void close() {
        kill();
        process.destroy();
    }
}
