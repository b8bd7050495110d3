package org.ragnavoxel.storage.internal.codec;

import java.util.Arrays;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.SaveBatch;

/** A record or a game's named data, compressed. Immutable. */
public final class StoredValue {
    private final Blob blob;
    private final long timestamp;
    private final ValueKey key;
    private final Frames.Frame frame;

    public StoredValue(Blob blob) throws FormatException {
        this.blob = blob;
        Input in = blob.body(Blob.Kind.VALUE);
        timestamp = in.i64();
        key = new ValueKey(in.string(), blob.cell().equals(Blob.Cell.GLOBAL) ? null : blob.coord());
        frame = in.frame();
        in.requireEnd();
    }

    /** Encodes a value with the timestamp of its commit, by which a rescue tells the newest. */
    public static Blob encode(ValueKey key, long timestamp, byte[] content) {
        byte[] packed;
        try (var zstd = Frames.compressor()) {
            packed = Frames.compress(zstd, content, content.length);
        }
        ChunkCoord coord = key.coord();
        Blob.Cell cell = coord == null ? Blob.Cell.GLOBAL : Blob.Cell.of(coord);
        Output out = Blob.begin(Blob.Kind.VALUE, 0, cell, packed.length + 64);
        return Blob.end(out.i64(timestamp).string(key.name()).frame(packed, content.length));
    }

    /** Returns whether two values differ in nothing but their timestamps. */
    public static boolean isSameContent(Blob one, Blob other) {
        int from = Blob.HEADER_BYTES + Long.BYTES;
        int to = one.length() - Integer.BYTES;
        return one.length() == other.length()
                && Arrays.equals(one.bytes(), from, to, other.bytes(), from, to);
    }

    public ValueKey key() {
        return key;
    }

    public long timestamp() {
        return timestamp;
    }

    public byte[] content() throws FormatException {
        try (var zstd = Frames.decompressor()) {
            return frame.inflate(zstd, blob.bytes(), SaveBatch.MAX_DATA_BYTES, new byte[0]);
        }
    }
}
