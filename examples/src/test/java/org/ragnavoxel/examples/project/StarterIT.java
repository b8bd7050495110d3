package org.ragnavoxel.examples.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.Landscapes;
import org.ragnavoxel.examples.Processes;

/**
 * Builds, tests and bundles a copy of the starter outside the checkout, unpacks the archive as a
 * player would, and runs it with no Java to be found.
 */
class StarterIT {
    private static final String ONE_FRAME =
            "-Dragna.headless=true -Dragna.frames=1 -Dragna.size=320x180 -Dragna.screenshot=a.png";

    /** What a system needs of the environment, and what chooses its Vulkan driver. */
    private static final String KEPT_VARIABLES = "(?i)SystemRoot|ProgramData|TE?MP|VK_.*|MESA_.*";

    @TempDir static Path outside;
    private static String buildOutput;
    private static Path archive;
    private static Path bundle;

    @TempDir Path home;

    @BeforeAll
    @Timeout(900)
    static void bundleACopy() throws Exception {
        assertFalse(outside.startsWith(Processes.ROOT));
        Path project = outside.resolve("my game");
        copyStarter(project);
        Files.writeString(project.resolve("LICENSE"), "All rights reserved.");
        buildOutput = Maven.run(project, "package", "ragnavoxel:bundle");
        try (var files = Files.list(project.resolve("target/bundle"))) {
            archive = files.filter(Files::isRegularFile).findFirst().orElseThrow();
        }
        Path games = Files.createDirectory(outside.resolve("Ada's games"));
        Processes.run(new ProcessBuilder(tar(), "-xf", archive.toString()), games);
        bundle = games.resolve("starter");
    }

    @Test
    void itsOwnTestRanAndNothingWasWarnedOf() {
        assertTrue(buildOutput.contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0"));
        assertFalse(buildOutput.contains("[WARNING]"), buildOutput);
    }

    @Test
    void theArchiveHoldsAtMost40MiB() throws IOException {
        assertTrue(Files.size(archive) <= 40 << 20, archive + ": " + Files.size(archive));
    }

    @Test
    void theLauncherDrawsAndSavesWithNoJava() throws Exception {
        Processes.run(player(launcher(), ONE_FRAME), home);
        Landscapes.assertSkyOverLand(home.resolve("a.png"), 320, 180);
        assertTrue(Files.isDirectory(data().resolve("saves/hills")));
        assertFalse(log().contains("failed"), log());
    }

    @Test
    @EnabledOnOs(
            value = {OS.LINUX, OS.MAC},
            disabledReason = "Needs sh")
    void thePlayScriptTakesAnyFlag() throws Exception {
        String flags = "-Xmx778m -XX:+PrintCommandLineFlags -version";
        String output = Processes.run(player(bundle.resolve("play"), flags), home);
        assertTrue(output.contains("-XX:MaxHeapSize=" + (778 << 20)), output);
        assertTrue(output.contains("-XX:+UseZGC"), output);
    }

    @Test
    void itHoldsTheLicences() throws IOException {
        assertEquals("All rights reserved.", Files.readString(bundle.resolve("LICENSE")));
        String notices = Files.readString(bundle.resolve("licences/NOTICES.txt"));
        for (String held : List.of("ragna-world", "joml", "GLFW", "OpenAL Soft", "TileDB", "SDL")) {
            assertTrue(notices.contains(held), held);
        }
        for (String text : List.of("MIT.txt", "Zlib.txt", "de.fabmax-physx-jni/NOTICE.md")) {
            assertTrue(Files.size(bundle.resolve("licences").resolve(text)) > 500, text);
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Needs Xvfb")
    void anExceptionGivesAMessageBoxAndALog() throws Exception {
        try (var screen = new Xvfb()) {
            Process game = start(screen, "-Dragna.assets=nowhere");
            try {
                screen.dismiss(screen.awaitDialog("Starter"));
                assertEquals(1, game.waitFor());
            } finally {
                game.destroyForcibly();
            }
        }
        assertLogHolds("The game failed.\nThe file hints.txt is missing", "NoSuchFileException");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Needs Xvfb")
    void aCrashInNativeCodeGivesThemToo() throws Exception {
        try (var screen = new Xvfb()) {
            Process game = start(screen, "");
            try {
                while (!Files.exists(data().resolve("saves"))) {
                    assertTrue(game.isAlive());
                    Thread.sleep(20);
                }
                Processes.run(new ProcessBuilder("sh", "-c", "kill -SEGV " + game.pid()), home);
                game.waitFor();
                screen.dismiss(screen.awaitDialog("Starter"));
            } finally {
                game.destroyForcibly();
            }
        }
        assertLogHolds("The game failed.\nIt crashed in ", "SIGSEGV");
    }

    private void assertLogHolds(String cause, String detail) throws IOException {
        for (String part : List.of("Starter 1.0\n", cause, detail)) {
            assertTrue(log().contains(part), log());
        }
        assertTrue(log().matches("(?s).*Drawing with \\S.*\\(driver \\S.*"), log());
    }

    private Process start(Xvfb screen, String flags) throws IOException {
        ProcessBuilder game = player(launcher(), "-Dragna.size=160x90 " + flags);
        game.environment().put("DISPLAY", screen.display());
        return game.directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** Describes a start on a machine with nothing on its path. */
    private ProcessBuilder player(Path program, String flags) {
        var builder = new ProcessBuilder(program.toString());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> !name.matches(KEPT_VARIABLES));
        for (String name : List.of("PATH", "HOME", "LOCALAPPDATA", "XDG_DATA_HOME")) {
            environment.put(name, home.toString());
        }
        environment.put("XDG_CACHE_HOME", outside.resolve("cache").toString());
        environment.put("JAVA_OPTS", flags);
        return builder;
    }

    private Path data() {
        return home.resolve(OS.MAC.isCurrentOs() ? "Library/Application Support" : "", "starter");
    }

    private String log() throws IOException {
        try (var files = Files.list(data().resolve("logs"))) {
            List<Path> logs = files.toList();
            assertEquals(1, logs.size());
            return Files.readString(logs.getFirst());
        }
    }

    private static Path launcher() {
        return bundle.resolve(
                switch (OS.current()) {
                    case WINDOWS -> "starter.exe";
                    case MAC -> "starter.app/Contents/MacOS/starter";
                    default -> "starter";
                });
    }

    /** Windows' own reads a zip, which the one that comes with Git does not. */
    private static String tar() {
        return OS.WINDOWS.isCurrentOs() ? System.getenv("SystemRoot") + "\\System32\\tar" : "tar";
    }

    private static void copyStarter(Path to) throws IOException {
        Path starter = Processes.ROOT.resolve("examples/starter");
        Set<String> generated = Set.of("target", "build", ".gradle", "saves");
        try (var files = Files.walk(starter)) {
            for (Path file : files.map(starter::relativize).toList()) {
                if (!generated.contains(file.getName(0).toString())) {
                    Files.copy(starter.resolve(file), to.resolve(file));
                }
            }
        }
    }
}
