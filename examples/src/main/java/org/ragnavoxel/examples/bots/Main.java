package org.ragnavoxel.examples.bots;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import org.ragnavoxel.examples.cli.Converters;
import org.ragnavoxel.examples.game.tours.Report;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Runs the bots from the command line. */
public final class Main {
    private static final int FAILED = 1;
    private static final int BAD_USAGE = 2;

    private Main() {}

    public static void main(String[] args) {
        System.exit(run(args, System.out, System.err));
    }

    static int run(String[] args, PrintStream out, PrintStream err) {
        var options = new Options();
        CommandLine parser =
                new CommandLine(options)
                        .setExpandAtFiles(false)
                        .registerConverter(
                                Pace.class, text -> Converters.oneOf(Pace.values(), text));
        try {
            parser.parseArgs(args);
            if (options.help) {
                out.print(parser.getUsageMessage());
                return 0;
            }
            options.check(parser);
            Report report = Run.measure(options, err);
            if (options.report == null) {
                out.print(report);
            } else {
                report.write(options.report);
            }
            return 0;
        } catch (ParameterException | IOException | UncheckedIOException e) {
            err.println(String.valueOf(e.getMessage()).replaceAll("\\R", " "));
            return e instanceof ParameterException ? BAD_USAGE : FAILED;
        }
    }
}
