package org.ragnavoxel.examples.game.play;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.audio.Voice;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.examples.game.art.Sounds;
import org.ragnavoxel.examples.game.play.Sparks.Style;
import org.ragnavoxel.examples.valley.Valley.Crystal;
import org.ragnavoxel.examples.village.Crystals;
import org.ragnavoxel.net.Relevance;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.Material;

/** Shows the hunt for the {@link Crystals}: their glow, the way to them, and at last fireworks. */
final class Quest {
    private static final double FIREWORK_SECONDS = 30;

    private final Game game;
    private final Sounds sounds;
    private final Sparks sparks;
    private final Crystals crystals;
    private final Set<Crystal> found = new HashSet<>();
    private final List<Runnable> glowEnds = new ArrayList<>();
    private final Pcg32 random = new Pcg32(4);
    private double fireworkSeconds;

    Quest(Game game, Sounds sounds, Sparks sparks) {
        this.game = game;
        this.sounds = sounds;
        this.sparks = sparks;
        crystals = game.world().resource(Crystals.class);
        var _ = game.engine().terrain().subscribe(_ -> relight());
        game.session().onChange(this::catchUp);
        game.fixedSystems().add("quest", Stage.UPDATE, (_, seconds) -> step(seconds));
    }

    List<Crystal> all() {
        return crystals.all();
    }

    int countFound() {
        return found.size();
    }

    boolean isFound(Crystal crystal) {
        return found.contains(crystal);
    }

    boolean isComplete() {
        return !found.isEmpty() && countFound() == all().size();
    }

    int colourOf(Crystal crystal) {
        return materialOf(crystal).colour();
    }

    Optional<Crystal> nearestLeft() {
        Vector3dc eye = game.camera().position();
        return all().stream()
                .filter(crystal -> !isFound(crystal))
                .min(Comparator.comparingDouble(crystal -> crystal.place().distance(eye)));
    }

    /** Returns the mouth of a crystal's cave, or from there on the crystal itself. */
    Vector3dc wayTo(Crystal crystal) {
        Vector3dc eye = game.camera().position();
        double detour =
                eye.distance(crystal.entrance())
                        + eye.distance(crystal.place())
                        - crystal.entrance().distance(crystal.place());
        boolean under = eye.y() < game.terrain().heightAt(eye.x(), eye.z());
        return eye.distance(crystal.entrance()) < 6 || (under && detour < 10)
                ? crystal.place()
                : crystal.entrance();
    }

    private void relight() {
        glowEnds.forEach(Runnable::run);
        glowEnds.clear();
        for (Crystal crystal : all()) {
            // In front of the cluster, which would shut in a light at its middle.
            Vector3d at =
                    crystal.entrance()
                            .sub(crystal.place(), new Vector3d())
                            .normalize(2.6)
                            .add(crystal.place());
            light(at.add(0, 2, 0), new PointLight(colourOf(crystal), 5, 18));
            for (double share : new double[] {0.25, 0.55}) {
                Vector3d inTunnel = crystal.entrance().lerp(crystal.place(), share, new Vector3d());
                light(inTunnel.add(0, 1, 0), new PointLight(colourOf(crystal), 0.5f, 12));
            }
            Voice hum =
                    game.audio()
                            .playAt(sounds.hum, at)
                            .setLooping(true)
                            .setVolume(0.2f)
                            .setRange(4, 40);
            glowEnds.add(hum::stop);
        }
    }

    private void light(Vector3dc at, PointLight light) {
        Entity entity = game.world().create(Transform.at(at), light, Relevance.NEVER);
        glowEnds.add(() -> game.world().destroy(entity));
    }

    /** What was found before the player came is no news. */
    private void catchUp(Session.State state) {
        found.clear();
        all().stream().filter(crystals::isFound).forEach(found::add);
        fireworkSeconds = 0;
        if (state == Session.State.PLAYING && !all().isEmpty() && game.day().playedSeconds() < 1) {
            game.announce("Find the five crystals", "The compass points to the nearest cave");
        }
    }

    private void step(float seconds) {
        for (Crystal crystal : all()) {
            if (game.session().state() == Session.State.PLAYING
                    && !isFound(crystal)
                    && crystals.isFound(crystal)) {
                celebrate(crystal);
            }
        }
        if (fireworkSeconds > 0) {
            fireworkSeconds -= seconds;
            if (random.nextFloat() < 2 * seconds) {
                letOffFirework();
            }
        }
    }

    private void celebrate(Crystal crystal) {
        found.add(crystal);
        sparks.burst(Style.GLITTER, colourOf(crystal), crystal.place(), 600, 8);
        sparks.flash(game.camera().position(), new PointLight(colourOf(crystal), 4, 20), 0.5f);
        game.audio().play(isComplete() ? sounds.fanfare : sounds.chime).setVolume(0.6f);
        if (isComplete()) {
            fireworkSeconds = FIREWORK_SECONDS;
            int whole = (int) game.day().playedSeconds();
            game.announce(
                    "The valley is yours",
                    "You found every crystal in %d:%02d. Go outside and look up!"
                            .formatted(whole / 60, whole % 60));
        } else {
            game.announce(
                    "You found the " + materialOf(crystal).name(),
                    (all().size() - countFound()) + " to go");
        }
    }

    /** They wait for a player who is still underground. */
    private void letOffFirework() {
        Vector3dc eye = game.camera().position();
        if (eye.y() < game.terrain().heightAt(eye.x(), eye.z())) {
            fireworkSeconds = FIREWORK_SECONDS;
            return;
        }
        Vector3d at =
                new Vector3d(random.nextDouble(-25, 25), random.nextDouble(14, 28), -45)
                        .rotateY(game.camera().yaw())
                        .add(eye);
        int colour = colourOf(all().get(random.nextInt(all().size())));
        sparks.burst(Style.FIREWORK, colour, at, 400, 14);
        sparks.flash(at, new PointLight(colour, 150, 90), 0.25f);
        game.audio().playAt(sounds.blast, at).setRange(15, 300).setPitch(1.8f);
    }

    private Material materialOf(Crystal crystal) {
        return game.terrain().palette().material(crystal.id());
    }
}
