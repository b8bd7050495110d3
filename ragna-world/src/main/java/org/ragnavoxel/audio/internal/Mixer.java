package org.ragnavoxel.audio.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.voxel.query.VoxelReader;

/**
 * Gives the device's sources to music and the loudest voices, and keeps time for the others, so
 * that one that becomes audible goes on from where it would be. One thread updates and closes it.
 */
public final class Mixer implements AutoCloseable {
    /** A voice must be this much louder than another to take its source. */
    private static final float STEAL_FACTOR = 1.25f;

    /** How long voices wait for the device to open before their time begins to pass. */
    private static final double PATIENCE_SECONDS = 1;

    private final Connection connection;

    /** Guarded by this object's lock. Only the updating thread removes any. */
    private final List<Playback> all = new ArrayList<>();

    private final List<Playback> voices = new ArrayList<>();
    private final Acoustics acoustics = new Acoustics();
    private final Listener listener = new Listener();
    private volatile float volume = 1;
    private double waited;
    private boolean closed;

    Mixer(DeviceSource source) {
        connection = new Connection(source);
    }

    /** Returns a mixer that loads no native code. */
    public static Mixer silent() {
        return new Mixer(_ -> CompletableFuture.completedFuture(null));
    }

    /** Returns a mixer whose default device a worker opens when there is a first voice. */
    public static Mixer onDefaultDevice(JobSystem jobs) {
        return new Mixer(new SystemDevices(jobs));
    }

    public synchronized void add(Playback playback) {
        if (closed) {
            throw new IllegalStateException("The audio has been closed with its application");
        }
        all.add(playback);
    }

    public synchronized void stopAll() {
        all.forEach(Playback::stop);
    }

    public synchronized void stopAll(Bus bus) {
        all.stream().filter(voice -> voice.bus.equals(bus)).forEach(Playback::stop);
    }

    public synchronized void replace(Samples old, Samples replacement) {
        all.stream()
                .filter(voice -> voice.wanted.equals(old))
                .forEach(voice -> voice.wanted = replacement);
    }

    public void setDopplerFactor(float value) {
        listener.dopplerFactor = value;
    }

    public void setAcoustics(boolean value) {
        listener.acoustics = value;
    }

    public float volume() {
        return volume;
    }

    public void setVolume(float value) {
        volume = value;
    }

    public boolean hasDevice() {
        return connection.hasDevice();
    }

    boolean isOpening() {
        return connection.isOpening();
    }

    /** Updates it with no terrain. */
    public void update(Camera camera, double seconds) {
        update(camera, null, seconds);
    }

    /** Brings the device up to date with the voices and the camera, after a frame of a length. */
    public void update(Camera camera, @Nullable VoxelReader terrain, double seconds) {
        takeVoices();
        listener.follow(camera, seconds);
        Device open = connection.beginFrame(!voices.isEmpty(), seconds);
        boolean waiting = isOpening() && waited < PATIENCE_SECONDS;
        waited = isOpening() ? waited + seconds : 0;
        for (int i = 0; i < voices.size(); i++) {
            voices.get(i).hear(listener, seconds);
        }
        if (open != null) {
            acoustics.update(terrain, camera.position(), voices, seconds);
            open.setRoom(acoustics.room(), seconds);
        }
        for (int i = 0; i < voices.size(); i++) {
            Playback voice = voices.get(i);
            if (open == null) {
                voice.source = Playback.NO_SOURCE;
            }
            if (open != null && voice.source != Playback.NO_SOURCE) {
                open.follow(voice);
            } else if (voice.started) {
                voice.passSilently(seconds);
            }
            if (voice.source == Playback.NO_SOURCE && !voice.samples.equals(voice.wanted)) {
                voice.samples = voice.wanted;
                voice.passSilently(0);
            }
            voice.started |= !waiting;
        }
        if (open != null) {
            startAudible(open);
            open.endFrame(volume, seconds);
        }
    }

    /** Stops every voice and closes the device, for whose opening it may have to wait. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            stopAll();
        }
        connection.close();
    }

    private synchronized void takeVoices() {
        all.removeIf(voice -> !voice.isPlaying() && voice.source == Playback.NO_SOURCE);
        voices.clear();
        for (int i = 0; i < all.size(); i++) {
            voices.add(all.get(i));
        }
    }

    private void startAudible(Device open) {
        for (Playback next = extreme(false); next != null; next = extreme(false)) {
            if (!open.hasFreeSource()) {
                Playback quietest = extreme(true);
                if (quietest == null || next.rank() <= STEAL_FACTOR * quietest.rank()) {
                    return;
                }
                open.release(quietest);
            }
            open.start(next);
        }
    }

    /** Returns the quietest voice that has a source, or else the loudest that could use one. */
    private @Nullable Playback extreme(boolean sounding) {
        Playback found = null;
        for (int i = 0; i < voices.size(); i++) {
            Playback voice = voices.get(i);
            if (voice.isPlaying()
                    && (sounding || voice.gain > 0)
                    && (voice.source != Playback.NO_SOURCE) == sounding
                    && (found == null
                            || (sounding
                                    ? voice.rank() < found.rank()
                                    : voice.rank() > found.rank()))) {
                found = voice;
            }
        }
        return found;
    }
}
