package org.ragnavoxel.examples.game;

/** The tours that there are. */
enum TourName {
    STILL,
    FLIGHT;

    /** Makes the tour for a game that has started. */
    Tour create(Game game, Options options) {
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
                            game::surfaceAt,
                            options.height == null ? FlightTour.CLEARANCE_METRES : options.height);
        };
    }
}
