package org.ragnavoxel.examples.bots;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A {@link MeasuredServer} in a process of its own. Whichever of the two processes outlives the
 * other removes the save, and the server stops when its input ends.
 */
final class ServerProcess implements AutoCloseable {
    /** Those of {@code scripts/play dedicated}. A killed JVM would leave its counters' file. */
    private static final List<String> FLAGS =
            List.of("-Xmx6500m", "-XX:SoftMaxHeapSize=5800m", "-XX:-UsePerfData");

    /** The flags of this JVM that are not handed on, as they name a port or a file. */
    private static final String OWN_FLAGS = "(-agent|-javaagent|-Xlog|-XX:StartFlightRecording).*";

    private static final int PATIENCE_MINUTES = 30;

    private final Path folder =
            Path.of(System.getProperty("java.io.tmpdir"), "ragnavoxel-bots-" + UUID.randomUUID());
    private final Thread atExit = new Thread(this::kill, "bots-exit");
    private final Process process;
    private final PrintStream commands;

    /** An empty one is the end of its output. */
    private final BlockingQueue<Optional<byte[]>> answers = new LinkedBlockingQueue<>();

    ServerProcess(Options options, PrintStream err) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> !flag.matches(OWN_FLAGS))
                .forEach(command::add);
        command.addAll(FLAGS);
        for (String flag : options.serverFlags) {
            if (flag.startsWith("-Xmx")) {
                // The JVM refuses a heap below the soft limit.
                command.add("-XX:SoftMaxHeapSize=" + flag.substring("-Xmx".length()));
            }
            command.add(flag);
        }
        command.addAll(
                List.of(
                        "-cp",
                        System.getProperty("java.class.path"),
                        MeasuredServer.class.getName(),
                        folder.toString(),
                        Integer.toString(options.players),
                        Long.toString(options.seed),
                        options.pace.name()));
        process = new ProcessBuilder(command).start();
        Runtime.getRuntime().addShutdownHook(atExit);

        commands = new PrintStream(process.getOutputStream(), true, UTF_8);
        Thread.ofPlatform()
                .name("bots-server-output")
                .daemon()
                .start(
                        () -> {
                            try {
                                read(process.inputReader(UTF_8), err);
                            } finally {
                                answers.add(Optional.empty());
                            }
                        });
        // In one pipe, a logged line could land in the middle of a long answer.
        Thread.ofPlatform()
                .name("bots-server-errors")
                .daemon()
                .start(() -> read(process.errorReader(UTF_8), err));
    }

    /** Sends a command, and waits for its answer. */
    byte[] ask(MeasuredServer.Command command) {
        commands.println(command);
        try {
            Optional<byte[]> answer = answers.poll(PATIENCE_MINUTES, TimeUnit.MINUTES);
            if (answer != null && answer.isPresent()) {
                return answer.get();
            }
            throw failure(
                    answer == null
                            ? "The server does not answer."
                            : "The server has ended too early.");
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw failure("The wait for the server was interrupted.");
        }
    }

    String askText(MeasuredServer.Command command) {
        return new String(ask(command), UTF_8);
    }

    static UncheckedIOException failure(String message) {
        return new UncheckedIOException(message, new IOException(message));
    }

    /** Deletes a folder with all that is in it, if it is there. */
    static void delete(Path folder) {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(file);
                }
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot delete " + folder + ": " + e, e);
            }
        }
    }

    /** Has the server start to stop, which takes it a while. */
    void stop() {
        commands.close();
    }

    /** Has the server stop in order. */
    @Override
    public void close() {
        stop();
        process.onExit().completeOnTimeout(process, 1, TimeUnit.MINUTES).join();
        kill();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException _) {
            // The JVM is exiting, and the hook finds nothing to do.
        }
    }

    private synchronized void kill() {
        process.destroyForcibly().onExit().join();
        delete(folder);
    }

    private void read(BufferedReader lines, PrintStream err) {
        try (lines) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith(MeasuredServer.ANSWER)) {
                    answers.add(
                            Optional.of(
                                    Base64.getDecoder()
                                            .decode(
                                                    line.substring(
                                                            MeasuredServer.ANSWER.length()))));
                } else if (!line.matches(
                        ".*(Joined: |Left: |Fingerprint: |Listening on |incubator modules).*")) {
                    err.println("Server: " + line);
                }
            }
        } catch (IOException _) {
            // It has been killed.
        }
    }
}
