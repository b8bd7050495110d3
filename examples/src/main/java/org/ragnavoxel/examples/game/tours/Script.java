package org.ragnavoxel.examples.game.tours;

import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.examples.game.play.Sandbox;

/**
 * How a run goes.
 *
 * @param tour null for a player
 * @param frames how many to draw, if that is fixed
 * @param heightMetres of the flight, if not the default
 * @param fps frames a second in real time, at least one a step
 * @param measured whether to keep the samples that percentiles need
 */
public record Script(
        @Nullable TourName tour,
        @Nullable Integer frames,
        @Nullable Double heightMetres,
        boolean realtime,
        int fps,
        boolean measured) {
    public static final double STEP_SECONDS = Tour.STEP_SECONDS;
    public static final int STEPS_A_SECOND = Tour.STEPS_A_SECOND;

    /** Runs a game that has started, until the tour ends or the player quits. */
    public Report run(Sandbox game, PrintStream out) {
        var recorder = new Recorder(game, measured);
        var director = new Director(game, recorder);
        if (tour == null) {
            director.letPlayerPlay(frames);
            return recorder.finish();
        }
        game.streamer()
                .saver()
                .onFailure(
                        failure -> {
                            throw failure;
                        });
        Tour played = tour.create(game, this, out);
        director.play(played, frames, realtime, fps);
        Report report = recorder.finish();
        played.addTo(report);
        return report;
    }
}
