package org.ragnavoxel.examples.game;

import java.io.PrintStream;
import org.ragnavoxel.examples.cli.Launcher;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** Runs the game from the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(run(args, System.out, System.err));
    }

    static int run(String[] args, PrintStream out, PrintStream err) {
        var options = new Options();
        return Launcher.run(options, args, out, err, () -> play(options, out, err));
    }

    /** Returns the number of validation messages. */
    private static int play(Options options, PrintStream out, PrintStream err) {
        Report report;
        RenderStats stats;
        try (ChunkStore store =
                        options.save == null
                                ? ChunkStore.inMemory()
                                : WorldStore.open(options.save);
                var game = new Game(options, store)) {
            game.start();
            stats = game.renderer().stats();
            var recorder = new Recorder(game, options.report != null);
            var director = new Director(game, recorder);
            TourName tour = options.tour;
            Tour played = null;
            if (tour == null && !game.settings().headless()) {
                out.println(options.onFoot() ? Player.CONTROLS : Game.CONTROLS);
                // A player can make room on the disk, and loses nothing meanwhile.
                game.streamer().saver().onFailure(failure -> err.println(failure.getMessage()));
                director.letPlayerFly(options.frames);
            } else {
                game.streamer()
                        .saver()
                        .onFailure(
                                failure -> {
                                    throw failure;
                                });
                played = (tour == null ? TourName.STILL : tour).create(game, options, out);
                director.play(played, options.frames, options.realtime);
            }
            report = recorder.finish();
            if (played != null) {
                played.addTo(report);
            }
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
