package org.ragnavoxel.examples.game;

import java.io.PrintStream;
import java.io.UncheckedIOException;
import org.ragnavoxel.render.GraphicsException;
import org.ragnavoxel.render.RenderStats;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Runs the game from the command line, and turns its failures into messages and exit statuses. */
public final class Main {
    private static final int FAILED = 1;
    private static final int BAD_USAGE = 2;

    private Main() {}

    public static void main(String[] args) {
        System.exit(run(args, System.out, System.err));
    }

    static int run(String[] args, PrintStream out, PrintStream err) {
        try {
            var options = new Options();
            CommandLine commandLine = options.parser();
            commandLine.parseArgs(args);
            if (commandLine.isUsageHelpRequested()) {
                out.print(commandLine.getUsageMessage());
                return 0;
            }
            options.check(commandLine);
            int messages = play(options, out);
            if (messages > 0) {
                err.println("Vulkan validation gave " + messages + " warnings and errors.");
                return FAILED;
            }
            return 0;
        } catch (ParameterException e) {
            err.println(String.valueOf(e.getMessage()).replaceAll("\\R", " "));
            return BAD_USAGE;
        } catch (GraphicsException | UncheckedIOException e) {
            err.println(e.getMessage());
            return FAILED;
        }
    }

    /** Returns the number of validation messages. */
    private static int play(Options options, PrintStream out) {
        Report report;
        RenderStats stats;
        try (var game = new Game(options)) {
            game.start();
            stats = game.renderer().stats();
            var recorder = new Recorder(game, options.report != null);
            var director = new Director(game, recorder);
            TourName tour = options.tour;
            if (tour == null && !game.settings().headless()) {
                out.println(Game.CONTROLS);
                director.letPlayerFly(options.frames);
            } else {
                director.play(
                        (tour == null ? TourName.STILL : tour).create(game, options),
                        options.frames,
                        options.realtime);
            }
            report = recorder.finish();
            if (options.screenshot != null && stats.framesFinished() > 0) {
                game.renderer().screenshot(options.screenshot);
            }
        }
        // Read after closing, since the layers report leaks as the device is destroyed.
        if (options.validate) {
            report.put("validationMessages", stats.validationMessages());
        }
        if (options.report != null) {
            report.write(options.report);
        }
        return stats.validationMessages();
    }
}
