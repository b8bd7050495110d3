package org.ragnavoxel.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Input;
import org.ragnavoxel.storage.internal.codec.MetaCodec;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.storage.internal.codec.StoredValue;
import org.ragnavoxel.storage.internal.codec.ValueKey;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/**
 * The HEAD of format 1, which is the whole index. Its array is as format 2 has it, but for the
 * named data in its metadata, so a migration moves that data to a journal and leaves the chunks
 * alone.
 */
final class Format1 implements Head {
    static final String WORLD_KEY = "world";

    private static final String DATA_PREFIX = "data/";
    private static final int MAX_JOURNAL_BYTES = 64 << 20;

    private final long timestamp;
    private final @Nullable FileSum schema;

    /** The world without its palette. */
    private final @Nullable WorldMeta identity;

    /** All that chunks were ever written with. */
    private final Set<String> materials;

    private final Map<Long, Fragment> fragments = new HashMap<>();

    /** With an offset of 0, since the format does not say it. */
    private final Map<ChunkCoord, Extent> chunks = new HashMap<>();

    private final Map<Long, FileSum> metaFiles = new HashMap<>();
    private final Map<String, Long> metaKeys = new HashMap<>();

    Format1(Input in) throws FormatException {
        timestamp = in.i64();
        require(
                timestamp >= 0 && timestamp < ChangeCodec.MAX_TIMESTAMP / 2,
                "a timestamp is out of range");
        schema = in.flag() ? FileSum.read(in) : null;
        identity = in.flag() ? MetaCodec.read(in) : null;
        materials = ChangeCodec.materials(in);
        for (int left = in.count(1); left > 0; left--) {
            fragments.put(ChangeCodec.timestamp(in, timestamp), Fragment.readFormat1(in));
        }
        for (int left = in.count(1); left > 0; left--) {
            ChunkCoord coord = in.coord();
            var extent = new Extent(in.i64(), 0, in.i32(), in.i32());
            Fragment fragment = fragments.get(extent.file());
            require(
                    fragment != null
                            && extent.length() > 0
                            && extent.length() < Math.min(fragment.bytes(), Blob.MAX_BYTES),
                    "a chunk fits no fragment");
            chunks.put(coord, extent);
        }
        for (int left = in.count(1); left > 0; left--) {
            metaFiles.put(ChangeCodec.timestamp(in, timestamp), FileSum.read(in));
        }
        for (int left = in.count(1); left > 0; left--) {
            metaKeys.put(in.string(), in.i64());
        }
        require(metaFiles.keySet().containsAll(metaKeys.values()), "a key has no file");
        require(
                schema != null || fragments.size() + metaFiles.size() == 0,
                "it names files of no array");
    }

    /** Reads the whole save, and changes nothing in it. */
    SaveState load(SaveFolder folder, List<String> problems) throws IOException {
        var state = new Change();
        state.timestamp = timestamp;
        state.schema = schema;
        state.world = identity;
        chunks.forEach((coord, extent) -> put(state, coord, extent, materials));
        for (var fragment : fragments.entrySet()) {
            locate(fragment.getKey(), fragment.getValue(), folder, state);
        }
        Map<String, byte[]> values = new TreeMap<>();
        for (var file : metaFiles.entrySet()) {
            String problem = file.getValue().problemIn(folder.meta);
            if (problem != null) {
                problems.add(problem);
                continue;
            }
            Staging.readMeta(folder.meta.resolve(file.getValue().name()), file.getKey())
                    .forEach(
                            (key, value) -> {
                                if (file.getKey().equals(metaKeys.get(key))) {
                                    values.put(key, value);
                                }
                            });
        }
        for (String key : metaKeys.keySet()) {
            if (!values.containsKey(key)) {
                problems.add(
                        "The %s is lost"
                                .formatted(
                                        key.equals(WORLD_KEY) ? "palette" : keyOf(key).describe()));
            }
        }
        Map<Long, byte[]> journals = adopt(values, state, problems);
        return new SaveState(Index.of(state), null, journals);
    }

    /** Finds each chunk's offset and its materials. One that is not found stays damaged. */
    private void locate(long at, Fragment fragment, SaveFolder folder, Change state)
            throws IOException {
        Path file = folder.payloads(fragment.name());
        long blobBytes = 0;
        for (Blob.Found found :
                Blob.findAll(Files.exists(file) ? SaveFiles.readAll(file) : new byte[0])) {
            blobBytes += found.blob().length();
            try {
                Payload payload = Payload.of(found.blob());
                if (Extent.of(found.blob(), at, 0).equals(chunks.get(payload.coord()))) {
                    put(
                            state,
                            payload.coord(),
                            Extent.of(found.blob(), at, found.offset()),
                            Set.copyOf(payload.materials()));
                }
            } catch (FormatException _) {
                // Reading the chunk will say what is wrong with it.
            }
        }
        state.fragments.put(
                at,
                new Fragment(
                        fragment.name(),
                        fragment.cells(),
                        fragment.bytes(),
                        blobBytes,
                        fragment.files()));
    }

    private static void put(Change state, ChunkCoord coord, Extent extent, Set<String> materials) {
        state.chunks.put(
                coord, new Change.ChunkChange(Change.Action.PUT, List.of(extent), materials));
    }

    /**
     * Adds the values of an array's metadata to a checkpoint, and returns the journals for them.
     */
    static Map<Long, byte[]> adopt(
            Map<String, byte[]> values, Change state, List<String> problems) {
        Map<Long, ByteArrayOutputStream> journals = new HashMap<>();
        var journal = new ByteArrayOutputStream();
        for (var value : values.entrySet()) {
            if (value.getKey().equals(WORLD_KEY)) {
                try {
                    state.world = MetaCodec.decode(value.getValue());
                } catch (FormatException e) {
                    problems.add("The world's metadata is unreadable: " + e.getMessage());
                }
                continue;
            }
            if (journals.isEmpty() || journal.size() > MAX_JOURNAL_BYTES) {
                journal = new ByteArrayOutputStream();
                journals.put(++state.timestamp, journal);
            }
            ValueKey key = keyOf(value.getKey());
            Blob blob = StoredValue.encode(key, state.timestamp, value.getValue());
            state.values.putIfAbsent(key, Extent.of(blob, state.timestamp, journal.size()));
            journal.writeBytes(blob.bytes());
        }
        Map<Long, byte[]> bytes = new HashMap<>();
        journals.forEach((at, content) -> bytes.put(at, content.toByteArray()));
        return bytes;
    }

    private static ValueKey keyOf(String key) {
        String encoded = key.startsWith(DATA_PREFIX) ? key.substring(DATA_PREFIX.length()) : key;
        try {
            return ValueKey.ofData(URLDecoder.decode(encoded, UTF_8));
        } catch (IllegalArgumentException _) {
            return ValueKey.ofData(encoded);
        }
    }
}
