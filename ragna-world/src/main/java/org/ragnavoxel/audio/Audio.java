package org.ragnavoxel.audio;

import java.util.Objects;
import org.joml.Vector3dc;
import org.ragnavoxel.audio.internal.Mixer;
import org.ragnavoxel.audio.internal.Playback;

/**
 * Plays sounds to a listener at the camera. A worker opens the device for the first sound, and with
 * none, or off screen, everything goes on in silence. The application closes it. Any thread may
 * call it.
 */
public final class Audio {
    private static final float MAX_VOLUME = 4;

    private final Mixer mixer;

    Audio(Mixer mixer) {
        this.mixer = mixer;
    }

    /** Plays a sound from nowhere in particular, as suits music and menus. */
    public Voice play(Sound sound) {
        var playback = new Playback(Objects.requireNonNull(sound, "sound").samples);
        mixer.add(playback);
        return new Voice(playback);
    }

    /** Plays a sound at a point in world metres. */
    public Voice playAt(Sound sound, double x, double y, double z) {
        var playback = new Playback(Objects.requireNonNull(sound, "sound").samples);
        Voice voice = new Voice(playback).setPosition(x, y, z);
        mixer.add(playback);
        return voice;
    }

    /** Plays a sound at a point in world metres. */
    public Voice playAt(Sound sound, Vector3dc metres) {
        return playAt(sound, metres.x(), metres.y(), metres.z());
    }

    /** Returns the factor on all voices. */
    public float volume() {
        return mixer.volume();
    }

    /** Sets the factor on all voices, from 0 to 4. By default 1. */
    public void setVolume(float volume) {
        mixer.setVolume(requireVolume(volume));
    }

    /** Stops every voice. */
    public void stopAll() {
        mixer.stopAll();
    }

    /** Returns whether a sound device is open; none is before the first sound. */
    public boolean hasDevice() {
        return mixer.hasDevice();
    }

    static float requireVolume(float volume) {
        if (!(volume >= 0 && volume <= MAX_VOLUME)) {
            throw new IllegalArgumentException("A volume must be from 0 to 4, not " + volume);
        }
        return volume;
    }
}
