package org.ragnavoxel.examples.game.play;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.examples.game.art.Sounds;
import org.ragnavoxel.examples.game.play.Sparks.Style;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.examples.valley.Valley.Crystal;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.Material;

/** The aim of the game: to reach each of the valley's crystals. It ends in fireworks. */
final class Quest {
    private static final double FIND_METRES = 4.5;
    private static final double FIREWORK_SECONDS = 30;

    /** None in a world that is not the valley. */
    final List<Crystal> crystals;

    private final Sandbox game;
    private final Sounds sounds;
    private final Sparks sparks;
    private final BiConsumer<String, String> announce;
    private final BitSet found = new BitSet();
    private final Pcg32 random = new Pcg32(4);
    private double searchedSeconds;
    private double fireworkSeconds;

    Quest(Sandbox game, Sounds sounds, Sparks sparks, BiConsumer<String, String> announce) {
        this.game = game;
        this.sounds = sounds;
        this.sparks = sparks;
        this.announce = announce;
        crystals = game.terrain() instanceof Valley valley ? valley.crystals() : List.of();
        for (Crystal crystal : crystals) {
            // In front of the cluster, which would shut in a light at its middle.
            Vector3d at =
                    crystal.entrance()
                            .sub(crystal.place(), new Vector3d())
                            .normalize(2.6)
                            .add(crystal.place());
            game.world()
                    .create(
                            Transform.at(at.add(0, 2, 0)),
                            new PointLight(colourOf(crystal), 5, 18));
            for (double share : new double[] {0.25, 0.55}) {
                Vector3d inTunnel = crystal.entrance().lerp(crystal.place(), share, new Vector3d());
                game.world()
                        .create(
                                Transform.at(inTunnel.add(0, 1, 0)),
                                new PointLight(colourOf(crystal), 0.5f, 12));
            }
            game.audio().playAt(sounds.hum, at).setLooping(true).setVolume(0.2f).setRange(4, 40);
        }
        game.fixedSystems().add("quest", Stage.UPDATE, (_, seconds) -> step(seconds));
    }

    int countFound() {
        return found.cardinality();
    }

    boolean isFound(Crystal crystal) {
        return found.get(crystals.indexOf(crystal));
    }

    boolean isComplete() {
        return !crystals.isEmpty() && countFound() == crystals.size();
    }

    int colourOf(Crystal crystal) {
        return materialOf(crystal).colour();
    }

    Optional<Crystal> nearestLeft() {
        Vector3dc eye = game.camera().position();
        return crystals.stream()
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

    void save(Notes notes) {
        notes.put("crystals", found.stream().asDoubleStream().toArray());
        notes.put("searchedSeconds", Math.floor(searchedSeconds));
    }

    void resume(Notes notes) {
        notes.rows("crystals", 1).forEach(noted -> found.set((int) noted[0]));
        notes.rows("searchedSeconds", 1).forEach(noted -> searchedSeconds = noted[0]);
    }

    private void step(float seconds) {
        if (!isComplete()) {
            searchedSeconds += seconds;
            nearestLeft()
                    .filter(
                            crystal ->
                                    crystal.place().distance(game.camera().position())
                                            < FIND_METRES)
                    .ifPresent(this::find);
        } else if (fireworkSeconds > 0) {
            fireworkSeconds -= seconds;
            if (random.nextFloat() < 2 * seconds) {
                letOffFirework();
            }
        }
    }

    private void find(Crystal crystal) {
        found.set(crystals.indexOf(crystal));
        sparks.burst(Style.GLITTER, colourOf(crystal), crystal.place(), 600, 8);
        sparks.flash(game.camera().position(), new PointLight(colourOf(crystal), 4, 20), 0.5f);
        game.audio().play(isComplete() ? sounds.fanfare : sounds.chime).setVolume(0.6f);
        if (isComplete()) {
            fireworkSeconds = FIREWORK_SECONDS;
            int whole = (int) searchedSeconds;
            announce.accept(
                    "The valley is yours",
                    "You found every crystal in %d:%02d. Go outside and look up!"
                            .formatted(whole / 60, whole % 60));
        } else {
            announce.accept(
                    "You found the " + materialOf(crystal).name(),
                    (crystals.size() - countFound()) + " to go");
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
        int colour = colourOf(crystals.get(random.nextInt(crystals.size())));
        sparks.burst(Style.FIREWORK, colour, at, 400, 14);
        sparks.flash(at, new PointLight(colour, 150, 90), 0.25f);
        game.audio().playAt(sounds.blast, at).setRange(15, 300).setPitch(1.8f);
    }

    private Material materialOf(Crystal crystal) {
        return game.terrain().palette().material(crystal.id());
    }
}
