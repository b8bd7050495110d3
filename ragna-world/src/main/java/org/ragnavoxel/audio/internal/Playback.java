package org.ragnavoxel.audio.internal;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.ragnavoxel.render.Camera;

/** What a game asks of one voice, from any thread, and what the mixer makes of it in each frame. */
public final class Playback {
    static final int NO_SOURCE = 0;

    /** The share of its range over which a voice fades to nothing, unless less is left. */
    private static final float FADE = 0.25f;

    /** Nearer than this a voice has no direction. */
    private static final float HEAD_METRES = 0.05f;

    final Samples samples;

    // The mixer's own, which hear() brings up to date.
    final Vector3f direction = new Vector3f();
    float gain;
    float speed;
    boolean loops;
    boolean held;
    boolean placed;
    int source = NO_SOURCE;
    double seconds;
    boolean started;

    private final Vector3d position = new Vector3d();
    private boolean positioned;
    private float volume = 1;
    private float pitch = 1;
    private float fullMetres = 4;
    private float silentMetres = 200;
    private boolean looping;
    private boolean paused;
    private volatile boolean ended;

    public Playback(Samples samples) {
        this.samples = samples;
    }

    public synchronized void setVolume(float value) {
        volume = value;
    }

    public synchronized void setPitch(float value) {
        pitch = value;
    }

    public synchronized void setLooping(boolean value) {
        looping = value;
    }

    public synchronized void setPaused(boolean value) {
        paused = value;
    }

    public synchronized void setPosition(double x, double y, double z) {
        position.set(x, y, z);
        positioned = true;
    }

    public synchronized void setRange(float full, float silent) {
        fullMetres = full;
        silentMetres = silent;
    }

    public void stop() {
        ended = true;
    }

    public boolean isPlaying() {
        return !ended;
    }

    /**
     * Works out how the voice reaches a camera. Its direction is in the camera's own axes, from a
     * difference of doubles, so neither the floating origin nor the distance from zero matters.
     */
    synchronized void hear(Camera camera) {
        speed = pitch;
        loops = looping;
        held = paused;
        placed = positioned;
        gain = paused ? 0 : volume;
        direction.zero();
        if (positioned) {
            float distance = (float) position.distance(camera.position());
            float fadeMetres = Math.min(FADE * silentMetres, silentMetres - fullMetres);
            float fade = Math.clamp((silentMetres - distance) / fadeMetres, 0, 1);
            gain *= distance <= fullMetres ? 1 : fade * fullMetres / distance;
            if (distance > HEAD_METRES && gain > 0) {
                direction.set(
                        along(camera, camera.right()),
                        along(camera, camera.up()),
                        -along(camera, camera.forward()));
                direction.normalize();
            }
        }
    }

    /** Lets time pass for a voice that no source plays. */
    void passSilently(double elapsed) {
        seconds += held ? 0 : elapsed * speed;
        if (loops) {
            seconds %= samples.seconds();
        } else if (seconds >= samples.seconds()) {
            stop();
        }
    }

    private double along(Camera camera, Vector3dc axis) {
        return (position.x - camera.position().x()) * axis.x()
                + (position.y - camera.position().y()) * axis.y()
                + (position.z - camera.position().z()) * axis.z();
    }
}
