package org.ragnavoxel.examples.bots;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.examples.cli.OutputFiles;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The bots' command line. */
@Command(
        name = "bots",
        description =
                "Start a dedicated server and simulated players on 127.0.0.1, and measure it.%n",
        abbreviateSynopsis = true,
        sortOptions = false)
final class Options {
    @Option(names = "--players", paramLabel = "N", description = "From 1 to 2048; by default 8.")
    int players = 8;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            description =
                    "How long the play is measured, after a warm-up of a third of that and at most 15 s; by default 30.")
    double seconds = 30;

    @Option(
            names = "--loss",
            paramLabel = "SHARE",
            description = "Of the packets in each direction, from 0 to 0.5.")
    double loss;

    @Option(
            names = "--delay",
            paramLabel = "MS",
            description = "Of each packet, one way, up to 2000.")
    double delayMillis;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Of the world, the play and the losses; by default 1.")
    long seed = 1;

    @Option(
            names = "--pace",
            paramLabel = "NAME",
            description = "calm, busy or restless; by default busy.")
    Pace pace = Pace.BUSY;

    @Option(names = "--walk", description = "They only walk.")
    boolean walk;

    @Option(
            names = "--report",
            paramLabel = "FILE.json",
            description = "Where the figures go; by default they are printed.")
    @Nullable Path report;

    @Option(
            names = "--server-flag",
            paramLabel = "FLAG",
            description = "One more flag for the server's JVM, as in --server-flag=-Xmx8g.")
    List<String> serverFlags = new ArrayList<>();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /** Returns how long they play before the measuring starts, while the JVMs compile. */
    double warmUpSeconds() {
        return Math.min(seconds / 3, 15);
    }

    void check(CommandLine parser) {
        require(parser, "--players", players, 1, 2048);
        require(parser, "--seconds", seconds, 1, 86_400);
        require(parser, "--loss", loss, 0, 0.5);
        require(parser, "--delay", delayMillis, 0, 2000);
        OutputFiles.checkWritable(parser, "--report", report);
    }

    private static void require(
            CommandLine parser, String option, Number value, Number min, Number max) {
        if (!(value.doubleValue() >= min.doubleValue()
                && value.doubleValue() <= max.doubleValue())) {
            throw new ParameterException(
                    parser, "%s must be from %s to %s, not %s".formatted(option, min, max, value));
        }
    }
}
