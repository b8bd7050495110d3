package org.ragnavoxel.examples.game.tours;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Objects;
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
        if (tour == null) {
            new Director(game, recorder).letPlayerPlay(frames);
            return recorder.finish();
        }
        return play(tour.create(game, this, out), game, recorder);
    }

    /**
     * Runs the tour of a game that has {@link WatchedTour#plugin}, while a client watches.
     *
     * @param screenshot where the client's last picture goes; with null it draws nothing
     */
    public Report runWatched(Sandbox game, PrintStream out, @Nullable Path screenshot) {
        var recorder = new Recorder(game, measured);
        Tour own = Objects.requireNonNull(tour, "tour").create(game, this, out);
        try (var watched = new WatchedTour(own, game, screenshot != null)) {
            Report report = play(watched, game, recorder);
            if (screenshot != null) {
                watched.screenshot(screenshot);
            }
            return report;
        }
    }

    private Report play(Tour played, Sandbox game, Recorder recorder) {
        game.streamer()
                .saver()
                .onFailure(
                        failure -> {
                            throw failure;
                        });
        new Director(game, recorder).play(played, frames, realtime, fps);
        Report report = recorder.finish();
        played.addTo(report);
        return report;
    }
}
