package org.ragnavoxel.audio.internal.decode;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/**
 * Reads WAV files of integers of up to 32 bits, or of floats. They need no decoder, and the small
 * libraries at hand can neither stream them nor read floats of 64 bits.
 */
final class WavReader implements PcmReader {
    private static final int INTEGERS = 1;
    private static final int FLOATS = 3;
    private static final int EXTENSIBLE = 0xFFFE;
    private static final int FORMAT_BYTES = 16;
    private static final int MASK_AT = 20;
    private static final int SUBFORMAT_AT = 24;

    /** The channel masks that go without saying, for up to eight channels. */
    private static final int[] USUAL_MASKS = {0, 0x4, 0x3, 0x7, 0x33, 0x37, 0x3F, 0x70F, 0x63F};

    /** A program that writes to a pipe gives about 2 or 4 GiB as the length, or else 0. */
    private static final long UNKNOWN_LENGTH = 0x7FFF_0000L;

    private static final int VALUES_A_READ = 16_384;

    private record Chunk(long start, long length) {}

    private final SoundFile file;
    private final int rate;
    private final int fileChannels;
    private final int size;

    /** arecord keeps 24 bits in the lower three of four bytes. */
    private final int stride;

    private final boolean floats;
    private final Downmix downmix;
    private final float[] values = new float[VALUES_A_READ];
    private long position;
    private long framesLeft;

    private WavReader(SoundFile file, ByteBuffer format, boolean floats, Chunk data)
            throws IOException {
        this.file = file;
        this.floats = floats;
        fileChannels = format.getChar(2);
        rate = format.getInt(4);
        size = Math.ceilDiv(format.getChar(14), 8);
        boolean padded = size == 3 && format.getChar(12) == 4 * fileChannels;
        stride = padded ? 4 : size;
        int given = isExtensible(format) ? format.getInt(MASK_AT) : 0;
        int mask =
                given == 0 && fileChannels < USUAL_MASKS.length ? USUAL_MASKS[fileChannels] : given;
        downmix =
                new Downmix(
                        fileChannels,
                        IntStream.range(0, 32).filter(bit -> (mask >> bit & 1) != 0).toArray());
        position = data.start;
        framesLeft = data.length / ((long) stride * fileChannels);
    }

    static PcmReader open(SoundFile file) throws IOException {
        Chunk described = chunk(file, "fmt ");
        Chunk data = chunk(file, "data");
        if (described.length < FORMAT_BYTES) {
            throw new IOException("its format is cut short");
        }
        ByteBuffer format =
                file.read(described.start, (int) Math.min(described.length, SUBFORMAT_AT + 2));
        int encoding = format.getChar(isExtensible(format) ? SUBFORMAT_AT : 0);
        int bits = format.getChar(14);
        boolean floats = encoding == FLOATS && (bits == 32 || bits == 64);
        return floats || (encoding == INTEGERS && bits >= 1 && bits <= 32)
                ? new WavReader(file, format, floats, data)
                : Decoders.imported(
                        file, "it has encoding %s at %s bits".formatted(encoding, bits));
    }

    @Override
    public int rate() {
        return rate;
    }

    @Override
    public int channels() {
        return downmix.channels();
    }

    @Override
    public int read(short[] into, int wanted) throws IOException {
        long from = position;
        int frames = (int) skip(Math.min(wanted, values.length / fileChannels));
        ByteBuffer data = file.read(from, (int) (position - from));
        for (int i = 0; i < frames * fileChannels; i++) {
            values[i] = floats ? floatAt(data, i * stride) : integerAt(data, i * stride) / 32_768f;
        }
        downmix.mix(values, frames, into);
        return frames;
    }

    @Override
    public long skip(long wanted) {
        long frames = Math.min(wanted, framesLeft);
        framesLeft -= frames;
        position += frames * stride * fileChannels;
        return frames;
    }

    @Override
    public void close() {}

    private static boolean isExtensible(ByteBuffer format) {
        return format.getChar(0) == EXTENSIBLE && format.limit() >= SUBFORMAT_AT + 2;
    }

    private static Chunk chunk(SoundFile file, String name) throws IOException {
        for (long at = 12; at + 8 <= file.size(); ) {
            long length = Integer.toUnsignedLong(file.read(at + 4, 4).getInt());
            long left = file.size() - at - 8;
            if (file.text(at, 4).equals(name)) {
                if (length > left && length < UNKNOWN_LENGTH) {
                    throw new IOException(
                            "it is cut short: its '%s' chunk has %s of %s bytes"
                                    .formatted(name.strip(), left, length));
                }
                boolean unfinished = length == 0 && file.read(4, 4).getInt() != file.size() - 8;
                return new Chunk(at + 8, unfinished ? left : Math.min(length, left));
            }
            at += 8 + length + (length & 1);
        }
        throw new IOException("it is cut short or damaged: it has no '" + name.strip() + "' chunk");
    }

    /** Samples of 8 bits are unsigned; of longer ones the highest 16 bits are kept. */
    private int integerAt(ByteBuffer data, int at) {
        return size == 1 ? ((data.get(at) & 255) - 128) << 8 : data.getShort(at + size - 2);
    }

    private float floatAt(ByteBuffer data, int at) throws IOException {
        double sample = size == Float.BYTES ? data.getFloat(at) : data.getDouble(at);
        if (!Double.isFinite(sample)) {
            throw new IOException("a sample is " + sample);
        }
        return (float) sample;
    }
}
