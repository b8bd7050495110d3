package org.ragnavoxel.voxel.vox;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.TreeMap;

/** Collects the values of chunks in memory. */
final class ChunkOutput {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    ChunkOutput tag(String id) {
        bytes.writeBytes(id.getBytes(US_ASCII));
        return this;
    }

    ChunkOutput ints(int... values) {
        for (int value : values) {
            for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
                bytes.write(value >> shift);
            }
        }
        return this;
    }

    /** Adds a dictionary, sorted so that one model always gives the same bytes. */
    ChunkOutput attributes(Map<String, String> attributes) throws VoxFormatException {
        ints(attributes.size());
        for (Map.Entry<String, String> entry : new TreeMap<>(attributes).entrySet()) {
            text(entry.getKey());
            text(entry.getValue());
        }
        return this;
    }

    /** Adds a whole chunk that has no children. */
    void chunk(String id, ChunkOutput content) {
        tag(id).ints(content.size(), 0);
        bytes.writeBytes(content.bytes.toByteArray());
    }

    int size() {
        return bytes.size();
    }

    void writeTo(OutputStream out) throws IOException {
        bytes.writeTo(out);
    }

    private void text(String text) throws VoxFormatException {
        byte[] encoded = text.getBytes(UTF_8);
        ints(Limit.TEXT.require(encoded.length));
        bytes.writeBytes(encoded);
    }
}
