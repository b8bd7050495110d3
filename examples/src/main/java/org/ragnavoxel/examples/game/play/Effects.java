package org.ragnavoxel.examples.game.play;

import org.joml.Vector3dc;
import org.ragnavoxel.audio.Audio;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.audio.Voice;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.examples.game.art.Sounds;
import org.ragnavoxel.examples.game.play.Sparks.Style;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.physics.Contact;
import org.ragnavoxel.physics.RigidBody;

/** Gives each deed, and each piece that lands, its sound and its sparks. */
final class Effects {
    private static final float SECONDS_BETWEEN_THUDS = 0.06f;

    private final Sandbox game;
    private final Audio audio;
    private final Sounds sounds;
    private final Sparks sparks;
    private final Pcg32 random = new Pcg32(1);
    private float sinceThud;

    Effects(Sandbox game, Sounds sounds, Sparks sparks) {
        this.game = game;
        this.sounds = sounds;
        this.sparks = sparks;
        audio = game.audio();
        game.tools().onDeed(this::show);
        game.physics().onContact(this::thud);
        game.fixedSystems().add("thuds", Stage.UPDATE, (_, seconds) -> sinceThud += seconds);
    }

    private void show(Deed deed) {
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
            case THROWN, LIT -> audio.play(sounds.whoosh).setVolume(0.4f);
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
    private void thud(Contact contact) {
        if (contact.speed() > 2
                && sinceThud > SECONDS_BETWEEN_THUDS
                && game.world().has(contact.entity(), RigidBody.class)) {
            sinceThud = 0;
            double kg = game.world().get(contact.entity(), RigidBody.class).massKg();
            play(sounds.thud, contact.point())
                    .setVolume((float) Math.min(contact.speed() / 12, 1))
                    .setPitch((float) Math.clamp(2 - 0.4 * Math.log10(kg), 0.5, 2));
        }
    }

    private Voice play(Sound sound, Vector3dc at) {
        return audio.playAt(sound, at).setRange(8, 200).setPitch(random.nextFloat(0.9f, 1.1f));
    }
}
