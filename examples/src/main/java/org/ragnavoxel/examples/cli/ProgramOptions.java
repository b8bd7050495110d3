package org.ragnavoxel.examples.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command line of any program. A program's own options are in a subclass. */
public abstract class ProgramOptions {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 1,
            description = "Show this help.")
    boolean help;

    /** Returns a parser that fills in these options. */
    public CommandLine parser() {
        return new CommandLine(this).setExpandAtFiles(false);
    }

    /** Refuses what the parser cannot see, so that no long run fails at its end. */
    public abstract void check(CommandLine parser);

    /** Refuses a value that is given and lies outside a range. */
    protected static void checkRange(
            CommandLine parser, String option, @Nullable Number value, Number min, Number max) {
        if (value != null
                && !(value.doubleValue() >= min.doubleValue()
                        && value.doubleValue() <= max.doubleValue())) {
            throw new ParameterException(
                    parser, "%s must be from %s to %s, not %s".formatted(option, min, max, value));
        }
    }
}
