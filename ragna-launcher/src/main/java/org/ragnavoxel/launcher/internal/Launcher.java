package org.ragnavoxel.launcher.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.regex.Pattern;

/**
 * The main class of every bundle. It runs the game's own, and reports an exception from it or an
 * exit with a status other than 0.
 */
public final class Launcher {
    private static final Pattern PROPERTY = Pattern.compile("(?<!\\S)-D([^\\s=]+)=?(\\S*)");

    // Fields, since a logger that nothing refers to is dropped with its handlers.
    private static final Logger ENGINE = Logger.getLogger("org.ragnavoxel");
    private static final Logger EXITS = Logger.getLogger("java.lang.Runtime");

    private Launcher() {}

    public static void main(String[] args) throws IOException {
        applyJavaOpts();
        var failures = new Failures(ProcessHandle.current().pid());
        Game game = failures.game();
        GameLog log = failures.log();
        System.setProperty(
                "ragna.data", game.dataFolder(System.getProperties(), System.getenv()).toString());
        log.add(describeRun(game));

        PrintStream terminal = System.err;
        var errors = new LoggedErrors(terminal, log);
        System.setErr(new PrintStream(errors, true, UTF_8));
        // Records from INFO up reach the log through standard error. The device is named below it.
        listen(
                ENGINE,
                record -> {
                    if (record.getLevel().intValue() < Level.INFO.intValue()) {
                        log.add(new SimpleFormatter().format(record));
                    }
                });
        listen(EXITS, record -> reportExit(record, errors.lastMessage(), failures));

        try {
            game.run(args);
        } catch (Throwable failure) {
            String trace = traceOf(failure);
            terminal.print(trace);
            failures.report(causeOf(failure), trace);
            System.exit(1);
        }
    }

    /** The launcher that jpackage makes does not read the variable. */
    static void applyJavaOpts() {
        PROPERTY.matcher(System.getenv().getOrDefault("JAVA_OPTS", ""))
                .results()
                .forEach(option -> System.setProperty(option.group(1), option.group(2)));
    }

    /** The JDK logs each call of {@code System.exit} on the caller's thread, before it acts. */
    private static void reportExit(LogRecord exit, String lastError, Failures failures) {
        String status = exit.getMessage().replaceFirst(".*status: ", "");
        if (status.matches("-?[1-9]\\d*")) {
            failures.report(
                    lastError.isEmpty() ? "It ended with status " + status + "." : lastError,
                    traceOf(Objects.requireNonNullElseGet(exit.getThrown(), Throwable::new)));
        }
    }

    /** Returns the first message that is more than the name of a wrapped exception. */
    private static String causeOf(Throwable failure) {
        String message = failure.getMessage();
        Throwable cause = failure.getCause();
        if (cause != null && (message == null || message.equals(cause.toString()))) {
            return causeOf(cause);
        }
        return message == null || failure instanceof Error ? failure.toString() : message;
    }

    private static String traceOf(Throwable failure) {
        var text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    private static String describeRun(Game game) {
        Runtime runtime = Runtime.getRuntime();
        return "%s %s\nSystem: %s %s on %s, %d processors\nJava: %s, %d MiB of heap at most\n\n"
                .formatted(
                        game.title(),
                        game.version(),
                        System.getProperty("os.name"),
                        System.getProperty("os.version"),
                        System.getProperty("os.arch"),
                        runtime.availableProcessors(),
                        Runtime.version(),
                        runtime.maxMemory() >> 20);
    }

    private static void listen(Logger logger, Consumer<LogRecord> listener) {
        logger.setLevel(Level.FINE);
        logger.addHandler(
                new Handler() {
                    @Override
                    public void publish(LogRecord record) {
                        listener.accept(record);
                    }

                    @Override
                    public void flush() {}

                    @Override
                    public void close() {}
                });
    }
}
