package org.ragnavoxel.storage.internal.tiledb;

import io.tiledb.java.api.Array;
import io.tiledb.java.api.Context;
import io.tiledb.java.api.QueryType;
import io.tiledb.java.api.TileDBError;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;

/** A TileDB context and the views of the array that are open in it, for one thread at a time. */
final class Session implements AutoCloseable {
    private static final Map<String, String> CONFIG =
            Map.of(
                    // Otherwise every context sets up a client for the network.
                    "vfs.s3.skip_init", "true",
                    // Otherwise Ctrl-C cancels the very write that it should cause.
                    "sm.enable_signal_handlers", "false",
                    "sm.compute_concurrency_level", "1",
                    "sm.io_concurrency_level", "1",
                    "sm.mem.malloc_trim", "false");

    /** A context keeps about 22 KB of each query until it closes. */
    private static final int MAX_USES = 256;

    private static final int MAX_VIEWS = 16;
    private static final long SCRATCH_BYTES = 4 << 20;

    final Context context;

    private final String uri;
    private final Runnable beforeOpening;
    private final LinkedHashMap<Long, Array> views = new LinkedHashMap<>(16, 0.75f, true);
    private final Arena arena = Arena.ofShared();
    private MemorySegment scratch = MemorySegment.NULL;
    private int uses;

    Session(String uri, Runnable beforeOpening) throws TileDBError {
        this.uri = uri;
        this.beforeOpening = beforeOpening;
        context = new Context(CONFIG);
    }

    /** Counts a use, and returns whether the session is good for another. */
    boolean countUse() {
        return ++uses < MAX_USES;
    }

    /** Opens the array as it was written at one timestamp alone. The caller closes it. */
    Array open(QueryType type, long timestamp) throws TileDBError {
        beforeOpening.run();
        BigInteger at = BigInteger.valueOf(timestamp);
        return new Array(context, uri, type, at, at);
    }

    /** Returns such a view for reading, which the session closes. */
    Array view(long timestamp) throws TileDBError {
        Array view = views.get(timestamp);
        if (view == null) {
            view = open(QueryType.TILEDB_READ, timestamp);
            views.put(timestamp, view);
            if (views.size() > MAX_VIEWS) {
                views.pollFirstEntry().getValue().close();
            }
        }
        return view;
    }

    /** Returns memory for one query: the same each time if it is enough, as new pages are slow. */
    MemorySegment memory(long bytes, Arena otherwise) {
        if (bytes > SCRATCH_BYTES) {
            return otherwise.allocate(bytes);
        }
        if (scratch.byteSize() == 0) {
            scratch = arena.allocate(SCRATCH_BYTES);
        }
        return scratch.asSlice(0, bytes);
    }

    @Override
    public void close() {
        views.values().forEach(Array::close);
        views.clear();
        context.close();
        arena.close();
    }
}
