package org.ragnavoxel.voxel.vox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** Reads the values of a file's chunks from a stream, never past the end of the current chunk. */
final class ChunkInput {
    static final int HEADER_BYTES = 12;

    /** The most that one call of {@link #take} gives. */
    static final int BUFFER_BYTES = 1 << 16;

    private final InputStream in;
    private final ByteBuffer buffer =
            ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN).limit(0);
    private String chunk = "MAIN";
    private long position;
    private long contentEnd = Long.MAX_VALUE;
    private long chunkEnd;
    private long fileEnd;

    ChunkInput(InputStream in) {
        this.in = in;
    }

    /** Reads up to the first chunk inside MAIN. */
    void open() throws IOException {
        if (!fill(4) || !tag().equals("VOX ")) {
            throw new VoxFormatException(
                    position == 0 && !buffer.hasRemaining()
                            ? "not a MagicaVoxel file: it is empty"
                            : "not a MagicaVoxel file: it does not start with 'VOX '");
        }
        int version = int32();
        if (version != 150 && version != 200) {
            throw new VoxFormatException(
                    "version " + version + " is not known; versions 150 and 200 are read");
        }
        String first = tag();
        if (!first.equals("MAIN")) {
            throw new VoxFormatException("the first chunk is '" + first + "' instead of 'MAIN'");
        }
        long content = size();
        long children = size();
        chunkEnd = position + content;
        fileEnd = chunkEnd + children;
    }

    /** Returns the length that the file's header declares. */
    long declaredBytes() {
        return fileEnd;
    }

    /** Skips what is left of the current chunk, and enters the next if there is one. */
    boolean nextChunk() throws IOException {
        contentEnd = Long.MAX_VALUE;
        while (position < chunkEnd) {
            take((int) Math.min(chunkEnd - position, BUFFER_BYTES));
        }
        if (position == fileEnd) {
            return false;
        }
        chunk = "MAIN";
        contentEnd = fileEnd;
        String next = tag();
        long content = size();
        long children = size();
        chunk = next;
        contentEnd = position + content;
        chunkEnd = contentEnd + children;
        if (chunkEnd > fileEnd) {
            throw new VoxFormatException(
                    "truncated or damaged: chunk '%s' at byte %s runs past the end of 'MAIN'"
                            .formatted(chunk, position - HEADER_BYTES));
        }
        return true;
    }

    String chunk() {
        return chunk;
    }

    long remaining() {
        return contentEnd - position;
    }

    int int32() throws IOException {
        int at = advance(4);
        return buffer.getInt(at);
    }

    float float32() throws IOException {
        return Float.intBitsToFloat(int32());
    }

    /** Reads a count of things that each take some bytes, and refuses one that cannot fit. */
    int count(String things, int leastBytesEach) throws IOException {
        int count = int32();
        if (count < 0 || (long) count * leastBytesEach > remaining()) {
            throw new VoxFormatException(
                    "truncated or damaged: chunk '%s' declares %s %s, but has %s bytes left"
                            .formatted(chunk, count, things, remaining()));
        }
        return count;
    }

    Map<String, String> attributes() throws IOException {
        Map<String, String> attributes = new HashMap<>();
        for (int left = Limit.ATTRIBUTES.require(count("attributes", 8)); left > 0; left--) {
            attributes.put(text(), text());
        }
        return attributes;
    }

    /** Returns the next bytes, which are valid until the next call. */
    ByteBuffer take(int bytes) throws IOException {
        int at = advance(bytes);
        return buffer.slice(at, bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private String text() throws IOException {
        int length = Limit.TEXT.require(count("bytes of text", 1));
        return UTF_8.decode(take(length)).toString();
    }

    private String tag() throws IOException {
        return ISO_8859_1.decode(take(4)).toString().replaceAll("[^ -~]", "?");
    }

    private long size() throws IOException {
        return Integer.toUnsignedLong(int32());
    }

    /** Returns where in the buffer the next bytes lie, and moves past them. */
    private int advance(int bytes) throws IOException {
        if (bytes > remaining()) {
            throw new VoxFormatException(
                    "truncated or damaged: chunk '%s' ends at byte %s, within a value"
                            .formatted(chunk, contentEnd));
        }
        if (!fill(bytes)) {
            throw new VoxFormatException(
                    "truncated: it ends after %s bytes, within chunk '%s'"
                            .formatted(position + buffer.remaining(), chunk));
        }
        int at = buffer.position();
        buffer.position(at + bytes);
        position += bytes;
        return at;
    }

    private boolean fill(int bytes) throws IOException {
        if (buffer.remaining() < bytes) {
            buffer.compact();
            int have = buffer.position();
            // Reading ahead stops where the file does, so that the stream may hold more.
            int want = Math.clamp(fileEnd - position, bytes, BUFFER_BYTES);
            buffer.position(have + in.readNBytes(buffer.array(), have, want - have)).flip();
        }
        return buffer.remaining() >= bytes;
    }
}
