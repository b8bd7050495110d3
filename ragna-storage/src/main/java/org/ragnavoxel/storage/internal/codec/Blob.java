package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;

/**
 * Bytes in the envelope that all stored things share, with a checksum that holds. The envelope says
 * what they are and where they belong, so a rescue can find them in a damaged file. Immutable.
 */
public final class Blob {
    public static final int MAX_BYTES = 1 << 30;
    public static final int HEADER_BYTES = 24;

    /** "RVX", which the kind's letter follows. */
    private static final int MAGIC = 0x585652;

    private static final int VERSION = 1;
    private static final int LEVEL_AT = 6;
    private static final int LENGTH_AT = 8;
    private static final int CELL_AT = 12;

    /** What a blob holds. */
    public enum Kind {
        CHUNK('C'),
        DELTA('D'),
        VALUE('V'),
        JOURNAL_ENTRY('J');

        private static final List<Kind> ALL = List.of(values());

        private final int magic;

        Kind(char letter) {
            magic = MAGIC | (letter << 24);
        }

        private static @Nullable Kind of(int magic) {
            if ((magic & 0xFFFFFF) == MAGIC) {
                for (Kind kind : ALL) {
                    if (kind.magic == magic) {
                        return kind;
                    }
                }
            }
            return null;
        }
    }

    /** A cell of the array: the place of a chunk, or one outside the world. */
    public record Cell(int x, int y, int z) {
        /** Where all that belongs to no chunk goes. */
        public static final Cell GLOBAL = new Cell(1 << 28, 0, 0);

        public static Cell of(ChunkCoord coord) {
            return new Cell(coord.x(), coord.y(), coord.z());
        }

        /** Reads the cell from the header that some bytes begin with. */
        public static Cell in(byte[] header) {
            ByteBuffer view = view(header);
            return new Cell(
                    view.getInt(CELL_AT), view.getInt(CELL_AT + 4), view.getInt(CELL_AT + 8));
        }
    }

    /** A blob and its place in a file. */
    public record Found(int offset, Blob blob) {}

    private final Kind kind;
    private final byte[] bytes;

    private Blob(Kind kind, byte[] bytes) {
        this.kind = kind;
        this.bytes = bytes;
    }

    /** Starts a blob, whose body is to be written next. */
    public static Output begin(Kind kind, int level, Cell cell, int expectedBodyBytes) {
        var out = new Output(HEADER_BYTES + expectedBodyBytes + Integer.BYTES);
        return out.i32(kind.magic)
                .u16(VERSION)
                .u16(level)
                .i32(0)
                .i32(cell.x)
                .i32(cell.y)
                .i32(cell.z);
    }

    /** Ends what {@link #begin} started. */
    public static Blob end(Output out) {
        ByteBuffer view = view(out.backingArray());
        view.putInt(LENGTH_AT, out.size() + Integer.BYTES);
        Kind kind = Kind.of(view.getInt(0));
        if (kind == null) {
            throw new IllegalArgumentException("No blob was begun");
        }
        return new Blob(kind, out.seal().toArray());
    }

    /** Checks some bytes and takes them over. */
    public static Blob parse(byte[] bytes) throws FormatException {
        require(bytes.length > HEADER_BYTES + Integer.BYTES, "it ends too soon");
        int end = bytes.length - Integer.BYTES;
        require(view(bytes).getInt(end) == Output.crc(bytes, 0, end), "it fails its checksum");
        var in = new Input(bytes, 0, bytes.length);
        Kind kind = Kind.of(in.i32());
        if (kind == null) {
            throw new FormatException("it is of no known kind");
        }
        require(in.u16() == VERSION, "it is of an unknown version");
        require(in.u16() <= Layout.COARSEST, "it has no such level");
        require(in.i32() == bytes.length, "it is not as long as it says");
        return new Blob(kind, bytes);
    }

    /** Returns the intact blobs that stand anywhere in some bytes. */
    public static List<Found> findAll(byte[] bytes) {
        ByteBuffer view = view(bytes);
        List<Found> found = new ArrayList<>();
        int at = 0;
        while (at + HEADER_BYTES < bytes.length) {
            int length = Kind.of(view.getInt(at)) != null ? view.getInt(at + LENGTH_AT) : 0;
            int step = 1;
            if (length > 0 && length <= bytes.length - at) {
                try {
                    found.add(new Found(at, parse(Arrays.copyOfRange(bytes, at, at + length))));
                    step = length;
                } catch (FormatException _) {
                    // The search goes on inside it, since its length may be what is damaged.
                }
            }
            at += step;
        }
        return found;
    }

    public Kind kind() {
        return kind;
    }

    /** Returns the bytes, which the caller must not change. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return bytes.length;
    }

    /** Returns the checksum, which also tells one version of a thing from another. */
    public int crc() {
        return view(bytes).getInt(bytes.length - Integer.BYTES);
    }

    public Cell cell() {
        return Cell.in(bytes);
    }

    /** Returns the chunk that it belongs to, and throws if its cell is outside the world. */
    public ChunkCoord coord() throws FormatException {
        return new Input(bytes, CELL_AT, HEADER_BYTES).coord();
    }

    int level() {
        return view(bytes).getChar(LEVEL_AT);
    }

    /** Returns what stands between the header and the checksum, and throws for another kind. */
    public Input body(Kind expected) throws FormatException {
        require(kind == expected, "it is of another kind");
        return new Input(bytes, HEADER_BYTES, bytes.length - Integer.BYTES);
    }

    private static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
