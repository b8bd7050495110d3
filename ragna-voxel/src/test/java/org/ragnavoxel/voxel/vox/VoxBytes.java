package org.ragnavoxel.voxel.vox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ragnavoxel.voxel.models.Model;

/** Spells out a file chunk by chunk, with no help from the writer. */
final class VoxBytes {
    private final ByteArrayOutputStream chunks = new ByteArrayOutputStream();
    private int version = 150;

    /** Returns a file with one model of one voxel, which has colour index 1. */
    static VoxBytes dot() {
        return new VoxBytes().model(1, 1, 1, 0, 0, 0, 1);
    }

    VoxBytes version(int version) {
        this.version = version;
        return this;
    }

    /** Takes integers, floats, strings, dictionaries, raw bytes and lists of these. */
    VoxBytes chunk(String id, Object... values) {
        byte[] content = encode(values);
        chunks.writeBytes(encode(id.getBytes(UTF_8), content.length, 0, content));
        return this;
    }

    VoxBytes raw(Object... values) {
        chunks.writeBytes(encode(values));
        return this;
    }

    VoxBytes model(int sizeX, int sizeY, int sizeZ, int... xyzi) {
        byte[] voxels = new byte[xyzi.length];
        for (int i = 0; i < xyzi.length; i++) {
            voxels[i] = (byte) xyzi[i];
        }
        return chunk("SIZE", sizeX, sizeY, sizeZ).chunk("XYZI", xyzi.length / 4, voxels);
    }

    /** Adds a transform in no layer, with one key of names and values. */
    VoxBytes transform(int id, int child, String... key) {
        return transform(id, child, -1, Map.of(), List.of(dict(key)));
    }

    VoxBytes transform(
            int id, int child, int layer, Map<String, String> own, List<Map<String, String>> keys) {
        return chunk("nTRN", id, own, child, -1, layer, keys.size(), keys);
    }

    VoxBytes group(int id, int... children) {
        List<Integer> ids = new ArrayList<>();
        for (int child : children) {
            ids.add(child);
        }
        return chunk("nGRP", id, Map.of(), ids.size(), ids);
    }

    VoxBytes shape(int id, int model) {
        return chunk("nSHP", id, Map.of(), 1, model, Map.of());
    }

    byte[] bytes() {
        return encode(
                "VOX ".getBytes(UTF_8),
                version,
                "MAIN".getBytes(UTF_8),
                0,
                chunks.size(),
                chunks.toByteArray());
    }

    Model read() throws IOException {
        return VoxFile.read(new ByteArrayInputStream(bytes()));
    }

    static Map<String, String> dict(String... namesAndValues) {
        Map<String, String> dict = new TreeMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            dict.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return dict;
    }

    /** Returns a file that has some of everything. */
    static VoxBytes sampler() {
        return new VoxBytes()
                .version(200)
                .chunk("META", dict("_anim_range", "0 30"))
                .model(3, 2, 4, 0, 0, 0, 1, 2, 1, 3, 2, 1, 0, 2, 3)
                .model(2, 2, 2)
                .model(9, 20, 5, 8, 19, 4, 200, 0, 0, 0, 255)
                .transform(0, 1)
                .group(1, 2, 4, 8)
                .transform(2, 3, 0, dict("_name", "arm"), List.of(dict("_r", "17", "_t", "4 -5 6")))
                .shape(3, 0)
                .transform(
                        4,
                        5,
                        1,
                        dict("_loop", "1"),
                        List.of(dict("_f", "0"), dict("_f", "3", "_t", "30 0 -7", "_r", "40")))
                .group(5, 6)
                .transform(6, 7, 1, dict("_name", "wheel"), List.of(dict("_t", "1 2 3")))
                .chunk("nSHP", 7, dict(), 3, 2, dict(), 1, dict("_f", "2"), 0, dict("_f", "6"))
                .transform(8, 3, 2, dict("_name", "ghost"), List.of(dict("_t", "9 9 9")))
                .chunk("LAYR", 0, dict("_name", "body"), -1)
                .chunk("LAYR", 2, dict("_name", "notes", "_hidden", "1"), -1)
                .chunk("MATL", 1, dict("_type", "_metal", "_metal", "0.5", "_rough", "0.25"))
                .chunk("MATL", 2, dict("_type", "_emit", "_emit", "0.7", "_flux", "2"))
                .chunk("MATT", 3, 2, 0.5f, 2, 0.3f);
    }

    private static byte[] encode(Object... values) {
        var out = new ByteArrayOutputStream();
        for (Object value : values) {
            switch (value) {
                case Integer n ->
                        out.writeBytes(
                                new byte[] {
                                    n.byteValue(),
                                    (byte) (n >> 8),
                                    (byte) (n >> 16),
                                    (byte) (n >> 24)
                                });
                case Float f -> out.writeBytes(encode(Float.floatToIntBits(f)));
                case byte[] bytes -> out.writeBytes(bytes);
                case String s ->
                        out.writeBytes(encode(s.getBytes(UTF_8).length, s.getBytes(UTF_8)));
                case List<?> list -> out.writeBytes(encode(list.toArray()));
                case Map<?, ?> map -> {
                    out.writeBytes(encode(map.size()));
                    map.forEach((key, text) -> out.writeBytes(encode(key, text)));
                }
                default -> throw new IllegalArgumentException("" + value);
            }
        }
        return out.toByteArray();
    }
}
