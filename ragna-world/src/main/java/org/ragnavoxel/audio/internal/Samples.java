package org.ragnavoxel.audio.internal;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.audio.internal.decode.Decoders;
import org.ragnavoxel.audio.internal.decode.Downmix;
import org.ragnavoxel.audio.internal.decode.PcmReader;
import org.ragnavoxel.audio.internal.decode.SoundFile;

/**
 * Interleaved 16-bit samples of one or two channels, or else the file from which each voice decodes
 * them as it plays. Immutable, and known by identity.
 */
public final class Samples {
    /** 256 MiB, or 25 minutes of stereo at 44,100 Hz. */
    private static final int MAX_VALUES = 128 << 20;

    /** 4 MiB, or 24 s of stereo. A longer sound is kept as its file, if that is much smaller. */
    private static final int SHORT_VALUES = 2 << 20;

    private static final int FRAMES_A_READ = 8192;
    private static final int MIN_RATE = 1000;
    private static final int MAX_RATE = 384_000;

    /** Where a streamed sound comes from, and what errors call it. */
    record Origin(String name, SoundFile.Source source) {}

    /** Empty if it is streamed. */
    final short[] values;

    final @Nullable Origin origin;
    private final long frames;
    private final int channels;
    private final int rate;

    private Samples(short[] values, int channels, int rate) {
        this.values = values;
        this.channels = channels;
        this.rate = rate;
        origin = null;
        frames = values.length / channels;
    }

    private Samples(Origin origin, PcmReader reader, long frames) {
        this.origin = origin;
        this.frames = frames;
        values = new short[0];
        channels = reader.channels();
        rate = reader.rate();
    }

    public static Samples of(int rate, float[]... channels) {
        int frames = channels[0].length;
        try {
            check(rate, frames);
            if ((long) frames * channels.length > MAX_VALUES) {
                throw new IOException("its samples would take more than 256 MiB");
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot make the sound: " + e.getMessage(), e);
        }
        short[] values = new short[frames * channels.length];
        for (int channel = 0; channel < channels.length; channel++) {
            if (channels[channel].length != frames) {
                throw new IllegalArgumentException(
                        "The channels have %s and %s samples"
                                .formatted(frames, channels[channel].length));
            }
            for (int frame = 0; frame < frames; frame++) {
                float sample = channels[channel][frame];
                if (Float.isNaN(sample)) {
                    throw new IllegalArgumentException("Sample " + frame + " is NaN");
                }
                values[frame * channels.length + channel] = Downmix.quantise(sample);
            }
        }
        return new Samples(values, channels.length, rate);
    }

    /** Reads all of a file, or throws with the reason. */
    public static Samples decode(String name, byte[] bytes) throws IOException {
        long most = Math.clamp(bytes.length * 5L / 8, SHORT_VALUES, MAX_VALUES);
        try (PcmReader reader = Decoders.open(SoundFile.of(bytes))) {
            int channels = reader.channels();
            short[] part = new short[FRAMES_A_READ * channels];
            short[] values = new short[(int) Math.min(bytes.length / 2, most)];
            int end = 0;
            for (int got; (got = channels * reader.read(part, FRAMES_A_READ)) > 0; end += got) {
                if (end + got > most) {
                    byte[] kept = bytes.clone();
                    return streamed(
                            new Origin(name, () -> SoundFile.of(kept)),
                            reader,
                            (end + got) / channels);
                }
                if (end + got > values.length) {
                    values = Arrays.copyOf(values, (int) Math.min(2L * end + got, most));
                }
                System.arraycopy(part, 0, values, end, got);
            }
            check(reader.rate(), end);
            return new Samples(Arrays.copyOf(values, end), channels, reader.rate());
        }
    }

    /** Reads a file through once, to find its length and any damage, and keeps none of it. */
    public static Samples stream(String name, SoundFile.Source source) throws IOException {
        try (SoundFile file = source.open();
                PcmReader reader = Decoders.open(file)) {
            return streamed(new Origin(name, source), reader, 0);
        }
    }

    public boolean isStreamed() {
        return origin != null;
    }

    public int channels() {
        return channels;
    }

    public int rate() {
        return rate;
    }

    public double seconds() {
        return (double) frames() / rate;
    }

    long frames() {
        return frames;
    }

    private static Samples streamed(Origin origin, PcmReader reader, long framesRead)
            throws IOException {
        long frames = framesRead + reader.skip(Long.MAX_VALUE);
        check(reader.rate(), frames);
        return new Samples(origin, reader, frames);
    }

    private static void check(int rate, long length) throws IOException {
        if (rate < MIN_RATE || rate > MAX_RATE) {
            throw new IOException("its rate is " + rate + " Hz, and must be from 1,000 to 384,000");
        }
        if (length == 0) {
            throw new IOException("it has no samples");
        }
    }
}
