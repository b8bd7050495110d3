package org.ragnavoxel.audio.internal;

import static org.lwjgl.openal.AL10.*;
import static org.lwjgl.openal.AL11.AL_SAMPLE_OFFSET;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.ShortBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import org.lwjgl.BufferUtils;
import org.ragnavoxel.audio.internal.decode.Decoders;
import org.ragnavoxel.audio.internal.decode.PcmReader;
import org.ragnavoxel.audio.internal.decode.SoundFile;
import org.ragnavoxel.files.internal.AssetFiles;

/**
 * Decodes a streamed voice a little ahead, and queues that on its source. It has a thread of its
 * own, so that music goes on while a frame is long or the workers are busy. This object's lock
 * guards the source's queue.
 */
final class Feeder {
    private static final System.Logger LOG = System.getLogger(Mixer.class.getName());
    private static final int BUFFERS = 8;
    private static final int BUFFERS_A_SECOND = 4;
    private static final Duration REST = Duration.ofMillis(25);
    private static final Duration CLOSING = Duration.ofSeconds(2);

    private record Queued(int buffer, int frames) {}

    private final Device device;
    private final Samples samples;
    private final Samples.Origin origin;
    private final int source;
    private final int[] buffers = new int[BUFFERS];
    private final Queue<Integer> spare = new ArrayDeque<>();
    private final Queue<Queued> queued = new ArrayDeque<>();
    private final Thread thread;
    private final ShortBuffer pending;

    /** The frames that have left the queue, counted from the start of the first lap. */
    private long played;

    private long lap;
    private boolean loops;
    private boolean paused;
    private boolean atEnd;
    private boolean failed;
    private volatile boolean cancelled;

    private Feeder(Device device, Playback voice, Samples.Origin origin, long frame) {
        this.device = device;
        this.origin = origin;
        samples = voice.samples;
        source = voice.source;
        loops = voice.loops;
        played = frame;
        pending =
                BufferUtils.createShortBuffer(
                        samples.rate() / BUFFERS_A_SECOND * samples.channels());
        alGenBuffers(buffers);
        for (int buffer : buffers) {
            spare.add(buffer);
        }
        thread =
                Thread.ofPlatform().daemon().name("ragna-sound-stream").unstarted(() -> run(frame));
    }

    /** Starts to play a voice on its source. The device's context must be current. */
    static Feeder start(Device device, Playback voice, Samples.Origin origin, long frame) {
        var feeder = new Feeder(device, voice, origin, frame);
        feeder.thread.start();
        return feeder;
    }

    /** Tells a voice its time, and stops it at its end. The context must be current. */
    synchronized void follow(Playback voice) {
        takeBack();
        long frame = played + (queued.isEmpty() ? 0 : alGetSourcei(source, AL_SAMPLE_OFFSET));
        // The next lap may be in the queue by the time that a loop is switched off.
        boolean overshot = !loops && frame / samples.frames() > lap;
        if (failed || overshot || (atEnd && queued.isEmpty() && !voice.loops)) {
            voice.stop();
        }
        lap = frame / samples.frames();
        loops = voice.loops;
        if (paused != voice.held) {
            paused = voice.held;
            if (paused) {
                alSourcePause(source);
            } else if (!queued.isEmpty()) {
                alSourcePlay(source);
            }
        }
        voice.seconds = (double) (frame % samples.frames()) / samples.rate();
    }

    synchronized boolean isFull() {
        return spare.isEmpty() || failed || (atEnd && !loops);
    }

    /** Frees the source for another voice. The context must be current. */
    synchronized void detach() {
        cancel();
        alSourceStop(source);
        alSourcei(source, AL_BUFFER, 0);
        alDeleteBuffers(buffers);
    }

    /** After this it never touches the device again. */
    synchronized void cancel() {
        cancelled = true;
        LockSupport.unpark(thread);
    }

    boolean hasEnded() {
        return !thread.isAlive();
    }

    void awaitEnd() {
        try {
            var _ = thread.join(CLOSING);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(long firstFrame) {
        try {
            for (long from = firstFrame; !cancelled; from = 0) {
                playFrom(from);
                awaitLoop();
            }
        } catch (IOException e) {
            LOG.log(Level.WARNING, AssetFiles.refusal("sound", origin.name(), e).getMessage());
        } finally {
            synchronized (this) {
                failed = true;
            }
        }
    }

    /** Opening anew finds the first sample in every format, which seeking does not. */
    private void playFrom(long frame) throws IOException {
        try (SoundFile file = origin.source().open();
                PcmReader reader = Decoders.open(file)) {
            int channels = samples.channels();
            if (reader.rate() != samples.rate() || reader.channels() != channels) {
                throw new IOException("its format has changed since it was opened");
            }
            long done = 0;
            for (long got = 1; got > 0 && done < frame && !cancelled; done += got) {
                got = reader.skip(Math.min(frame - done, samples.rate()));
            }
            short[] part = new short[pending.capacity()];
            for (int got;
                    !cancelled && (got = reader.read(part, pending.remaining() / channels)) > 0;
                    done += got) {
                if (!pending.put(part, 0, got * channels).hasRemaining()) {
                    flush();
                }
            }
            if (done == 0 && !cancelled) {
                throw new IOException("it has no samples");
            }
        }
    }

    /** A loop runs on in the same buffer, so it has no gap. */
    private void awaitLoop() {
        while (!cancelled && !goesOn()) {
            if (pending.position() > 0) {
                flush();
            } else {
                LockSupport.parkNanos(REST.toNanos());
            }
        }
    }

    private synchronized boolean goesOn() {
        atEnd = !loops && pending.position() == 0;
        return loops;
    }

    private void flush() {
        pending.flip();
        while (!offer()) {
            LockSupport.parkNanos(REST.toNanos());
        }
        pending.clear();
    }

    private synchronized boolean offer() {
        if (cancelled) {
            return true;
        }
        device.enter();
        try {
            takeBack();
            Integer buffer = spare.poll();
            if (buffer == null) {
                return false;
            }
            if (queued.isEmpty()) {
                // A source that has run dry would count all that it is given as played.
                alSourceRewind(source);
            }
            alBufferData(buffer, Device.formatOf(samples), pending, samples.rate());
            alSourceQueueBuffers(source, buffer);
            queued.add(new Queued(buffer, pending.limit() / samples.channels()));
            if (!paused && alGetSourcei(source, AL_SOURCE_STATE) != AL_PLAYING) {
                alSourcePlay(source);
            }
            return true;
        } finally {
            Device.leave();
        }
    }

    private void takeBack() {
        for (int done = alGetSourcei(source, AL_BUFFERS_PROCESSED); done > 0; done--) {
            var _ = alSourceUnqueueBuffers(source);
            Queued oldest = queued.remove();
            played += oldest.frames;
            spare.add(oldest.buffer);
        }
    }
}
