package org.ragnavoxel.examples.game.play;

import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3ic;
import org.ragnavoxel.audio.Voice;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.examples.game.art.Sounds;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.liquid.LiquidSample;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.Units;

/** Splashes for all that falls into water nearby, and the sound of water that runs. */
final class WaterEffects {
    private static final float SECONDS_BETWEEN_LOOKS = 0.1f;
    private static final double NEAR_METRES = 50;
    private static final double SPLASH_SPEED = 2.5;
    private static final int SPLASHES_A_LOOK = 3;

    /** Flow is reported once a second. */
    private static final double FADE_SECONDS = 2.5;

    private final Game game;
    private final Sounds sounds;
    private final Sparks sparks;
    private final LiquidFlow liquids;
    private final Voice stream;
    private final Vector3d flow = new Vector3d();
    private Map<Entity, Vector3d> places = new HashMap<>();
    private double sinceFlow = FADE_SECONDS;
    private float volume;
    private float sinceLook;

    WaterEffects(Game game, Sounds sounds, Sparks sparks) {
        this.game = game;
        this.sounds = sounds;
        this.sparks = sparks;
        liquids = game.world().resource(LiquidFlow.class);
        stream =
                game.audio()
                        .playAt(sounds.stream, flow)
                        .setLooping(true)
                        .setVolume(0)
                        .setRange(6, 70);
        var _ = liquids.subscribe(this::hearFlow);
        game.fixedSystems().add("water effects", Stage.UPDATE, (_, seconds) -> step(seconds));
    }

    /** The sound comes from the nearest of the latest places. */
    private void hearFlow(Vector3ic minVoxel, Vector3ic maxVoxel) {
        Vector3dc ear = game.camera().position();
        Vector3d low = new Vector3d(minVoxel).div(Units.VOXELS_PER_METRE);
        Vector3d nearest = new Vector3d(maxVoxel).div(Units.VOXELS_PER_METRE).min(ear).max(low);
        if (sinceFlow > 1.2 || nearest.distance(ear) <= flow.distance(ear)) {
            stream.setPosition(flow.set(nearest));
            sinceFlow = 0;
        }
    }

    private void step(float seconds) {
        sinceFlow += seconds;
        volume += ((sinceFlow < FADE_SECONDS ? 0.6f : 0) - volume) * 2 * seconds;
        stream.setVolume(volume);
        sinceLook += seconds;
        if (sinceLook >= SECONDS_BETWEEN_LOOKS) {
            findSplashes();
            sinceLook = 0;
        }
    }

    /** Goes by places, which a guest knows as well as the server does. */
    private void findSplashes() {
        Map<Entity, Vector3d> before = places;
        places = new HashMap<>();
        notePlacesOf(RigidBody.class);
        notePlacesOf(CharacterController.class);
        int left = SPLASHES_A_LOOK;
        for (Map.Entry<Entity, Vector3d> each : places.entrySet()) {
            Vector3d now = each.getValue();
            Vector3d was = before.getOrDefault(each.getKey(), now);
            double speed = (was.y - now.y) / sinceLook;
            if (speed > SPLASH_SPEED && left > 0 && liquids.sample(was).isEmpty()) {
                LiquidSample water = liquids.sample(now).orElse(null);
                if (water != null) {
                    splash(new Vector3d(now.x, water.surfaceY(), now.z), Math.min(speed, 12));
                    left--;
                }
            }
        }
    }

    private void notePlacesOf(Class<?> kind) {
        for (Entity each : game.world().query(Transform.class).with(kind).entities()) {
            Vector3d at = game.world().get(each, Transform.class).position();
            if (at.distance(game.camera().position()) < NEAR_METRES) {
                places.put(each, at);
            }
        }
    }

    private void splash(Vector3dc at, double speed) {
        game.audio().playAt(sounds.splash, at).setRange(6, 80).setVolume((float) (speed / 12));
        sparks.burst(Sparks.Style.DROP, 0xDCECF4, at, (int) (15 * speed), 1 + 0.5 * speed);
        sparks.burst(Sparks.Style.PUFF, 0xF0F6FA, at, (int) speed, 2);
    }
}
