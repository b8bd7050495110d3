package org.ragnavoxel.audio;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.audio.internal.Mixer;
import org.ragnavoxel.audio.internal.Playback;

/**
 * Plays sounds to a listener at the camera. A worker opens the device for the first sound, and with
 * none, or off screen, everything goes on in silence. The application closes it. Any thread may
 * call it.
 */
public final class Audio {
    private static final float MAX_VOLUME = 4;

    private static final float MAX_DOPPLER = 4;

    private final Mixer mixer;
    private final Map<String, VolumeGroup> groups = new LinkedHashMap<>();
    private final VolumeGroup effects;
    private @Nullable Voice music;

    Audio(Mixer mixer) {
        this.mixer = mixer;
        effects = group(VolumeGroup.EFFECTS);
        group(VolumeGroup.MUSIC);
        group(VolumeGroup.INTERFACE);
    }

    /** Plays a sound from nowhere in particular, as suits menus. */
    public Voice play(Sound sound) {
        var playback = new Playback(Objects.requireNonNull(sound, "sound").samples, effects.bus);
        mixer.add(playback);
        return new Voice(playback);
    }

    /** Plays a sound at a point in world metres. */
    public Voice playAt(Sound sound, double x, double y, double z) {
        var playback = new Playback(Objects.requireNonNull(sound, "sound").samples, effects.bus);
        Voice voice = new Voice(playback).setPosition(x, y, z);
        mixer.add(playback);
        return voice;
    }

    /** Plays a sound at a point in world metres. */
    public Voice playAt(Sound sound, Vector3dc metres) {
        return playAt(sound, metres.x(), metres.y(), metres.z());
    }

    /**
     * Loops a sound in the group of music, in place of the last one that this call started. The two
     * cross-fade at a steady loudness.
     *
     * @param fadeSeconds 0 or more
     */
    public synchronized Voice playMusic(Sound sound, double fadeSeconds) {
        var playback =
                new Playback(
                        Objects.requireNonNull(sound, "sound").samples,
                        group(VolumeGroup.MUSIC).bus);
        Voice voice = new Voice(playback).setLooping(true).fadeIn(fadeSeconds);
        mixer.add(playback);
        stopMusic(fadeSeconds);
        music = voice;
        return voice;
    }

    /** Fades out what {@link #playMusic} started last. */
    public synchronized void stopMusic(double fadeSeconds) {
        if (music != null) {
            music.fadeOut(fadeSeconds);
            music = null;
        }
    }

    /** Returns the volume group of a name, and makes it if it is new. */
    public synchronized VolumeGroup group(String name) {
        return groups.computeIfAbsent(
                Objects.requireNonNull(name, "name"), _ -> new VolumeGroup(name, mixer));
    }

    /** Returns the volume groups in the order in which they were made. */
    public synchronized List<VolumeGroup> groups() {
        return List.copyOf(groups.values());
    }

    /** Sets how strongly movement shifts the pitch, from 0 to 4. By default 1, as in air. */
    public void setDopplerFactor(float factor) {
        if (!(factor >= 0 && factor <= MAX_DOPPLER)) {
            throw new IllegalArgumentException(
                    "A Doppler factor must be from 0 to 4, not " + factor);
        }
        mixer.setDopplerFactor(factor);
    }

    /** Sets whether the terrain muffles voices and gives them reverb. By default true. */
    public void setAcoustics(boolean enabled) {
        mixer.setAcoustics(enabled);
    }

    /** Has each voice that plays a sound go on with another, from the same time. */
    public void replace(Sound old, Sound replacement) {
        mixer.replace(old.samples, replacement.samples);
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
