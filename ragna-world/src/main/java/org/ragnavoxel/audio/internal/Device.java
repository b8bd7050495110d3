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
import java.util.HashMap;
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
        alcSetThreadContext(context);
        AL.setCurrentThread(capabilities);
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
        }
        leave();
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
        Buffer buffer = buffers.get(samples);
        if (buffer == null) {
            var _ = alGetError();
            buffer = new Buffer(alGenBuffers());
            int format = samples.channels() == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16;
            alBufferData(buffer.name, format, samples.values, samples.rate());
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
        int frame = (int) Math.round(voice.seconds * samples.rate());
        alSourcei(voice.source, AL_SAMPLE_OFFSET, Math.min(frame, samples.frames() - 1));
        configure(voice);
        alSourcePlay(voice.source);
    }

    /** Passes on a voice's changes, and frees its source once it is over or cannot be heard. */
    void follow(Playback voice) {
        voice.seconds =
                (double) alGetSourcei(voice.source, AL_SAMPLE_OFFSET) / voice.samples.rate();
        if (alGetSourcei(voice.source, AL_SOURCE_STATE) == AL_STOPPED) {
            voice.stop();
        }
        if (voice.isPlaying() && voice.gain > 0) {
            configure(voice);
        } else {
            release(voice);
        }
    }

    void release(Playback voice) {
        alSourceStop(voice.source);
        alSourcei(voice.source, AL_BUFFER, 0);
        freeSources[free++] = voice.source;
        voice.source = Playback.NO_SOURCE;
        Buffer buffer = Objects.requireNonNull(buffers.get(voice.samples));
        buffer.users--;
        buffer.lastUsed = now;
    }

    /** Closing the device frees its sources and buffers. */
    @Override
    public void close() {
        leave();
        if (context != 0) {
            alcDestroyContext(context);
        }
        alcCloseDevice(handle);
    }

    private static void configure(Playback voice) {
        int source = voice.source;
        alSourcef(source, AL_GAIN, voice.gain);
        alSourcef(source, AL_PITCH, voice.speed);
        alSourcei(source, AL_LOOPING, voice.loops ? AL_TRUE : AL_FALSE);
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

    private static void leave() {
        AL.setCurrentThread(null);
        alcSetThreadContext(0);
    }
}
