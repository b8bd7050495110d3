package org.ragnavoxel.voxel.internal.bytes;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/**
 * What is around every public byte form: a byte that says what it holds, the content's length if it
 * is deflated and else 0, the content, and the CRC-32C of all that. A form that changes gets a new
 * byte.
 */
public enum Envelope {
    VOLUME('V', "a voxel volume"),
    EDIT('E', "an edit"),
    LIQUIDS('L', "moving liquids"),
    APPEARANCE('A', "the appearance of materials");

    static final int MAX_BYTES = 1 << 30;

    /** Shorter content does not get shorter. */
    private static final int LEAST_TO_DEFLATE = 64;

    /** Deflate cannot make more bytes than this out of one. */
    private static final int MAX_RATIO = 1032;

    private final char tag;
    private final String what;

    Envelope(char tag, String what) {
        this.tag = tag;
        this.what = what;
    }

    /** Refuses content that would take more than a quarter of the heap once it is read. */
    public static void requireRoom(long bytes) {
        long most = Math.min(Runtime.getRuntime().maxMemory() / 4, MAX_BYTES);
        if (bytes > most) {
            throw new IllegalArgumentException(
                    "The bytes unpack to over %d MiB, which is more than this heap has room for"
                            .formatted(most >> 20));
        }
    }

    public byte[] seal(ByteWriter content) {
        byte[] plain = content.toArray();
        byte[] packed = new byte[plain.length];
        int length = plain.length < LEAST_TO_DEFLATE ? -1 : deflate(plain, packed);
        var out = new ByteWriter().unsigned(tag);
        if (length < 0) {
            out.unsigned(0).raw(plain, plain.length);
        } else {
            out.unsigned(plain.length).raw(packed, length);
        }
        byte[] sealed = out.raw(new byte[Integer.BYTES], Integer.BYTES).toArray();
        littleEndian(sealed).putInt(sealed.length - Integer.BYTES, checksum(sealed));
        return sealed;
    }

    public ByteReader open(byte[] sealed) {
        if (sealed.length < 2 + Integer.BYTES || sealed[0] != tag) {
            throw new IllegalArgumentException(
                    "The bytes are not " + what + " of this version of the engine");
        }
        int end = sealed.length - Integer.BYTES;
        if (littleEndian(sealed).getInt(end) != checksum(sealed)) {
            throw ByteReader.damaged("their checksum is wrong");
        }
        ByteBuffer content = ByteBuffer.wrap(sealed, 1, end - 1);
        var in = new ByteReader(content);
        int length = in.upTo((int) Math.min((long) MAX_RATIO * end, MAX_BYTES));
        return length == 0 ? in : new ByteReader(inflate(content, length));
    }

    /** Returns the packed length, or -1 if nothing is gained. */
    private static int deflate(byte[] plain, byte[] packed) {
        try (var deflater = new Deflater(Deflater.BEST_SPEED, true)) {
            deflater.setInput(plain);
            deflater.finish();
            int length = deflater.deflate(packed);
            return deflater.finished() ? length : -1;
        }
    }

    private static byte[] inflate(ByteBuffer packed, int length) {
        requireRoom(length);
        byte[] plain = new byte[length];
        try (var inflater = new Inflater(true)) {
            inflater.setInput(packed);
            if (inflater.inflate(plain) != length) {
                throw ByteReader.damaged("they unpack to fewer than they say");
            }
            return plain;
        } catch (DataFormatException e) {
            throw (IllegalArgumentException) ByteReader.damaged("they do not unpack").initCause(e);
        }
    }

    private static int checksum(byte[] sealed) {
        var crc = new CRC32C();
        crc.update(sealed, 0, sealed.length - Integer.BYTES);
        return (int) crc.getValue();
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
