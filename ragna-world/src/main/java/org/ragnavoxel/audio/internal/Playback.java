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

    private static final double SOUND_METRES_A_SECOND = 343;

    /** A fade starts from here and not from silence, which would not be played. */
    private static final float FAINT = 1e-4f;

    // The mixer's own, which hear() brings up to date.
    Samples samples;
    final Vector3d place = new Vector3d();
    final Vector3f direction = new Vector3f();
    float gain;
    float speed;
    boolean loops;
    boolean held;
    boolean placed;
    int source = NO_SOURCE;
    double seconds;
    boolean started;
    boolean acoustic;
    final Muffling muffling = new Muffling();
    private final Tracker tracker = new Tracker();

    /** What it is to play once it has no source. */
    volatile Samples wanted;

    volatile Bus bus;

    private final Vector3d position = new Vector3d();
    private boolean positioned;
    private float volume = 1;
    private float pitch = 1;
    private float fullMetres = 4;
    private float silentMetres = 200;
    private boolean looping;
    private boolean paused;
    private boolean acoustics = true;

    /** From 0 to 1, and how fast that changes. */
    private double fade = 1;

    private double fadeRate;
    private volatile boolean ended;

    public Playback(Samples samples, Bus bus) {
        this.samples = samples;
        this.bus = bus;
        wanted = samples;
    }

    public void setBus(Bus value) {
        bus = value;
    }

    public synchronized void setAcoustics(boolean value) {
        acoustics = value;
    }

    public synchronized void fadeIn(double length) {
        fade = length == 0 ? 1 : 0;
        fadeRate = length == 0 ? 0 : 1 / length;
    }

    public synchronized void fadeOut(double length) {
        if (length == 0 || fade == 0) {
            stop();
        } else {
            fadeRate = -fade / length;
        }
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
    synchronized void hear(Listener listener, double elapsed) {
        Camera camera = listener.camera;
        speed = pitch;
        loops = looping;
        held = paused || bus.paused;
        placed = positioned;
        acoustic = positioned && acoustics && listener.acoustics;
        gain = held ? 0 : volume * bus.volume * faded(elapsed);
        direction.zero();
        if (positioned) {
            place.set(position);
            tracker.follow(position, elapsed);
            float distance = (float) position.distance(camera.position());
            float fadeMetres = Math.min(FADE * silentMetres, silentMetres - fullMetres);
            float left = Math.clamp((silentMetres - distance) / fadeMetres, 0, 1);
            gain *= distance <= fullMetres ? 1 : left * fullMetres / distance;
            if (distance > HEAD_METRES && gain > 0) {
                direction.set(
                        along(camera, camera.right()),
                        along(camera, camera.up()),
                        -along(camera, camera.forward()));
                direction.normalize();
                double scale = listener.dopplerFactor / (distance * SOUND_METRES_A_SECOND);
                speed *=
                        (float)
                                (machFactor(listener.tracker, camera, scale)
                                        / machFactor(tracker, camera, scale));
            }
        }
    }

    /** Returns its claim to a source. */
    float rank() {
        return bus.foremost && gain > 0 ? Float.POSITIVE_INFINITY : gain;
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

    /** A sine keeps the summed power of a rising and a sinking voice the same. */
    private float faded(double elapsed) {
        if (fadeRate < 0 || (started && !held)) {
            fade = Math.clamp(fade + fadeRate * elapsed, 0, 1);
        }
        if (fade == 0 && fadeRate < 0) {
            stop();
        }
        return Math.max(FAINT, (float) Math.sin(fade * Math.PI / 2));
    }

    /**
     * Returns 1 plus a speed along the line from the camera to the voice, as a share of sound's.
     */
    private double machFactor(Tracker mover, Camera camera, double scale) {
        return 1 + Math.clamp(along(camera, mover.velocity) * scale, -0.5, 0.5);
    }

    private double along(Camera camera, Vector3dc axis) {
        return (position.x - camera.position().x()) * axis.x()
                + (position.y - camera.position().y()) * axis.y()
                + (position.z - camera.position().z()) * axis.z();
    }
}
