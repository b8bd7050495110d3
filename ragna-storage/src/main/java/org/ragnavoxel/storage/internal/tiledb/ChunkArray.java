package org.ragnavoxel.storage.internal.tiledb;

import io.tiledb.java.api.Array;
import io.tiledb.java.api.Datatype;
import io.tiledb.java.api.Layout;
import io.tiledb.java.api.NativeArray;
import io.tiledb.java.api.Query;
import io.tiledb.java.api.QueryStatus;
import io.tiledb.java.api.QueryType;
import io.tiledb.java.api.TileDBError;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.voxel.ChunkCoord;

/**
 * All that is asked of TileDB. Each fragment and each file of metadata has a timestamp to itself,
 * and is read through a view of that timestamp alone. Thread-safe; the first call loads TileDB.
 */
public final class ChunkArray implements AutoCloseable {
    /** Comes before each value of metadata, since TileDB has no use for an empty one. */
    private static final byte VALUE_VERSION = 1;

    private interface Work<T> {
        T in(Session session) throws TileDBError, IOException;
    }

    private final String uri;
    private final Runnable beforeOpening;
    private final Deque<Session> idle = new ConcurrentLinkedDeque<>();

    /** Makes an array that calls {@code beforeOpening} whenever TileDB is to list its folders. */
    public ChunkArray(Path folder, Runnable beforeOpening) {
        uri = folder.toString();
        this.beforeOpening = beforeOpening;
    }

    /** Loads the native libraries, which takes a second or two. */
    public void load() throws IOException {
        with(_ -> true);
    }

    public void create() throws IOException {
        with(
                session -> {
                    Schema.create(session.context, uri);
                    return true;
                });
    }

    /** Writes one fragment of chunks at distinct places. */
    public void write(long timestamp, List<Payload> payloads) throws IOException {
        with(
                session -> {
                    try (var arena = Arena.ofConfined();
                            Array array = session.open(QueryType.TILEDB_WRITE, timestamp);
                            var query = new Query(array)) {
                        query.setLayout(Layout.TILEDB_UNORDERED);
                        setCells(query, payloads, arena);
                        requireCompleted(query.submit());
                        return true;
                    }
                });
    }

    private static void setCells(Query query, List<Payload> payloads, Arena arena)
            throws TileDBError {
        long count = payloads.size();
        ByteBuffer x = buffer(arena, count * Integer.BYTES);
        ByteBuffer y = buffer(arena, count * Integer.BYTES);
        ByteBuffer z = buffer(arena, count * Integer.BYTES);
        ByteBuffer offsets = buffer(arena, count * Long.BYTES);
        ByteBuffer data =
                buffer(arena, payloads.stream().mapToLong(one -> one.bytes().length).sum());
        for (Payload payload : payloads) {
            x.putInt(payload.coord().x());
            y.putInt(payload.coord().y());
            z.putInt(payload.coord().z());
            offsets.putLong(data.position());
            data.put(payload.bytes());
        }
        query.setDataBuffer(Schema.AXES.get(0), x.flip());
        query.setDataBuffer(Schema.AXES.get(1), y.flip());
        query.setDataBuffer(Schema.AXES.get(2), z.flip());
        query.setDataBuffer(Schema.PAYLOAD, data.flip());
        query.setOffsetsBuffer(Schema.PAYLOAD, offsets.flip());
    }

    /** Reads a chunk of a known length from one fragment. If it is not there, gives no bytes. */
    public byte[] read(long timestamp, ChunkCoord coord, int length) throws IOException {
        return read(timestamp, coord, 1, length);
    }

    /** Reads all the chunks of a fragment, end to end, given a length that is enough. */
    public byte[] readAll(long timestamp, int cells, int length) throws IOException {
        return read(timestamp, null, cells, length);
    }

