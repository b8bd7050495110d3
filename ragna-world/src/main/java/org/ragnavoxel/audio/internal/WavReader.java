package org.ragnavoxel.audio.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads WAV files of integers of 8 to 32 bits, or of floats. */
final class WavReader {
    private static final int INTEGERS = 1;
    private static final int FLOATS = 3;
    private static final int EXTENSIBLE = 0xFFFE;
    private static final int FORMAT_BYTES = 16;
    private static final int SUBFORMAT_AT = 24;

    /** What a program that writes to a pipe gives as the length of its samples. */
    private static final long UNKNOWN_LENGTH = 0xFFFF_FFFFL;

    private WavReader() {}

    static Samples read(byte[] bytes) throws IOException {
        if (!Samples.tag(bytes, 8).equals("WAVE")) {
            throw new IOException("it is a RIFF file, but holds no WAV sound");
        }
        ByteBuffer format = chunk(bytes, "fmt ");
        if (format.limit() < FORMAT_BYTES) {
            throw new IOException("its format is cut short");
        }
        int encoding = format.getChar(0);
        if (encoding == EXTENSIBLE && format.limit() >= SUBFORMAT_AT + 2) {
            encoding = format.getChar(SUBFORMAT_AT);
        }
        int channels = format.getChar(2);
        int rate = format.getInt(4);
        int bits = format.getChar(14);
        boolean floats = encoding == FLOATS && (bits == 32 || bits == 64);
        if (!floats && !(encoding == INTEGERS && bits % 8 == 0 && bits >= 8 && bits <= 32)) {
            throw new IOException(
                    "it has encoding %s at %s bits; save it as PCM or as floats"
                            .formatted(encoding, bits));
        }
        ByteBuffer data = chunk(bytes, "data");
        int size = bits / 8;
        Samples.check(channels, rate, data.limit() / size);
        if (data.limit() % (size * channels) != 0) {
            throw new IOException("it ends in the middle of a sample");
        }
        short[] values = new short[data.limit() / size];
        for (int i = 0; i < values.length; i++) {
            values[i] = floats ? floatAt(data, i * size, size) : integerAt(data, i * size, size);
        }
        return new Samples(values, channels, rate);
    }

    private static ByteBuffer chunk(byte[] bytes, String name) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (long at = 12; at + 8 <= bytes.length; ) {
            long length = Integer.toUnsignedLong(file.getInt((int) at + 4));
            long left = bytes.length - at - 8;
            if (Samples.tag(bytes, (int) at).equals(name)) {
                if (length > left && length != UNKNOWN_LENGTH) {
                    throw new IOException(
                            "it is cut short: its '%s' chunk has %s of %s bytes"
                                    .formatted(name.strip(), left, length));
                }
                return file.slice((int) at + 8, (int) Math.min(length, left)).order(file.order());
            }
            at += 8 + length + (length & 1);
        }
        throw new IOException("it is cut short or damaged: it has no '" + name.strip() + "' chunk");
    }

    /** Samples of 8 bits are unsigned; of longer ones the highest 16 bits are kept. */
    private static short integerAt(ByteBuffer data, int at, int size) {
        return size == 1
                ? (short) (((data.get(at) & 255) - 128) << 8)
                : data.getShort(at + size - 2);
    }

    private static short floatAt(ByteBuffer data, int at, int size) throws IOException {
        double sample = size == Float.BYTES ? data.getFloat(at) : data.getDouble(at);
        if (!Double.isFinite(sample)) {
            throw new IOException("sample " + at / size + " is " + sample);
        }
        return Samples.quantise(sample);
    }
}
