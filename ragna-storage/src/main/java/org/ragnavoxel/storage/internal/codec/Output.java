package org.ragnavoxel.storage.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.ragnavoxel.voxel.ChunkCoord;

/** Writes little-endian values to an array that grows. */
public final class Output {
    private ByteBuffer bytes;

    public Output(int expectedBytes) {
        bytes = ByteBuffer.allocate(expectedBytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns the CRC-32C of a part of an array. */
    public static int crc(byte[] array, int from, int to) {
        var crc = new CRC32C();
        crc.update(array, from, to - from);
        return (int) crc.getValue();
    }

    public int size() {
        return bytes.position();
    }

    public Output u8(int value) {
        room(Byte.BYTES).put((byte) value);
        return this;
    }

    public Output u16(int value) {
        room(Character.BYTES).putChar((char) value);
        return this;
    }

    public Output i32(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    public Output i64(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    public Output f32(float value) {
        room(Float.BYTES).putFloat(value);
        return this;
    }

    public Output string(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        if (!text.equals(new String(encoded, UTF_8))) {
            throw new IllegalArgumentException(
                    "The name '" + text + "' cannot be saved: it holds half a Unicode character");
        }
        return i32(encoded.length).bytes(encoded);
    }

    public Output bytes(byte[] values) {
        room(values.length).put(values);
        return this;
    }

    public Output flag(boolean value) {
        return u8(value ? 1 : 0);
    }

    public Output coord(ChunkCoord coord) {
        return i32(coord.x()).i32(coord.y()).i32(coord.z());
    }

    Output frame(byte[] frame, int plainLength) {
        return i32(plainLength).i32(frame.length).bytes(frame);
    }

    void chars(char[] values, int count) {
        room(count * Character.BYTES).asCharBuffer().put(values, 0, count);
        bytes.position(size() + count * Character.BYTES);
    }

    void longs(long[] values, int count) {
        room(count * Long.BYTES).asLongBuffer().put(values, 0, count);
        bytes.position(size() + count * Long.BYTES);
    }

    /** Appends the CRC-32C of all that was written. */
    public Output seal() {
        return i32(crc(bytes.array(), 0, size()));
    }

    /** Returns the bytes, after which nothing more may be written. */
    public byte[] toArray() {
        return bytes.hasRemaining() ? Arrays.copyOf(bytes.array(), size()) : bytes.array();
    }

    byte[] backingArray() {
        return bytes.array();
    }

    void clear() {
        bytes.clear();
    }

    private ByteBuffer room(int count) {
        if (bytes.remaining() < count) {
            int size = size();
            bytes =
                    ByteBuffer.wrap(Arrays.copyOf(bytes.array(), Math.max(2 * size, size + count)))
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .position(size);
        }
        return bytes;
    }
}
