package org.ragnavoxel.audio.internal;

import static org.lwjgl.openal.AL10.*;
import static org.lwjgl.openal.AL11.AL_SAMPLE_OFFSET;
import static org.lwjgl.openal.ALC10.*;
import static org.lwjgl.openal.EXTDisconnect.ALC_CONNECTED;
import static org.lwjgl.openal.EXTThreadLocalContext.alcSetThreadContext;
import static org.lwjgl.openal.SOFTDeferredUpdates.alDeferUpdatesSOFT;
import static org.lwjgl.openal.SOFTDeferredUpdates.alProcessUpdatesSOFT;
import static org.lwjgl.openal.SOFTSourceSpatialize.AL_SOURCE_SPATIALIZE_SOFT;

import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.lwjgl.openal.AL;
import org.lwjgl.openal.ALC;
import org.lwjgl.openal.ALCapabilities;
import org.ragnavoxel.core.internal.os.NativeCache;

/**
 * An OpenAL Soft device with its sources and buffers. Its context is current only for the calling
 * thread and only within a frame, so that two can live in one process.
 */
final class Device implements AutoCloseable {
    static {
        NativeCache.prepareLwjgl();
    }

    static final int SOURCES = 64;

    private static final System.Logger LOG = System.getLogger(Device.class.getName());
    private static final double KEEP_SECONDS = 30;
    private static final float MAX_GAIN = 16;

    private static final class Buffer {
        final int name;
        int users;
        double lastUsed;

        Buffer(int name) {
            this.name = name;
        }
    }

    private final long handle;
    private final long context;
    private final ALCapabilities capabilities;
    private final int[] freeSources = new int[SOURCES];
    private final Map<Samples, Buffer> buffers = new HashMap<>();
    private final Map<Playback, Feeder> feeders = new HashMap<>();
    private final List<Feeder> ending = new ArrayList<>();
    private final Effects effects;
    private int free = SOURCES;
    private double now;
    private double nextSweep;

