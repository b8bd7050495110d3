package org.ragnavoxel.examples.game;

import java.io.PrintStream;
import java.nio.file.Path;
import org.ragnavoxel.examples.cli.Launcher;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.examples.game.tours.Report;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.WarmUp;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** Runs the game from the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        WarmUp.start();
        System.exit(run(args, System.out, System.err));
    }

    /** Runs the game, and returns the exit status. */
    public static int run(String[] args, PrintStream out, PrintStream err) {
        var options = new Options();
        return Launcher.run(options, args, out, err, () -> play(options, out));
    }

    /** Returns the number of validation messages. */
    private static int play(Options options, PrintStream out) {
        Report report;
        RenderStats stats;
        Path folder = options.saveFolder(DataFolder::ofUser);
        try (ChunkStore store = folder == null ? ChunkStore.inMemory() : WorldStore.open(folder)) {
            var launch = new Launch(options, store);
            try (Sandbox game = launch.game) {
                launch.start();
                stats = game.renderer().stats();
                if (options.isPlayed() && folder != null) {
                    out.println("Saving in " + folder);
                }
                report =
                        options.spectator
                                ? options.script()
                                        .runWatched(game, out, options.spectatorScreenshot())
                                : options.script().run(game, out);
                if (options.screenshot != null && stats.framesFinished() > 0) {
                    game.renderer().screenshot(options.screenshot);
                }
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
