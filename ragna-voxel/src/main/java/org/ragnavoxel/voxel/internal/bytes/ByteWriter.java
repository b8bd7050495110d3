package org.ragnavoxel.voxel.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.joml.Vector3ic;

/** Appends little-endian numbers to a growing array. {@link ByteReader} reads them. */
public final class ByteWriter {
    private ByteBuffer buffer = ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN);

    /**
     * Writes seven bits a byte, the lowest first, with the top bit set in all bytes but the last.
     */
    public ByteWriter unsigned(long value) {
        reserve(10);
        long left = value;
        for (; (left & ~0x7FL) != 0; left >>>= 7) {
            buffer.put((byte) (left | 0x80));
        }
        buffer.put((byte) left);
        return this;
    }

    /** Writes 0, -1, 1, -2 and so on as the unsigned 0, 1, 2, 3. */
    public ByteWriter signed(long value) {
        return unsigned((value << 1) ^ (value >> 63));
    }

    public ByteWriter signed(Vector3ic vector) {
        return signed(vector.x()).signed(vector.y()).signed(vector.z());
    }

    public ByteWriter word(long value) {
        reserve(Long.BYTES);
        buffer.putLong(value);
        return this;
    }

    public ByteWriter real(double value) {
        return word(Double.doubleToRawLongBits(value));
    }

    /** Writes the length and then the bytes. */
    public ByteWriter bytes(byte[] bytes) {
        return unsigned(bytes.length).raw(bytes, bytes.length);
    }

    public ByteWriter text(String text) {
        return bytes(text.getBytes(UTF_8));
    }

    /** Writes the lowest eight bits. */
    public ByteWriter octet(int value) {
        reserve(1);
        buffer.put((byte) value);
        return this;
    }

    public ByteWriter single(float value) {
        reserve(Float.BYTES);
        buffer.putFloat(value);
        return this;
    }

    /** Writes bytes without their length. */
    public ByteWriter raw(byte[] bytes) {
        return raw(bytes, bytes.length);
    }

    /** Writes what another writer holds, without its length. */
    public ByteWriter raw(ByteWriter other) {
        return raw(other.buffer.array(), other.size());
    }

    public int size() {
        return buffer.position();
    }

    /** Forgets what was written, and keeps the room. */
    public ByteWriter clear() {
        buffer.clear();
        return this;
    }

    public byte[] toArray() {
        return Arrays.copyOf(buffer.array(), buffer.position());
    }

    ByteWriter raw(byte[] bytes, int length) {
        reserve(length);
        buffer.put(bytes, 0, length);
        return this;
    }

    private void reserve(int bytes) {
        if (buffer.remaining() < bytes) {
            long needed = (long) buffer.position() + bytes;
            if (needed > Envelope.MAX_BYTES) {
                throw new IllegalStateException("A byte form holds at most 1 GiB");
            }
            buffer =
                    ByteBuffer.allocate((int) Math.min(2 * needed, Envelope.MAX_BYTES))
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .put(buffer.flip());
        }
    }
}
