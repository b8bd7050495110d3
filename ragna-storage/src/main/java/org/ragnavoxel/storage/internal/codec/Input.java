package org.ragnavoxel.storage.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.ragnavoxel.voxel.ChunkCoord;

/** Reads little-endian values, and checks each size against what is left before it allocates. */
public final class Input {
    private final ByteBuffer bytes;

    public Input(byte[] array, int from, int to) {
        bytes = ByteBuffer.wrap(array, from, to - from).order(ByteOrder.LITTLE_ENDIAN);
    }

    public int position() {
        return bytes.position();
    }

    public int u8() throws FormatException {
        return need(Byte.BYTES).get() & 0xFF;
    }

    public int u16() throws FormatException {
        return need(Character.BYTES).getChar();
    }

    public int i32() throws FormatException {
        return need(Integer.BYTES).getInt();
    }

    public long i64() throws FormatException {
        return need(Long.BYTES).getLong();
    }

    public float f32() throws FormatException {
        return need(Float.BYTES).getFloat();
    }

    /** Reads the length of a list whose items take at least some bytes each. */
    public int count(int leastBytesEach) throws FormatException {
        int count = i32();
        need((long) count * leastBytesEach);
        return count;
    }

    public String string() throws FormatException {
        return new String(byteList(), UTF_8);
    }

    /** Reads a list of bytes. */
    public byte[] byteList() throws FormatException {
        byte[] content = new byte[count(1)];
        bytes.get(content);
        return content;
    }

    /** Reads a {@code u8} that must be 0 or 1. */
    public boolean flag() throws FormatException {
        int value = u8();
        require(value <= 1, "a flag is neither 0 nor 1");
        return value == 1;
    }

    public ChunkCoord coord() throws FormatException {
        try {
            return new ChunkCoord(i32(), i32(), i32());
        } catch (IllegalArgumentException _) {
            throw new FormatException("it names a place outside the world");
        }
    }

    /** Steps over a frame, which has its plain length and its own before it. */
    Frames.Frame frame() throws FormatException {
        int plainLength = i32();
        int length = count(1);
        int start = position();
        bytes.position(start + length);
        return new Frames.Frame(start, length, plainLength);
    }

    public boolean isAtEnd() {
        return !bytes.hasRemaining();
    }

    char[] chars(int count) throws FormatException {
        need((long) count * Character.BYTES);
        char[] values = new char[count];
        bytes.asCharBuffer().get(values);
        bytes.position(bytes.position() + count * Character.BYTES);
        return values;
    }

    long[] longs(int count) throws FormatException {
        need((long) count * Long.BYTES);
        long[] values = new long[count];
        bytes.asLongBuffer().get(values);
        bytes.position(bytes.position() + count * Long.BYTES);
        return values;
    }

    public void requireEnd() throws FormatException {
        require(isAtEnd(), "it goes on past its end");
    }

    private ByteBuffer need(long count) throws FormatException {
        require(count >= 0 && count <= bytes.remaining(), "it ends too soon");
        return bytes;
    }
}
