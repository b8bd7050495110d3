package org.ragnavoxel.launcher.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs small games through the launcher, each in a JVM of its own. */
class LauncherTest {
    @TempDir Path folder;

    static final class Scripted {
        public static void main(String[] args) {
            System.getLogger("org.ragnavoxel.vulkan").log(Level.DEBUG, "A device, a driver");
            System.getLogger("org.ragnavoxel.audio").log(Level.WARNING, "No sound");
            switch (args[0]) {
                case "throw" -> throw new CompletionException(new IOException("No room: 张伟"));
                case "exit" -> {
                    System.err.println("The save is newer");
                    System.exit(3);
                }
                case "flood" -> {
                    for (int i = 0; i < GameLog.MAX_BYTES / 500; i++) {
                        System.getLogger("org.ragnavoxel").log(Level.DEBUG, "x".repeat(1000));
                    }
                    throw new IllegalStateException("After the flood");
                }
                default -> {
                    System.out.println(System.getProperty("ragna.data"));
                    System.exit(0);
                }
            }
        }
    }

    static final class Compact {
        void main() {
            System.err.println("An instance, and no arguments");
        }
    }

    @Test
    void aGoodRunLogsWhatTheEngineSaysOnceAndNoFailure() throws Exception {
        assertEquals(0, run(Scripted.class, "end"));
        assertTrue(output().contains(folder.resolve("data").toString()), output());
        assertFalse(output().contains("A device"), output());
        assertTrue(log().startsWith("Mine & Thine 2.1\nSystem: "), log());
        assertTrue(log().contains("A device, a driver"), log());
        assertEquals(1, log().lines().filter(line -> line.contains("No sound")).count());
        assertFalse(log().contains("failed"), log());
    }

    @Test
    void anExceptionIsLoggedWithItsFirstRealMessage() throws Exception {
        assertEquals(1, run(Scripted.class, "throw"));
        assertTrue(log().contains("The game failed.\nNo room: 张伟\n"), log());
        assertTrue(log().contains("at " + Scripted.class.getName() + ".main"), log());
        assertEquals(1, log().lines().filter(line -> line.contains("failed")).count());
        assertTrue(output().contains("CompletionException"), output());
    }

    @Test
    void anExitWithAStatusIsAFailureWhoseCauseIsTheLastError() throws Exception {
        assertEquals(3, run(Scripted.class, "exit"));
        assertTrue(log().contains("The game failed.\nThe save is newer\n"), log());
    }

    @Test
    void aFullLogStillTakesTheFailure() throws Exception {
        assertEquals(1, run(Scripted.class, "flood"));
        assertTrue(log().length() < GameLog.MAX_BYTES + 10_000);
        assertTrue(log().contains("The game failed.\nAfter the flood"));
    }

    @Test
    void anInstanceMainMethodRuns() throws Exception {
        assertEquals(0, run(Compact.class));
        assertTrue(log().contains("An instance, and no arguments"), log());
    }

    @Test
    void aClassWithNoMainMethodIsAFailure() throws Exception {
        assertEquals(1, run(String.class));
        assertTrue(log().contains("java.lang.String has no main method"), log());
    }

    private int run(Class<?> main, String... args) throws Exception {
        Files.writeString(
                Files.createDirectories(folder.resolve("META-INF/ragnavoxel"))
                        .resolve("game.properties"),
                "name=mine\ntitle=Mine & Thine\nversion=2.1\nmainClass=" + main.getName());
        var java =
                new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dragna.data=" + folder.resolve("data"),
                        "-Dragna.cache=" + folder.resolve("cache"),
                        "-cp",
                        folder + File.pathSeparator + System.getProperty("java.class.path"),
                        Launcher.class.getName());
        java.command().addAll(List.of(args));
        // With a display, a box would wait for ever if this were not read.
        java.environment().put("JAVA_OPTS", "-Xss2m -Dragna.headless");
        return java.redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start()
                .waitFor();
    }

    private String output() throws IOException {
        return Files.readString(
                folder.resolve("output"), Charset.forName(System.getProperty("native.encoding")));
    }

    private String log() throws IOException {
        try (var logs = Files.list(folder.resolve("data/logs"))) {
            return Files.readString(logs.findFirst().orElseThrow());
        }
    }
}
