package org.ragnavoxel.storage;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.SaveException.Reason;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Input;
import org.ragnavoxel.storage.internal.codec.MetaCodec;
import org.ragnavoxel.storage.internal.codec.Output;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** The bytes of the file HEAD: the same record twice, so that a rescue can do with either. */
final class HeadFile {
    static final int FORMAT = 1;

    /** "RVXSAVE" and a line feed. */
    static final long MAGIC = 0x0A45564153585652L;

    /** The magic, the format and the body's length, which every later format must keep. */
    private static final int ENVELOPE_BYTES = 16;

    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z0-9_]+(\\.tdb)?");

    private HeadFile() {}

    /** Returns whether a name is like TileDB's, and so cannot lead out of its folder. */
    static boolean isPlainName(String name) {
        return PLAIN_NAME.matcher(name).matches();
    }

    static byte[] encode(Head head) {
        byte[] body = body(head);
        var record = new Output(ENVELOPE_BYTES + body.length + Integer.BYTES);
        byte[] once = record.i64(MAGIC).i32(FORMAT).i32(body.length).bytes(body).seal().toArray();
        return new Output(2 * once.length).bytes(once).bytes(once).toArray();
    }

    /** Reads a file that must be whole. */
    static Head decode(Path folder, byte[] file) throws FormatException {
        Head head = decodeAt(folder, file, 0);
        int half = file.length / 2;
        require(Arrays.equals(file, 0, half, file, half, file.length), "its two halves differ");
        return head;
    }

    /** Reads whichever record is intact. */
    static @Nullable Head salvage(Path folder, byte[] file) {
        for (int start : List.of(0, file.length / 2)) {
            try {
                return decodeAt(folder, file, start);
            } catch (FormatException _) {
                // The other one may do.
            }
        }
        return null;
    }

    private static Head decodeAt(Path folder, byte[] file, int start) throws FormatException {
        var in = new Input(file, start, file.length);
        require(in.i64() == MAGIC, "it does not begin as a save's does");
        long format = Integer.toUnsignedLong(in.i32());
        int end = start + ENVELOPE_BYTES + in.count(1);
        require(
                new Input(file, end, file.length).i32() == Output.crc(file, start, end),
                "it fails its checksum"
                        + (format > FORMAT ? ", and claims the newer format " + format : ""));
        if (format > FORMAT) {
            throw SaveException.of(
                    Reason.NEWER_FORMAT,
                    "The save %s has format %d, and this version reads up to %d: open it with a newer one"
                            .formatted(folder, format, FORMAT));
        }
        require(format == FORMAT, "it has no known format");
        return body(new Input(file, start + ENVELOPE_BYTES, end));
    }

    private static byte[] body(Head head) {
        var out = new Output(1024).i64(head.timestamp());
        FileSum schema = head.schema();
        out.u8(schema == null ? 0 : 1);
        if (schema != null) {
            write(schema, out);
        }
        WorldMeta identity = head.identity();
        out.u8(identity == null ? 0 : 1);
        if (identity != null) {
            MetaCodec.write(identity, out);
        }
        out.i32(head.materials().size());
        head.materials().forEach(out::string);
        out.i32(head.fragments().size());
        head.fragments()
                .forEach(
                        (timestamp, fragment) -> {
                            out.i64(timestamp).string(fragment.name()).i32(fragment.cells());
                            out.i64(fragment.bytes()).i32(fragment.files().size());
                            fragment.files().forEach(file -> write(file, out));
                        });
        out.i32(head.chunks().size());
        head.chunks()
                .forEach(
                        (coord, entry) -> {
                            out.i32(coord.x()).i32(coord.y()).i32(coord.z());
                            out.i64(entry.timestamp()).i32(entry.length()).i32(entry.crc());
                        });
        out.i32(head.metaFiles().size());
        head.metaFiles().forEach((timestamp, file) -> write(file, out.i64(timestamp)));
        out.i32(head.metaKeys().size());
        head.metaKeys().forEach((key, timestamp) -> out.string(key).i64(timestamp));
        return out.toArray();
    }

    private static Head body(Input in) throws FormatException {
        long last = in.i64();
        FileSum schema = in.u8() == 0 ? null : fileSum(in);
        WorldMeta identity = in.u8() == 0 ? null : MetaCodec.read(in);
        Set<String> materials = new HashSet<>();
        for (int left = in.count(1); left > 0; left--) {
            materials.add(in.string());
        }
        Map<Long, Fragment> fragments = new HashMap<>();
        for (int left = in.count(1); left > 0; left--) {
            fragments.put(timestamp(in, last), fragment(in));
        }
        Map<ChunkCoord, Head.Entry> chunks = new HashMap<>();
        for (int left = in.count(1); left > 0; left--) {
            ChunkCoord coord = Payload.coord(in);
            var entry = new Head.Entry(in.i64(), in.i32(), in.i32());
            Fragment fragment = fragments.get(entry.timestamp());
            require(
                    fragment != null && entry.length() > 0 && entry.length() < fragment.bytes(),
                    "a chunk fits no fragment");
            chunks.put(coord, entry);
        }
        Map<Long, FileSum> metaFiles = new HashMap<>();
        for (int left = in.count(1); left > 0; left--) {
            metaFiles.put(timestamp(in, last), fileSum(in));
        }
        Map<String, Long> metaKeys = new HashMap<>();
        for (int left = in.count(1); left > 0; left--) {
            metaKeys.put(in.string(), in.i64());
        }
        require(metaFiles.keySet().containsAll(metaKeys.values()), "a key has no file");
        require(
                last >= 0 && (schema != null || fragments.size() + metaFiles.size() == 0),
                "it names files of no array");
        in.requireEnd();
        return new Head(last, schema, identity, materials, fragments, chunks, metaFiles, metaKeys);
    }

    private static long timestamp(Input in, long last) throws FormatException {
        long timestamp = in.i64();
        require(timestamp > 0 && timestamp <= last, "a timestamp is out of range");
        return timestamp;
    }

    private static Fragment fragment(Input in) throws FormatException {
        String name = name(in);
        int cells = in.i32();
        long bytes = in.i64();
        require(cells > 0 && cells < bytes, "a fragment has a wrong size");
        List<FileSum> files = new ArrayList<>();
        for (int left = in.count(1); left > 0; left--) {
            files.add(fileSum(in));
        }
        return new Fragment(name, cells, bytes, List.copyOf(files));
    }

    private static void write(FileSum file, Output out) {
        out.string(file.name()).i64(file.length()).i32(file.crc());
    }

    private static FileSum fileSum(Input in) throws FormatException {
        return new FileSum(name(in), in.i64(), in.i32());
    }

    private static String name(Input in) throws FormatException {
        String name = in.string();
        require(isPlainName(name), "it names a file that no save has");
        return name;
    }
}
