package org.ragnavoxel.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes glTF of pieces of JSON, which have single quotes. Node 0 is the root. */
@SuppressWarnings("ByteBufferBackingArray") // It allocates every buffer itself.
final class Gltf {
    private final Map<String, List<String>> arrays = new TreeMap<>();
    private final ByteArrayOutputStream data = new ByteArrayOutputStream();

    Gltf add(String array, String item) {
        arrays.computeIfAbsent(array, _ -> new ArrayList<>()).add(item);
        return this;
    }

    String mesh(Shape shape, String attributes, String more) {
        return "{'primitives': [{'attributes': {'POSITION': %s %s} %s}]}"
                .formatted(floats("VEC3", shape.floats()), attributes, more);
    }

    /** Returns the accessor. */
    int floats(String type, float... values) {
        ByteBuffer bytes = Shape.buffer(4 * values.length);
        bytes.asFloatBuffer().put(values);
        int width = type.equals("SCALAR") ? 1 : type.equals("MAT4") ? 16 : type.charAt(3) - '0';
        return accessor(type, 5126, values.length / width, bytes.array());
    }

    int accessor(String type, int component, int count, byte[] bytes) {
        add(
                "accessors",
                "{'bufferView': %s, 'componentType': %s, 'type': '%s', 'count': %s}"
                        .formatted(view(bytes), component, type, count));
        return last("accessors");
    }

    int view(byte[] bytes) {
        add(
                "bufferViews",
                "{'buffer': 0, 'byteOffset': %s, 'byteLength': %s}"
                        .formatted(data.size(), bytes.length));
        data.writeBytes(bytes);
        data.writeBytes(new byte[-bytes.length & 3]);
        return last("bufferViews");
    }

    byte[] data() {
        return data.toByteArray();
    }

    String text() {
        return text(
                "data:application/octet-stream;base64,"
                        + Base64.getEncoder().encodeToString(data()));
    }

    /** With no URI, the buffer is a GLB's. */
    String text(String uri) {
        var json =
                new StringBuilder(
                        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],\n");
        arrays.forEach((name, items) -> json.append("'%s': %s,%n".formatted(name, items)));
        json.append(uri.isEmpty() ? "'buffers': [{" : "'buffers': [{'uri': '" + uri + "', ");
        return (json + "'byteLength': " + data.size() + "}]}").replace('\'', '"');
    }

    byte[] binary() {
        byte[] plain = text("").getBytes(UTF_8);
        byte[] json = (text("") + " ".repeat(-plain.length & 3)).getBytes(UTF_8);
        ByteBuffer out = Shape.buffer(28 + json.length + data.size());
        out.put("glTF".getBytes(UTF_8)).putInt(2).putInt(out.capacity());
        out.putInt(json.length).put("JSON".getBytes(UTF_8)).put(json);
        return out.putInt(data.size()).put("BIN\0".getBytes(UTF_8)).put(data()).array();
    }

    private int last(String array) {
        return arrays.getOrDefault(array, List.of()).size() - 1;
    }
}
