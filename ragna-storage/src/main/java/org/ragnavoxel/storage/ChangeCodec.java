package org.ragnavoxel.storage;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Input;
import org.ragnavoxel.storage.internal.codec.MetaCodec;
import org.ragnavoxel.storage.internal.codec.Output;
import org.ragnavoxel.storage.internal.codec.ValueKey;
import org.ragnavoxel.voxel.ChunkCoord;

/** Turns a change into the bytes of a journal's entry and back. */
final class ChangeCodec {
    /** Far above any count of commits, and far enough below overflow. */
    static final long MAX_TIMESTAMP = 1L << 56;

    private static final List<Change.Action> ACTIONS = List.of(Change.Action.values());
    private static final int EXTENT_BYTES = 24;

    private ChangeCodec() {}

    static void write(Change change, Output out) {
        out.i64(change.timestamp);
        writeOptional(change.schema, out);
        writeOptional(change.metaFile, out);
        out.flag(change.world != null);
        if (change.world != null) {
            MetaCodec.write(change.world, out);
        }
        out.i32(change.fragments.size());
        change.fragments.forEach((timestamp, fragment) -> fragment.write(out.i64(timestamp)));
        writeChunks(change, out);
        out.i32(change.values.size());
        change.values.forEach((key, extent) -> write(extent, write(key, out)));
        out.i32(change.deletedValues.size());
        change.deletedValues.forEach(key -> write(key, out));
    }

    static Change read(Input in) throws FormatException {
        var change = new Change();
        change.timestamp = timestamp(in, MAX_TIMESTAMP);
        change.schema = in.flag() ? FileSum.read(in) : null;
        change.metaFile = in.flag() ? FileSum.read(in) : null;
        change.world = in.flag() ? MetaCodec.read(in) : null;
        for (int left = in.count(1); left > 0; left--) {
            change.fragments.put(timestamp(in, change.timestamp), Fragment.read(in));
        }
        readChunks(in, change);
        for (int left = in.count(EXTENT_BYTES); left > 0; left--) {
            change.values.put(key(in), extent(in, change.timestamp));
        }
        for (int left = in.count(1); left > 0; left--) {
            change.deletedValues.add(key(in));
        }
        in.requireEnd();
        return change;
    }

    static long timestamp(Input in, long last) throws FormatException {
        long timestamp = in.i64();
        require(timestamp > 0 && timestamp <= last, "a timestamp is out of range");
        return timestamp;
    }

    /** Most chunks hold one of a few sets of materials, so each set is written once. */
    private static void writeChunks(Change change, Output out) {
        Map<Set<String>, Integer> sets = new LinkedHashMap<>();
        change.chunks.values().forEach(chunk -> sets.putIfAbsent(chunk.materials(), sets.size()));
        out.i32(sets.size());
        for (Set<String> set : sets.keySet()) {
            out.i32(set.size());
            set.forEach(out::string);
        }
        out.i32(change.chunks.size());
        change.chunks.forEach(
                (coord, chunk) -> {
                    out.coord(coord).u8(ACTIONS.indexOf(chunk.action()));
                    out.i32(Objects.requireNonNull(sets.get(chunk.materials())));
                    out.i32(chunk.extents().size());
                    chunk.extents().forEach(extent -> write(extent, out));
                });
    }

    private static void readChunks(Input in, Change change) throws FormatException {
        List<Set<String>> sets = new ArrayList<>();
        for (int left = in.count(Integer.BYTES); left > 0; left--) {
            sets.add(materials(in));
        }
        for (int left = in.count(1); left > 0; left--) {
            ChunkCoord coord = in.coord();
            int action = in.u8();
            int set = in.i32();
            require(
                    action < ACTIONS.size() && set >= 0 && set < sets.size(),
                    "a chunk has an unknown change");
            var extents = new Extent[in.count(EXTENT_BYTES)];
            for (int i = 0; i < extents.length; i++) {
                extents[i] = extent(in, change.timestamp);
            }
            require(
                    (extents.length == 0) == (ACTIONS.get(action) == Change.Action.DELETE),
                    "a chunk has a wrong chain");
            change.chunks.put(
                    coord,
                    new Change.ChunkChange(ACTIONS.get(action), List.of(extents), sets.get(set)));
        }
    }

    static Set<String> materials(Input in) throws FormatException {
        List<String> names = new ArrayList<>();
        for (int left = in.count(Integer.BYTES); left > 0; left--) {
            names.add(in.string());
            require(!names.getLast().isBlank(), "a material has no name");
        }
        return Set.copyOf(names);
    }

    private static void writeOptional(@Nullable FileSum file, Output out) {
        out.flag(file != null);
        if (file != null) {
            file.write(out);
        }
    }

    private static Output write(ValueKey key, Output out) {
        ChunkCoord coord = key.coord();
        out.string(key.name()).flag(coord != null);
        return coord == null ? out : out.coord(coord);
    }

    private static ValueKey key(Input in) throws FormatException {
        return new ValueKey(in.string(), in.flag() ? in.coord() : null);
    }

    private static void write(Extent extent, Output out) {
        out.i64(extent.file()).i64(extent.offset()).i32(extent.length()).i32(extent.crc());
    }

    private static Extent extent(Input in, long last) throws FormatException {
        var extent = new Extent(timestamp(in, last), in.i64(), in.i32(), in.i32());
        require(
                extent.offset() >= 0
                        && extent.offset() <= Integer.MAX_VALUE
                        && extent.length() > 0
                        && extent.length() <= Blob.MAX_BYTES,
                "a blob has a wrong place or size");
        return extent;
    }
}
