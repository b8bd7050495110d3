package org.ragnavoxel.net.internal.terrain;

import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.bytes.Envelope;

/** Deflates bytes where that makes them fewer: their plain length or else 0, and the content. */
final class Packing {
    private static final int LEAST_TO_DEFLATE = 24;

    /** Deflate cannot make more bytes than this out of one. */
    private static final int MAX_RATIO = 1032;

    private Packing() {}

    static byte[] pack(ByteWriter content) {
        byte[] plain = content.toArray();
        if (plain.length >= LEAST_TO_DEFLATE) {
            byte[] packed = new byte[plain.length];
            try (var deflater = new Deflater(Deflater.BEST_SPEED, true)) {
                deflater.setInput(plain);
                deflater.finish();
                int length = deflater.deflate(packed);
                if (deflater.finished()) {
                    return new ByteWriter()
                            .unsigned(plain.length)
                            .raw(Arrays.copyOf(packed, length))
                            .toArray();
                }
            }
        }
        return new ByteWriter().unsigned(0).raw(plain).toArray();
    }

    /** Returns the length that some bytes say that they unpack to. */
    static int plainLength(byte[] packed) {
        return Math.max(new ByteReader(packed).upTo(Integer.MAX_VALUE), packed.length);
    }

    static ByteReader unpack(byte[] packed, int mostBytes) {
        var in = new ByteReader(packed);
        int length = in.upTo((int) Math.min(mostBytes, (long) MAX_RATIO * packed.length));
        if (length == 0) {
            return in;
        }
        Envelope.requireRoom(length);
        byte[] plain = new byte[length];
        try (var inflater = new Inflater(true)) {
            inflater.setInput(in.rest());
            if (inflater.inflate(plain) != length) {
                throw ByteReader.damaged("they unpack to fewer than they say");
            }
            return new ByteReader(plain);
        } catch (DataFormatException e) {
            throw new IllegalArgumentException("The bytes are damaged: they do not unpack", e);
        }
    }
}
