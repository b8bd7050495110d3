package org.ragnavoxel.storage.internal.tiledb;

import io.tiledb.java.api.Array;
import io.tiledb.java.api.Context;
import io.tiledb.java.api.Datatype;
import io.tiledb.java.api.Layout;
import io.tiledb.java.api.NativeArray;
import io.tiledb.java.api.Query;
import io.tiledb.java.api.QueryStatus;
import io.tiledb.java.api.QueryType;
import io.tiledb.java.api.TileDBError;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.natives.TileDbLibrary;

/**
 * All that is asked of TileDB. Each fragment and each file of metadata has a timestamp to itself.
 * Thread-safe; the first call loads TileDB.
 */
public final class ChunkArray {
    /** Comes before each value of metadata, since TileDB has no use for an empty one. */
    private static final byte VALUE_VERSION = 1;

    private static final int SLICE_BYTES = 256 << 10;

    private static final Map<String, String> CONFIG =
            Map.of(
                    // Otherwise every context sets up a client for the network.
                    "vfs.s3.skip_init", "true",
                    // Otherwise Ctrl-C cancels the very write that it should cause.
                    "sm.enable_signal_handlers", "false",
                    "sm.compute_concurrency_level", "1",
                    "sm.io_concurrency_level", "1",
                    "sm.mem.malloc_trim", "false");

    private interface Work<T> {
        T in(Context context) throws TileDBError, IOException;
    }

    private final String uri;

    /** The folder's path must be short and in ASCII. */
    public ChunkArray(Path folder) {
        uri = folder.toString();
    }

    public void create() throws IOException {
        with(
                context -> {
                    Schema.create(context, uri);
                    return true;
                });
    }

    /**
     * Writes one fragment, in which each cell is its blobs end to end. TileDB copies what it is
     * given twice, so it is given a slice at a time, for which the same memory does again and
     * again.
     */
    public void write(long timestamp, Map<Blob.Cell, List<Blob>> cells) throws IOException {
        List<Map.Entry<Blob.Cell, List<Blob>>> sorted = new ArrayList<>(cells.entrySet());
        sorted.sort(Map.Entry.comparingByKey(Schema.GLOBAL_ORDER));
        long largest = cells.values().stream().mapToLong(ChunkArray::bytes).max().orElseThrow();
        with(
                context -> {
                    try (var arena = Arena.ofConfined();
                            Array array = open(context, QueryType.TILEDB_WRITE, timestamp);
                            var query = new Query(array)) {
                        query.setLayout(Layout.TILEDB_GLOBAL_ORDER);
                        MemorySegment memory = arena.allocate(SLICE_BYTES + largest);
                        int from = 0;
                        long bytes = 0;
                        for (int to = 1; to <= sorted.size(); to++) {
                            bytes += bytes(sorted.get(to - 1).getValue());
                            if (bytes >= SLICE_BYTES || to == sorted.size()) {
                                setCells(
                                        query,
                                        sorted.subList(from, to),
                                        memory.asSlice(0, bytes),
                                        arena);
                                requireCompleted(query.submit());
                                from = to;
                                bytes = 0;
                            }
                        }
                        query.finalizeQuery();
                        return true;
                    }
                });
    }

    private static long bytes(List<Blob> cell) {
        return cell.stream().mapToLong(Blob::length).sum();
    }

    private static void setCells(
            Query query,
            List<Map.Entry<Blob.Cell, List<Blob>>> cells,
            MemorySegment memory,
            Arena arena)
            throws TileDBError {
        long count = cells.size();
        ByteBuffer x = buffer(arena, count * Integer.BYTES);
        ByteBuffer y = buffer(arena, count * Integer.BYTES);
        ByteBuffer z = buffer(arena, count * Integer.BYTES);
        ByteBuffer offsets = buffer(arena, count * Long.BYTES);
        ByteBuffer data = memory.asByteBuffer().order(ByteOrder.nativeOrder());
        for (var cell : cells) {
            x.putInt(cell.getKey().x());
            y.putInt(cell.getKey().y());
            z.putInt(cell.getKey().z());
            offsets.putLong(data.position());
            cell.getValue().forEach(blob -> data.put(blob.bytes()));
        }
        query.setDataBuffer(Schema.AXES.get(0), x.flip());
        query.setDataBuffer(Schema.AXES.get(1), y.flip());
        query.setDataBuffer(Schema.AXES.get(2), z.flip());
        query.setDataBuffer(Schema.PAYLOAD, data.flip());
        query.setOffsetsBuffer(Schema.PAYLOAD, offsets.flip());
    }

    /** Writes one file of metadata, whose key is ASCII. */
    public void writeMeta(long timestamp, String key, byte[] content) throws IOException {
        byte[] value = new byte[1 + content.length];
        value[0] = VALUE_VERSION;
        System.arraycopy(content, 0, value, 1, content.length);
        with(
                context -> {
                    try (Array array = open(context, QueryType.TILEDB_WRITE, timestamp);
                            var copy = new NativeArray(context, value, Datatype.TILEDB_INT8)) {
                        array.putMetadata(key, copy);
                        return true;
                    }
                });
        // Closing the array is what writes the file, and its error is dropped.
        try {
            if (!Arrays.equals(content, readMeta(timestamp).get(key))) {
                throw new IOException("it has another value");
            }
        } catch (IOException e) {
            throw new IOException("The metadata did not reach the disk, which may be full", e);
        }
    }

    /** Reads all the values in one file of metadata. */
    public Map<String, byte[]> readMeta(long timestamp) throws IOException {
        return with(
                context -> {
                    Map<String, byte[]> values = new HashMap<>();
                    try (Array array = open(context, QueryType.TILEDB_READ, timestamp)) {
                        for (String key : array.getMetadataMap().keySet()) {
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

    private Array open(Context context, QueryType type, long timestamp) throws TileDBError {
        BigInteger at = BigInteger.valueOf(timestamp);
        return new Array(context, uri, type, at, at);
    }

    /** A context keeps about 22 KB of each query until it closes, so each call has its own. */
    private static <T> T with(Work<T> work) throws IOException {
        TileDbLibrary.load();
        try (var context = new Context(CONFIG)) {
            return work.in(context);
        } catch (TileDBError e) {
            throw new IOException(String.valueOf(e.getMessage()).replaceAll("\\s+", " "), e);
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
