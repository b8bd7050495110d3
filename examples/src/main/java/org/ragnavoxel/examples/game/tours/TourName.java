package org.ragnavoxel.examples.game.tours;

import java.io.PrintStream;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.terrain.Landscape;

/** The tours that there are. */
public enum TourName {
    STILL,
    FLIGHT,
    DIG,
    WALK,
    DRIVE,
    INTERIOR,
    FLOOD,
    COLLAPSE,
    DEMOLISH;

    /** Returns a landscape with the further materials that the tour builds with, if any. */
    public Landscape equip(Landscape land) {
        return this == COLLAPSE
                ? new BuildingLand(land, HouseMaterials.addedTo(land.palette()))
                : land;
    }

    /** Makes the tour for a game that has started. */
    Tour create(Sandbox game, Script script, PrintStream out) {
        return switch (this) {
            case STILL ->
                    new StillTour(
                            script.frames() == null
                                    ? StillTour.stepsFor(game.renderer().deviceName())
                                    : script.frames());
            case FLIGHT ->
                    new FlightTour(
                            game.camera(),
                            game.player().fly(),
                            game.input().sink(),
                            game.terrain()::topAt,
                            script.heightMetres() == null
                                    ? FlightTour.CLEARANCE_METRES
                                    : script.heightMetres(),
                            game::awaitSettled);
            case DIG -> new DigTour(game, out);
            case WALK -> new WalkTour(game, script.realtime());
            case INTERIOR -> new InteriorTour(game);
            case FLOOD -> new FloodTour(game);
            case DRIVE -> new DriveTour(game, script.realtime());
            case COLLAPSE -> new CollapseTour(game);
            case DEMOLISH -> new DemolishTour(game);
        };
    }
}
