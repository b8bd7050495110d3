package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * A whole encoded chunk. It needs nothing else of its save to be decoded, since it carries its
 * place and the names of its materials. Immutable.
 */
public final class Payload {
    static final int DIRECTORY_ENTRY_BYTES = 8;

    private final byte[] bytes;
    private final Header header;
    private final int finestLevel;

    private static final class Header {
        final ChunkCoord coord;
        final int crc;
        final SortedMap<Integer, String> names;

        /** Where each group's frame begins, and where the last one ends. */
        final int[] starts;

        /** For a group with a frame its plain length, and for one without its id. */
        final int[] values;

        Header(Blob blob) throws FormatException {
            Input in = blob.body(Blob.Kind.CHUNK);
            coord = blob.coord();
            crc = blob.crc();
            names = IdMap.readNames(in);
            values = new int[Layout.firstGroupAt(blob.level() - 1)];
            starts = new int[values.length + 1];
            long at = in.position() + (long) values.length * DIRECTORY_ENTRY_BYTES;
            for (int group = 0; group < values.length; group++) {
                starts[group] = (int) at;
                at += Integer.toUnsignedLong(in.i32());
                values[group] = in.i32();
                require(values[group] >= 0, "a group has a negative length");
            }
            require(at == blob.length() - Integer.BYTES, "its groups do not add up to its length");
            starts[values.length] = (int) at;
        }
    }

    private Payload(byte[] bytes, Header header, int finestLevel) {
        this.bytes = bytes;
        this.header = header;
        this.finestLevel = finestLevel;
    }

    public static Payload of(Blob blob) throws FormatException {
        return new Payload(blob.bytes(), new Header(blob), blob.level());
    }

    /** Checks some bytes and takes them over. */
    public static Payload parse(byte[] bytes) throws FormatException {
        return of(Blob.parse(bytes));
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
        return new StoredVoxels(this, List.of()).decode(level, palette);
    }

    /** Returns a level's blocks in the order of their box. */
    Block[] blocks(int level, Palette palette, Collection<String> needed) throws FormatException {
        if (level < finestLevel || level > Layout.COARSEST) {
            throw new IllegalArgumentException(
                    "%s is stored at levels %d to 6, not at %d"
                            .formatted(coord(), finestLevel, level));
        }
        var ids = new IdMap(header.names, palette, needed);
        Layout layout = Layout.of(coord(), level);
        var codec = new BlockCodec(layout);
        Box all = layout.blocks();
        Block[] blocks = new Block[all.count()];
        int group = Layout.firstGroupAt(level);
        byte[] plain = {};
        try (var zstd = Frames.decompressor()) {
            for (Box box : layout.groups()) {
                Block[] part = new Block[box.count()];
                int value = header.values[group];
                int start = header.starts[group];
                int length = header.starts[group + 1] - start;
                if (length == 0) {
                    Arrays.fill(part, Block.uniform(ids.get(value)));
                } else {
                    long most = (long) part.length * BlockCodec.MAX_BYTES;
                    plain =
                            new Frames.Frame(start, length, value)
                                    .inflate(zstd, bytes, most, plain);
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
        return blocks;
    }
}
