package org.ragnavoxel.audio;

import org.joml.Vector3dc;
import org.ragnavoxel.audio.internal.Playback;

/**
 * One playing of a sound. It starts, and each change takes effect, at the end of the frame, so
 * settings chained onto {@link Audio#play} hold from its first sample. A voice that is let go of
 * plays on, and one that has ended ignores changes. Any thread may call it.
 */
public final class Voice {
    private static final float MAX_PITCH = 8;

    private final Playback playback;

    Voice(Playback playback) {
        this.playback = playback;
    }

    /** Sets the factor on its samples, from 0 to 4. By default 1. */
    public Voice setVolume(float volume) {
        playback.setVolume(Audio.requireVolume(volume));
        return this;
    }

    /** Sets how fast, and so how high, it plays, from 1/8 to 8. By default 1. */
    public Voice setPitch(float pitch) {
        if (!(pitch >= 1 / MAX_PITCH && pitch <= MAX_PITCH)) {
            throw new IllegalArgumentException("A pitch must be from 1/8 to 8, not " + pitch);
        }
        playback.setPitch(pitch);
        return this;
    }

    /** Sets whether it starts again at its end, with no gap. By default false. */
    public Voice setLooping(boolean looping) {
        playback.setLooping(looping);
        return this;
    }

    /** Holds it where it is, or lets it go on. */
    public Voice setPaused(boolean paused) {
        playback.setPaused(paused);
        return this;
    }

    /** Moves it to a volume group. By default it is among the effects. */
    public Voice setGroup(VolumeGroup group) {
        playback.setBus(group.bus);
        return this;
    }

    /**
     * Sets whether the terrain muffles it and gives it reverb, if it has a position. By default
     * true.
     */
    public Voice setAcoustics(boolean enabled) {
        playback.setAcoustics(enabled);
        return this;
    }

    /** Has it rise from silence to its volume. */
    public Voice fadeIn(double seconds) {
        playback.fadeIn(requireFade(seconds));
        return this;
    }

    /** Has it sink to silence from where it is, and then end. */
    public void fadeOut(double seconds) {
        playback.fadeOut(requireFade(seconds));
    }

    /**
     * Makes it come from a point in world metres. Moving it in each frame or step shifts its pitch.
     */
    public Voice setPosition(double x, double y, double z) {
        if (!Double.isFinite(x * x + y * y + z * z)) {
            throw new IllegalArgumentException(
                    "A sound's position must be finite, not (%s, %s, %s)".formatted(x, y, z));
        }
        playback.setPosition(x, y, z);
        return this;
    }

    /** Makes it come from a point in world metres. */
    public Voice setPosition(Vector3dc metres) {
        return setPosition(metres.x(), metres.y(), metres.z());
    }

    /**
     * Sets how far a voice with a position carries. By default 4 m and 200 m.
     *
     * @param fullMetres within this it has its whole volume, and at twice this about half
     * @param silentMetres from here on it is silent
     */
    public Voice setRange(float fullMetres, float silentMetres) {
        if (!(fullMetres > 0 && silentMetres > fullMetres && Float.isFinite(silentMetres))) {
            throw new IllegalArgumentException(
                    "A sound's range needs 0 < fullMetres < silentMetres, both finite, not %s and %s"
                            .formatted(fullMetres, silentMetres));
        }
        playback.setRange(fullMetres, silentMetres);
        return this;
    }

    /** Ends it for good. Stopping twice is harmless. */
    public void stop() {
        playback.stop();
    }

    /** Returns whether it has neither reached its end nor been stopped, audible or not. */
    public boolean isPlaying() {
        return playback.isPlaying();
    }

    private static double requireFade(double seconds) {
        if (!(seconds >= 0 && Double.isFinite(seconds))) {
            throw new IllegalArgumentException(
                    "A fade's seconds must be finite and at least 0, not " + seconds);
        }
        return seconds;
    }
}
