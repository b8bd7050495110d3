package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Assembly;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * An encoded chunk whose checksum holds. It needs nothing else of its save to be decoded, since it
 * carries its place and the names of its materials. Immutable.
 */
public final class Payload {
    public static final int MAX_BYTES = 1 << 30;

    /** "RVXC". */
    static final int MAGIC = 0x43585652;

    static final int HEADER_BYTES = 24;
    static final int VERSION = 1;
    static final int DIRECTORY_ENTRY_BYTES = 8;

    /** At best zstd writes 4 bytes for 128 KiB. */
    private static final long MAX_RATIO = 128 * 1024 / 4;

    private static final int LENGTH_AT = 8;
    private static final int MATERIAL_BYTES = Character.BYTES + Integer.BYTES;

    private final byte[] bytes;
    private final Header header;
    private final int finestLevel;

    private static final class Header {
        final ChunkCoord coord;
        final int crc;
        final SortedMap<Integer, String> names = new TreeMap<>();

        /** Where each group's frame begins, and where the last one ends. */
        final int[] starts;

        /** For a group with a frame its plain length, and for one without its id. */
        final int[] values;

        Header(ChunkCoord coord, int crc, int groups) {
            this.coord = coord;
            this.crc = crc;
            starts = new int[groups + 1];
            values = new int[groups];
        }
    }

    private Payload(byte[] bytes, Header header, int finestLevel) {
        this.bytes = bytes;
        this.header = header;
        this.finestLevel = finestLevel;
    }

    /** Checks some bytes and takes them over. */
    public static Payload parse(byte[] bytes) throws FormatException {
        require(bytes.length > HEADER_BYTES + Integer.BYTES, "it ends too soon");
        int end = bytes.length - Integer.BYTES;
        int crc = new Input(bytes, end, bytes.length).i32();
        require(crc == Output.crc(bytes, 0, end), "it fails its checksum");
        var in = new Input(bytes, 0, end);
        require(in.i32() == MAGIC, "it is no chunk");
        require(in.u16() == VERSION, "it is of an unknown version");
        int finest = in.u16();
        require(finest <= Layout.COARSEST, "it has no such level");
        require(in.i32() == bytes.length, "it is not as long as it says");
        var header = new Header(coord(in), crc, Layout.firstGroupAt(finest - 1));
        int lastId = Palette.AIR;
        for (int left = in.count(MATERIAL_BYTES); left > 0; left--) {
            int id = in.u16();
            require(id > lastId, "its materials are out of order");
            header.names.put(id, in.string());
            lastId = id;
        }
        long at = in.position() + (long) header.values.length * DIRECTORY_ENTRY_BYTES;
        for (int group = 0; group < header.values.length; group++) {
            header.starts[group] = (int) at;
            at += Integer.toUnsignedLong(in.i32());
            header.values[group] = in.i32();
            require(header.values[group] >= 0, "a group has a negative length");
        }
        require(at == end, "its groups do not add up to its length");
        header.starts[header.values.length] = end;
        return new Payload(bytes, header, finest);
    }

    /** Returns the intact chunks that stand anywhere in some bytes. */
    public static List<Payload> findAll(byte[] bytes) {
        ByteBuffer view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        List<Payload> found = new ArrayList<>();
        int at = 0;
        while (at + HEADER_BYTES < bytes.length) {
            int length = view.getInt(at) == MAGIC ? view.getInt(at + LENGTH_AT) : 0;
            int step = 1;
            if (length > 0 && length <= bytes.length - at) {
                try {
                    found.add(parse(Arrays.copyOfRange(bytes, at, at + length)));
                    step = length;
                } catch (FormatException _) {
                    // The search goes on inside it, since its length may be what is damaged.
                }
            }
            at += step;
        }
        return found;
    }

    /** Reads three coordinates. */
    public static ChunkCoord coord(Input in) throws FormatException {
        try {
            return new ChunkCoord(in.i32(), in.i32(), in.i32());
        } catch (IllegalArgumentException _) {
            throw new FormatException("it names a place outside the world");
        }
    }

    public ChunkCoord coord() {
        return header.coord;
    }

    /** Returns the checksum, which also tells one version of a chunk from another. */
    public int crc() {
        return header.crc;
    }

    public int finestLevel() {
        return finestLevel;
    }

    /** Returns the names of the materials that the chunk holds. */
    public Collection<String> materials() {
        return List.copyOf(header.names.values());
    }

    /** Returns the bytes, which the caller must not change. */
    public byte[] bytes() {
        return bytes;
    }

    /** Returns whether no level has been cut off. */
    public boolean isWhole() {
        return bytes.length > header.starts[header.values.length];
    }

    /** Returns a short copy that decodes from a level up, and is of no other use. */
    public Payload from(int level) {
        int kept = Math.max(level, finestLevel);
        int end = header.starts[Layout.firstGroupAt(kept - 1)];
        return new Payload(Arrays.copyOf(bytes, end), header, kept);
    }

    /** Decodes one level, from {@link #finestLevel} to 6, into the ids of a palette. */
    public VoxelVolume decode(int level, Palette palette) throws FormatException {
        if (level < finestLevel || level > Layout.COARSEST) {
            throw new IllegalArgumentException(
                    "%s is stored at levels %d to 6, not at %d"
                            .formatted(coord(), finestLevel, level));
        }
        var ids = new IdMap(header.names, palette);
        Layout layout = Layout.of(coord(), level);
        var codec = new BlockCodec(layout);
        Box all = layout.blocks();
        Block[] blocks = new Block[all.count()];
        int group = Layout.firstGroupAt(level);
        byte[] plain = {};
        try (var zstd = new ZstdDecompressCtx()) {
            for (Box box : layout.groups()) {
                Block[] part = new Block[box.count()];
                int value = header.values[group];
                if (header.starts[group] == header.starts[group + 1]) {
                    Arrays.fill(part, Block.uniform(ids.get(value)));
                } else {
                    plain = inflate(zstd, group, part.length, plain);
                    var in = new Input(plain, 0, value);
                    for (int i = 0; i < part.length; i++) {
                        part[i] = codec.read(in, ids);
                    }
                    in.requireEnd();
                }
                box.forEach((x, y, z) -> blocks[all.indexOf(x, y, z)] = part[box.indexOf(x, y, z)]);
                group++;
            }
        }
        var out = new VolumeBuilder(palette, Region.ofChunk(coord(), level));
        out.grid().paste(Assembly.grid(layout.bricks(), blocks));
        return out.build();
    }

    /** Returns the array that holds the group: the one given, if it is long enough. */
    private byte[] inflate(ZstdDecompressCtx zstd, int group, int blockCount, byte[] reusable)
            throws FormatException {
        int start = header.starts[group];
        int length = header.starts[group + 1] - start;
        int plainLength = header.values[group];
        require(
                plainLength
                                <= Math.min(
                                        (long) blockCount * BlockCodec.MAX_BYTES,
                                        length * MAX_RATIO)
                        && plainLength == Zstd.getFrameContentSize(bytes, start, length),
                "a group claims a wrong size");
        byte[] plain = reusable.length >= plainLength ? reusable : new byte[plainLength];
        try {
            int got = zstd.decompressByteArray(plain, 0, plainLength, bytes, start, length);
            require(got == plainLength, "a group is shorter than it claims");
        } catch (ZstdException e) {
            throw new FormatException("a group does not unpack: " + e.getMessage());
        }
        return plain;
    }
}
