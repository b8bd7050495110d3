package org.ragnavoxel.examples.game.play;

import org.joml.Vector3dc;
import org.ragnavoxel.audio.Audio;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.audio.Voice;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.examples.game.art.Sounds;
import org.ragnavoxel.examples.game.play.Sparks.Style;
import org.ragnavoxel.examples.multiplayer.Deed;
import org.ragnavoxel.examples.multiplayer.Impact;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.physics.Destruction;
import org.ragnavoxel.voxel.Strength;

/** Gives each player's deed, each piece that lands and all that breaks its sound and its sparks. */
final class Effects {
    private static final int BREAKS_A_STEP = 3;

    private final Audio audio;
    private final Sounds sounds;
    private final Sparks sparks;
    private final Pcg32 random = new Pcg32(1);
    private int breaksThisStep;

    Effects(Sandbox game, Sounds sounds, Sparks sparks) {
        this.sounds = sounds;
        this.sparks = sparks;
        audio = game.audio();
        Destruction.of(game.physics()).onBreak(this::show);
        game.fixedSystems().add("breaks", Stage.UPDATE, (_, _) -> breaksThisStep = 0);
    }

    void show(Deed deed) {
        Vector3dc at = deed.point();
        double width = deed.widthMetres();
        switch (deed.kind()) {
            case DUG -> {
                play(sounds.dig, at).setVolume(0.7f);
                sparks.burst(Style.CRUMB, deed.colour(), at, (int) (20 + 40 * width), 2 + width);
                sparks.burst(Style.PUFF, deed.colour(), at, (int) (4 + 6 * width), 2 + width);
            }
            case BUILT -> play(sounds.thud, at).setVolume(0.6f);
            case PAINTED -> play(sounds.spray, at).setVolume(0.15f);
            case CHOPPED -> {
                play(sounds.chop, at);
                sparks.burst(Style.CRUMB, 0xD8B078, at, 30, 4);
            }
            case STRUCK -> {
                play(sounds.thud, at).setPitch(1.8f);
                sparks.burst(Style.EMBER, 0xFFC050, at, 6, 3);
            }
            case THROWN, LIT -> play(sounds.whoosh, at).setVolume(0.4f);
            case PUT_OUT -> {}
            case BLASTED -> {
                play(sounds.blast, at).setRange(25, 600);
                sparks.flash(at, new PointLight(0xFFB060, (float) (12 * width), 40), 0.1f);
                sparks.burst(Style.FIRE, 0xFF7A20, at, 40, 4 * width);
                sparks.burst(Style.DUST, 0x9A8E7C, at, 120, 5 * width);
                sparks.burst(Style.EMBER, 0xFFC050, at, 300, 5 * width);
                sparks.burst(Style.CRUMB, deed.colour(), at, 300, 4 * width);
            }
            case UNDONE -> audio.play(sounds.whoosh).setVolume(0.3f).setPitch(1.7f);
            case CHOSEN -> audio.play(sounds.click).setVolume(0.2f);
        }
    }

    /** A heavy piece sounds deeper, and a fast one louder. */
    void show(Impact impact) {
        play(sounds.thud, impact.point())
                .setVolume(Math.clamp(impact.speed() / 12, 0, 1))
                .setPitch(
                        (float) Math.clamp(2 - 0.4 * Math.log10(Math.max(impact.kg(), 1)), 0.5, 2));
        if (impact.kg() > 100 && impact.speed() > 4) {
            sparks.burst(Style.PUFF, 0x9A8E7C, impact.point(), 8, 3);
        }
    }

    /** The largest come first, so in a collapse it is the small ones that are left out. */
    private void show(BreakEvent broken) {
        Strength strength = broken.material().strength().orElse(null);
        if (strength == null
                || broken.cause().equals(DestructionCauses.FRACTURE)
                || breaksThisStep++ >= BREAKS_A_STEP) {
            return;
        }
        double metres = Math.min(Math.cbrt(broken.cubicMetres()), 3);
        Sound sound =
                switch (strength.breakage()) {
                    case SHATTERS -> sounds.shatter;
                    case SPLINTERS -> sounds.splinter;
                    case CRUMBLES -> sounds.dig;
                    default -> sounds.crumble;
                };
        play(sound, broken.point())
                .setVolume((float) Math.min(0.4 + 0.5 * metres + broken.speed() / 30, 1));
        int colour = broken.material().colour();
        double speed = 1.5 + metres + Math.min(broken.speed() / 4, 5);
        sparks.burst(Style.CRUMB, colour, broken.point(), (int) (10 + 60 * metres), speed);
        if (strength.breakage() != Strength.Breakage.SHATTERS) {
            sparks.burst(
                    metres > 0.8 ? Style.DUST : Style.PUFF,
                    colour,
                    broken.point(),
                    (int) (4 + 12 * metres),
                    speed);
        }
    }

    private Voice play(Sound sound, Vector3dc at) {
        return audio.playAt(sound, at).setRange(8, 200).setPitch(random.nextFloat(0.9f, 1.1f));
    }
}