    private byte[] read(long timestamp, @Nullable ChunkCoord only, int cells, int length)
            throws IOException {
        return with(
                session -> {
                    try (var arena = Arena.ofConfined();
                            var query = new Query(session.view(timestamp))) {
                        query.setLayout(Layout.TILEDB_GLOBAL_ORDER);
                        if (only != null) {
                            ByteBuffer ranges = buffer(arena, 6 * Integer.BYTES);
                            ranges.putInt(only.x()).putInt(only.x());
                            ranges.putInt(only.y()).putInt(only.y());
                            ranges.putInt(only.z()).putInt(only.z());
                            query.setSubarray(ranges.flip());
                        }
                        ByteBuffer data =
                                session.memory(length, arena)
                                        .asByteBuffer()
                                        .order(ByteOrder.nativeOrder());
                        query.setDataBuffer(Schema.PAYLOAD, data);
                        query.setOffsetsBuffer(
                                Schema.PAYLOAD, buffer(arena, (long) cells * Long.BYTES));
                        // A query that is incomplete found more than the buffers hold.
                        requireCompleted(query.submit());
                        byte[] bytes = new byte[data.limit()];
                        data.get(0, bytes);
                        return bytes;
                    }
                });
    }

    /** Writes one file of metadata, whose keys are ASCII. */
    public void writeMeta(long timestamp, Map<String, byte[]> entries) throws IOException {
        with(
                session -> {
                    try (Array array = session.open(QueryType.TILEDB_WRITE, timestamp)) {
                        for (var entry : entries.entrySet()) {
                            byte[] value = new byte[1 + entry.getValue().length];
                            value[0] = VALUE_VERSION;
                            System.arraycopy(entry.getValue(), 0, value, 1, value.length - 1);
                            try (var copy =
                                    new NativeArray(session.context, value, Datatype.TILEDB_INT8)) {
                                array.putMetadata(entry.getKey(), copy);
                            }
                        }
                        return true;
                    }
                });
        // Closing the array is what writes the file, and its error is dropped.
        try {
            Map<String, byte[]> back = readMeta(timestamp, entries.keySet());
            if (entries.keySet().stream()
                    .anyMatch(key -> !Arrays.equals(entries.get(key), back.get(key)))) {
                throw new IOException("it has other values");
            }
        } catch (IOException e) {
            throw new IOException("The metadata did not reach the disk, which may be full", e);
        }
    }

    /** Returns the keys in one file of metadata. */
    public List<String> metaKeys(long timestamp) throws IOException {
        return with(
                session -> {
                    try (Array array = session.open(QueryType.TILEDB_READ, timestamp)) {
                        return List.copyOf(array.getMetadataMap().keySet());
                    }
                });
    }

    /** Reads values from one file of metadata. */
    public Map<String, byte[]> readMeta(long timestamp, Collection<String> keys)
            throws IOException {
        return with(
                session -> {
                    Map<String, byte[]> values = new HashMap<>();
                    try (Array array = session.open(QueryType.TILEDB_READ, timestamp)) {
                        for (String key : keys) {
                            if (!array.hasMetadataKey(key)) {
                                throw new IOException("The metadata lacks " + key);
                            }
                            // The array owns this memory, so it must not be closed.
                            NativeArray value = array.getMetadata(key, Datatype.TILEDB_INT8);
                            byte[] bytes = (byte[]) value.toJavaArray();
                            if (bytes.length == 0 || bytes[0] != VALUE_VERSION) {
                                throw new IOException(
                                        "The value of " + key + " is of an unknown version");
                            }
                            values.put(key, Arrays.copyOfRange(bytes, 1, bytes.length));
                        }
                    }
                    return values;
                });
    }

    /** No call may be under way. */
    @Override
    public void close() {
        for (Session session = idle.poll(); session != null; session = idle.poll()) {
            session.close();
        }
    }

    private <T> T with(Work<T> work) throws IOException {
        Session session = idle.poll();
        boolean reusable = false;
        try {
            if (session == null) {
                Natives.load();
                session = new Session(uri, beforeOpening);
            }
            T result = work.in(session);
            reusable = session.countUse();
            return result;
        } catch (TileDBError e) {
            throw new IOException(String.valueOf(e.getMessage()).replaceAll("\\s+", " "), e);
        } finally {
            if (session != null && reusable) {
                idle.push(session);
            } else if (session != null) {
                session.close();
            }
        }
    }

    /** TileDB takes a buffer's capacity for its size, and reads it in the machine's order. */
    private static ByteBuffer buffer(Arena arena, long bytes) {
        return arena.allocate(bytes, Long.BYTES).asByteBuffer().order(ByteOrder.nativeOrder());
    }

    private static void requireCompleted(QueryStatus status) throws IOException {
        if (status != QueryStatus.TILEDB_COMPLETED) {
            throw new IOException("TileDB ended a query as " + status);
        }
    }
}
