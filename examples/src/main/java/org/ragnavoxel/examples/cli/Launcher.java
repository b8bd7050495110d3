package org.ragnavoxel.examples.cli;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletionException;
import org.ragnavoxel.render.GraphicsException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Runs a program from the command line, and turns its failures into messages and exit statuses. */
public final class Launcher {
    private static final int FAILED = 1;
    private static final int BAD_USAGE = 2;

    /** What a program does once its options are read. */
    public interface Program {
        /**
         * Returns the number of validation messages, which is 0 if it draws nothing.
         *
         * @throws IOException if a file that the user named is bad
         */
        int run() throws IOException;
    }

    private Launcher() {}

    /** Fills in the options, runs the program unless help is asked for, and returns the status. */
    public static int run(
            ProgramOptions options,
            String[] args,
            PrintStream out,
            PrintStream err,
            Program program) {
        try {
            CommandLine commandLine = options.parser();
            commandLine.parseArgs(args);
            if (commandLine.isUsageHelpRequested()) {
                out.print(commandLine.getUsageMessage());
                return 0;
            }
            options.check(commandLine);
            int messages = program.run();
            if (messages > 0) {
                err.println("Vulkan validation gave " + messages + " warnings and errors.");
                return FAILED;
            }
            return 0;
        } catch (ParameterException | IOException e) {
            err.println(String.valueOf(e.getMessage()).replaceAll("\\R", " "));
            return BAD_USAGE;
        } catch (GraphicsException | UncheckedIOException e) {
            err.println(e.getMessage());
            return FAILED;
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException cause) {
                err.println(cause.getMessage());
                return FAILED;
            }
            throw e;
        }
    }
}
