package org.ragnavoxel.examples.game.play;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.audio.Voice;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.examples.game.art.Sounds;
import org.ragnavoxel.examples.village.Daytime;
import org.ragnavoxel.physics.CharacterController;

/** The sounds of being there: footsteps, wind, birds by day and crickets by night. */
final class Ambience {
    private static final double STRIDE_METRES = 2.1;

    private final Sandbox game;
    private final Sounds sounds;
    private final Daytime day;
    private final Voice wind;
    private final Pcg32 random = new Pcg32(2);
    private double walkedMetres;
    private boolean wasSwimming;

    Ambience(Game game, Sounds sounds) {
        this.game = game;
        this.sounds = sounds;
        day = game.day();
        wind = game.audio().play(sounds.wind).setLooping(true).setVolume(0);
        game.fixedSystems().add("ambience", Stage.UPDATE, (_, seconds) -> listen(seconds));
    }

    private void listen(float seconds) {
        game.player().legs().ifPresent(legs -> tread(legs.body(), seconds));
        Vector3dc ear = game.camera().position();
        double height = ear.y() - game.terrain().heightAt(ear.x(), ear.z());
        // It dies away underground, and rises in flight.
        wind.setVolume(
                (float)
                        (Math.clamp(height / 2 + 0.5, 0, 1)
                                * Math.clamp(0.12 + height / 150, 0, 0.5)));
        if (height > 0 && random.nextFloat() < seconds * (day.isNight() ? 1.2 : 0.3)) {
            Vector3d at =
                    new Vector3d(random.nextDouble(10, 35), 3, 0)
                            .rotateY(random.nextDouble(7))
                            .add(ear);
            at.y -= height;
            game.audio()
                    .playAt(day.isNight() ? sounds.cricket : sounds.bird, at)
                    .setVolume(0.4f)
                    .setPitch(random.nextFloat(0.8f, 1.2f));
        }
    }

    private void tread(CharacterController body, float seconds) {
        boolean swimming = body.isSwimming();
        if (swimming || body.isOnGround()) {
            walkedMetres += body.velocity().length() * seconds;
        }
        if (walkedMetres > STRIDE_METRES || (swimming && !wasSwimming)) {
            walkedMetres = 0;
            game.audio()
                    .play(swimming ? sounds.splash : sounds.step)
                    .setVolume(0.25f)
                    .setPitch(random.nextFloat(0.8f, 1.2f));
        }
        wasSwimming = swimming;
    }
}
