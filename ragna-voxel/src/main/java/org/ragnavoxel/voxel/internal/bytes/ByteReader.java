package org.ragnavoxel.voxel.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.joml.Vector3i;

/**
 * Reads what a {@link ByteWriter} wrote. Whatever is cut short or out of range throws {@link
 * IllegalArgumentException}, before anything is allocated for it.
 */
public final class ByteReader {
    private final ByteBuffer buffer;

    public ByteReader(byte[] bytes) {
        this(ByteBuffer.wrap(bytes));
    }

    ByteReader(ByteBuffer bytes) {
        buffer = bytes.order(ByteOrder.LITTLE_ENDIAN);
    }

    public static IllegalArgumentException damaged(String how) {
        return new IllegalArgumentException("The bytes are damaged: " + how);
    }

    public long unsigned() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            require(1);
            byte next = buffer.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw damaged("a number does not end");
    }

    /** Reads a number from 0 to a maximum. */
    public int upTo(int max) {
        long value = unsigned();
        if (value < 0 || value > max) {
            throw damaged("a number is %d, and may be at most %d".formatted(value, max));
        }
        return (int) value;
    }

    /** Reads how many items follow, each of at least one byte. */
    public int count() {
        return upTo(buffer.remaining());
    }

    public long signed() {
        long value = unsigned();
        return (value >>> 1) ^ -(value & 1);
    }

    public int signedInt() {
        long value = signed();
        if (value != (int) value) {
            throw damaged(value + " is too large a coordinate");
        }
        return (int) value;
    }

    public Vector3i vector() {
        return new Vector3i(signedInt(), signedInt(), signedInt());
    }

    public long word() {
        require(Long.BYTES);
        return buffer.getLong();
    }

    public double real() {
        return Double.longBitsToDouble(word());
    }

    public byte[] bytes() {
        int length = count();
        require(length);
        byte[] bytes = new byte[length];
        buffer.get(bytes);
        return bytes;
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }

    /** Reads eight bits, as a number from 0 to 255. */
    public int octet() {
        require(1);
        return buffer.get() & 0xFF;
    }

    public float single() {
        require(Float.BYTES);
        return buffer.getFloat();
    }

    /** Returns a reader of the next bytes, which it shares, and skips them. */
    public ByteReader slice(int length) {
        require(length);
        var part = new ByteReader(buffer.slice(buffer.position(), length));
        buffer.position(buffer.position() + length);
        return part;
    }

    /** Reads all bytes that are left. */
    public byte[] rest() {
        byte[] bytes = new byte[remaining()];
        buffer.get(bytes);
        return bytes;
    }

    public int remaining() {
        return buffer.remaining();
    }

    public void requireEnd() {
        if (buffer.hasRemaining()) {
            throw damaged(buffer.remaining() + " are left over");
        }
    }

    private void require(int bytes) {
        if (buffer.remaining() < bytes) {
            throw damaged("they end too soon");
        }
    }
}
