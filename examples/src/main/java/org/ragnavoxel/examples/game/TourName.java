package org.ragnavoxel.examples.game;

import java.io.PrintStream;

/** The tours that there are. */
enum TourName {
    STILL,
    FLIGHT,
    DIG,
    WALK,
    DEMOLISH;

    /** Makes the tour for a game that has started. */
    Tour create(Game game, Options options, PrintStream out) {
        return switch (this) {
            case STILL ->
                    new StillTour(
                            options.frames == null
                                    ? StillTour.stepsFor(game.renderer().deviceName())
                                    : options.frames);
            case FLIGHT ->
                    new FlightTour(
                            game.camera(),
                            game.useFlyCamera(),
                            game.input().sink(),
                            game.terrain()::topAt,
                            options.height == null ? FlightTour.CLEARANCE_METRES : options.height,
                            game::awaitSettled);
            case DIG -> new DigTour(game, out);
            case WALK -> new WalkTour(game, options.realtime);
            case DEMOLISH -> new DemolishTour(game);
        };
    }
}
