package org.ragnavoxel.audio;

import org.ragnavoxel.audio.internal.Bus;
import org.ragnavoxel.audio.internal.Mixer;

/**
 * Voices that share a volume, such as a player sets in the options; elsewhere called a bus. {@link
 * Audio#group} gives one. Any thread may call it.
 */
public final class VolumeGroup {
    /** The name of the group that a voice starts in. */
    public static final String EFFECTS = "effects";

    /** The name of the group of {@link Audio#playMusic}. */
    public static final String MUSIC = "music";

    /** The name of the group for the sounds of menus. */
    public static final String INTERFACE = "interface";

    final Bus bus;

    private final String name;
    private final Mixer mixer;

    VolumeGroup(String name, Mixer mixer) {
        this.name = name;
        this.mixer = mixer;
        bus = new Bus(name.equals(MUSIC));
    }

    /** Returns its name. */
    public String name() {
        return name;
    }

    /** Returns the factor on its voices. */
    public float volume() {
        return bus.volume;
    }

    /** Sets the factor on its voices, from 0 to 4. By default 1. */
    public void setVolume(float volume) {
        bus.volume = Audio.requireVolume(volume);
    }

    /** Holds its voices where they are, or lets them go on. */
    public void setPaused(boolean paused) {
        bus.paused = paused;
    }

    /** Stops its voices. */
    public void stopAll() {
        mixer.stopAll(bus);
    }
}
