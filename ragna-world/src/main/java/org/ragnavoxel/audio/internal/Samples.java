package org.ragnavoxel.audio.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Interleaved 16-bit samples of one or two channels. Immutable, and known by identity. */
public final class Samples {
    /** 256 MiB, or 25 minutes of stereo at 44,100 Hz. */
    static final int MAX_VALUES = 128 << 20;

    private static final int MIN_RATE = 1000;
    private static final int MAX_RATE = 384_000;

    final short[] values;
    private final int channels;
    private final int rate;

    Samples(short[] values, int channels, int rate) {
        this.values = values;
        this.channels = channels;
        this.rate = rate;
    }

    public static Samples of(int rate, float[]... channels) {
        int frames = channels[0].length;
        try {
            check(channels.length, rate, (long) frames * channels.length);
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
                values[frame * channels.length + channel] = quantise(sample);
            }
        }
        return new Samples(values, channels.length, rate);
    }

    /** Reads a file by what it holds, whatever its name, or throws with the reason. */
    public static Samples decode(byte[] bytes) throws IOException {
        return switch (tag(bytes, 0)) {
            case "RIFF" -> WavReader.read(bytes);
            case "OggS" -> VorbisReader.read(bytes);
            default -> throw new IOException("it is neither a WAV nor an Ogg Vorbis file");
        };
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

    int frames() {
        return values.length / channels;
    }

    static void check(int channels, int rate, long values) throws IOException {
        if (channels < 1 || channels > 2) {
            throw new IOException("it has " + channels + " channels, and must have 1 or 2");
        }
        if (rate < MIN_RATE || rate > MAX_RATE) {
            throw new IOException("its rate is " + rate + " Hz, and must be from 1,000 to 384,000");
        }
        if (values <= 0) {
            throw new IOException("it has no samples");
        }
        if (values > MAX_VALUES) {
            throw new IOException("its samples would take more than 256 MiB");
        }
    }

    static short quantise(double sample) {
        return (short) Math.clamp(Math.round(sample * 32_768), Short.MIN_VALUE, Short.MAX_VALUE);
    }

    /** Returns four bytes as text, or nothing if the file ends first. */
    static String tag(byte[] bytes, int at) {
        return at > bytes.length - 4 ? "" : new String(bytes, at, 4, StandardCharsets.ISO_8859_1);
    }
}
