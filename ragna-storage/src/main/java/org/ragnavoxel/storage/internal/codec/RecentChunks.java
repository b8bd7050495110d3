package org.ragnavoxel.storage.internal.codec;

import java.util.LinkedHashMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;

/** Keeps something about the chunks that were used last, within a number of bytes. Thread-safe. */
public final class RecentChunks<T> {
    private final LinkedHashMap<ChunkCoord, T> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final long maxBytes;
    private final ToLongFunction<T> bytesOf;
    private long bytes;

    public RecentChunks(long maxBytes, ToLongFunction<T> bytesOf) {
        this.maxBytes = maxBytes;
        this.bytesOf = bytesOf;
    }

    public synchronized @Nullable T get(ChunkCoord coord) {
        return entries.get(coord);
    }

    public synchronized void put(ChunkCoord coord, T value) {
        T earlier = entries.put(coord, value);
        bytes += bytesOf.applyAsLong(value) - (earlier == null ? 0 : bytesOf.applyAsLong(earlier));
        while (bytes > maxBytes) {
            bytes -= bytesOf.applyAsLong(entries.pollFirstEntry().getValue());
        }
    }

    public synchronized void remove(ChunkCoord coord) {
        T earlier = entries.remove(coord);
        bytes -= earlier == null ? 0 : bytesOf.applyAsLong(earlier);
    }

    public synchronized void clear() {
        entries.clear();
        bytes = 0;
    }
}