    /** Takes over a device, and closes it on failure. The attributes end with a zero. */
    Device(long handle, int[] attributes) {
        this.handle = handle;
        context = alcCreateContext(handle, attributes);
        try {
            if (context == 0 || !alcSetThreadContext(context)) {
                throw new IllegalStateException("the sound device refused to start");
            }
            capabilities = AL.createCapabilities(ALC.createCapabilities(handle));
            alDistanceModel(AL_NONE);
            alGenSources(freeSources);
            for (int source : freeSources) {
                alSourcef(source, AL_MAX_GAIN, MAX_GAIN);
            }
            if (alGetError() != AL_NO_ERROR) {
                throw new IllegalStateException("the sound device has too few sources");
            }
            effects = new Effects();
            leave();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Loads the native code, and throws if there is no device. */
    static Device openDefault() {
        long handle = alcOpenDevice((ByteBuffer) null);
        if (handle == 0) {
            throw new IllegalStateException("no sound device was found");
        }
        return new Device(handle, new int[] {0});
    }

    /** Starts changes that are heard together, or returns false if the device is unplugged. */
    boolean beginFrame() {
        if (alcGetInteger(handle, ALC_CONNECTED) == ALC_FALSE) {
            return false;
        }
        enter();
        alDeferUpdatesSOFT();
        return true;
    }

    void endFrame(float volume, double seconds) {
        alListenerf(AL_GAIN, volume);
        alProcessUpdatesSOFT();
        now += seconds;
        if (now >= nextSweep) {
            nextSweep = now + 1;
            buffers.values().removeIf(this::deleteIfUnused);
            ending.removeIf(Feeder::hasEnded);
        }
        leave();
    }

    void setRoom(Room room, double seconds) {
        effects.setRoom(room, seconds);
    }

    /** Returns whether each stream has decoded as far ahead as it can. */
    boolean streamsAreFull() {
        return feeders.values().stream().allMatch(Feeder::isFull);
    }

    int bufferCount() {
        return buffers.size();
    }

    boolean hasFreeSource() {
        return free > 0;
    }

    /** Plays a voice from its own time on a free source, or stops it if there is no memory. */
    void start(Playback voice) {
        Samples samples = voice.samples;
        long frame = Math.min(Math.round(voice.seconds * samples.rate()), samples.frames() - 1);
        if (samples.origin != null) {
            voice.source = freeSources[--free];
            configure(voice);
            feeders.put(voice, Feeder.start(this, voice, samples.origin, frame));
            return;
        }
        Buffer buffer = buffers.get(samples);
        if (buffer == null) {
            var _ = alGetError();
            buffer = new Buffer(alGenBuffers());
            alBufferData(buffer.name, formatOf(samples), samples.values, samples.rate());
            if (alGetError() != AL_NO_ERROR) {
                LOG.log(
                        Level.WARNING,
                        "The sound device has no room for a sound, which is left out");
                alDeleteBuffers(buffer.name);
                voice.stop();
                return;
            }
            buffers.put(samples, buffer);
        }
        buffer.users++;
        voice.source = freeSources[--free];
        alSourcei(voice.source, AL_BUFFER, buffer.name);
        alSourcei(voice.source, AL_SAMPLE_OFFSET, (int) frame);
        configure(voice);
        alSourcePlay(voice.source);
    }

    /** Passes on a voice's changes, and frees its source once it is over or cannot be heard. */
    void follow(Playback voice) {
        Feeder feeder = feeders.get(voice);
        if (feeder != null) {
            feeder.follow(voice);
        } else {
            voice.seconds =
                    (double) alGetSourcei(voice.source, AL_SAMPLE_OFFSET) / voice.samples.rate();
            if (alGetSourcei(voice.source, AL_SOURCE_STATE) == AL_STOPPED) {
                voice.stop();
            }
        }
        // A paused stream keeps its source, since to find its place again takes time.
        boolean needed = voice.gain > 0 || (feeder != null && voice.held);
        if (voice.isPlaying() && needed && voice.samples.equals(voice.wanted)) {
            configure(voice);
        } else {
            release(voice);
        }
    }

    void release(Playback voice) {
        Feeder feeder = feeders.remove(voice);
        if (feeder != null) {
            feeder.detach();
            ending.add(feeder);
        } else {
            alSourceStop(voice.source);
            alSourcei(voice.source, AL_BUFFER, 0);
            Buffer buffer = Objects.requireNonNull(buffers.get(voice.samples));
            buffer.users--;
            buffer.lastUsed = now;
        }
        freeSources[free++] = voice.source;
        voice.source = Playback.NO_SOURCE;
    }

    static int formatOf(Samples samples) {
        return samples.channels() == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16;
    }

    /** Makes the context current for the calling thread, until {@link #leave}. */
    void enter() {
        alcSetThreadContext(context);
        AL.setCurrentThread(capabilities);
    }

    /** Closing the device frees its sources and buffers. */
    @Override
    public void close() {
        ending.addAll(feeders.values());
        ending.forEach(Feeder::cancel);
        ending.forEach(Feeder::awaitEnd);
        leave();
        if (context != 0) {
            alcDestroyContext(context);
        }
        alcCloseDevice(handle);
    }

    private void configure(Playback voice) {
        int source = voice.source;
        alSourcef(source, AL_GAIN, voice.gain * voice.muffling.gain());
        effects.apply(voice);
        alSourcef(source, AL_PITCH, voice.speed);
        alSourcei(
                source,
                AL_LOOPING,
                voice.loops && !voice.samples.isStreamed() ? AL_TRUE : AL_FALSE);
        alSourcei(source, AL_SOURCE_SPATIALIZE_SOFT, voice.placed ? AL_TRUE : AL_FALSE);
        alSource3f(source, AL_POSITION, voice.direction.x, voice.direction.y, voice.direction.z);
    }

    private boolean deleteIfUnused(Buffer buffer) {
        boolean unused = buffer.users == 0 && now - buffer.lastUsed >= KEEP_SECONDS;
        if (unused) {
            alDeleteBuffers(buffer.name);
        }
        return unused;
    }

    static void leave() {
        AL.setCurrentThread(null);
        alcSetThreadContext(0);
    }
}
