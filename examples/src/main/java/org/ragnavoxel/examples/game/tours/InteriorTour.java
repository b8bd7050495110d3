package org.ragnavoxel.examples.game.tours;

import org.joml.Vector3d;
import org.ragnavoxel.examples.game.play.Legs;
import org.ragnavoxel.examples.game.play.Sandbox;

/** Builds a {@link Hall} at the start, and goes once around its pool at the height of the eyes. */
final class InteriorTour implements Tour {
    private static final int STEPS = 900;

    private final Sandbox game;
    private final Pilot pilot;
    private final Vector3d floor;

    InteriorTour(Sandbox game) {
        this.game = game;
        pilot = new Pilot(game.camera(), game.player().fly(), game.input().sink());
        floor = game.camera().position().floor(new Vector3d());
        double ground = 0;
        for (double z = -Hall.WIDTH_METRES / 2; z <= Hall.WIDTH_METRES / 2; z++) {
            for (double x = -Hall.LENGTH_METRES / 2; x <= Hall.LENGTH_METRES / 2; x++) {
                ground = Math.max(ground, game.terrain().heightAt(floor.x + x, floor.z + z));
            }
        }
        floor.y = Math.ceil(ground);
        Vector3d ahead = placeAt(1);
        game.camera().setPosition(placeAt(0)).lookAt(ahead.x, ahead.y, ahead.z);
    }

    @Override
    public int steps() {
        return STEPS;
    }

    @Override
    public boolean begin() {
        var hall = new Hall(floor);
        hall.furnish(game.world());
        return Sites.build(game, hall.masonry(game.streamer().palette()));
    }

    @Override
    public void steer(int step) {
        pilot.flyTo(placeAt(step), 1);
    }

    /** An ellipse between the pool and the pillars, which starts with the whole hall in view. */
    private Vector3d placeAt(int step) {
        double angle = 2 * Math.PI * step / STEPS + 0.6;
        return floor.add(
                16 * Math.cos(angle), Legs.EYE_METRES, 3.2 * Math.sin(angle), new Vector3d());
    }
}
