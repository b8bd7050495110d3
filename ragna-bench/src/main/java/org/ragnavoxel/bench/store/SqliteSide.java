package org.ragnavoxel.bench.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.storage.internal.codec.ChunkEncoder;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;

/**
 * SQLite with the same codec on as many threads: a write-ahead log, full syncs, one transaction a
 * batch, large pages, and a mapped file with a connection for each reader.
 */
final class SqliteSide implements Side {
    private static final int CHUNKS_A_THREAD = 4;

    private final String url;
    private final Palette palette;
    private final ChunkEncoder encoder = new ChunkEncoder();
    private final Connection writer;
    private final Deque<Connection> readers = new ConcurrentLinkedDeque<>();

    SqliteSide(Path folder, Palette palette) {
        this.palette = palette;
        unchecked(() -> Files.createDirectories(folder));
        url = "jdbc:sqlite:" + folder.resolve("chunks.db");
        writer = unchecked(this::connect);
    }

    private Connection connect() throws SQLException {
        Connection connection = DriverManager.getConnection(url);
        try (Statement sql = connection.createStatement()) {
            sql.execute("PRAGMA page_size = 65536");
            sql.execute("PRAGMA journal_mode = WAL");
            sql.execute("PRAGMA synchronous = FULL");
            sql.execute("PRAGMA mmap_size = 2000000000");
            sql.execute(
                    "CREATE TABLE IF NOT EXISTS chunks (x INT, y INT, z INT, payload BLOB, PRIMARY KEY (x, y, z))");
        }
        return connection;
    }

    /** One thread inserts while the others encode. */
    @Override
    public void write(List<Chunk> batch) {
        var next = new AtomicInteger();
        try (PreparedStatement insert =
                writer.prepareStatement("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?, ?)")) {
            writer.setAutoCommit(false);
            IntStream.range(0, THREADS)
                    .parallel()
                    .forEach(
                            _ -> {
                                for (int i = next.getAndIncrement();
                                        i < batch.size();
                                        i = next.getAndIncrement()) {
                                    Payload payload = encoder.encode(batch.get(i));
                                    unchecked(() -> insert(insert, payload));
                                }
                            });
            writer.setAutoCommit(true);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private synchronized int insert(PreparedStatement insert, Payload payload) throws SQLException {
        setPlace(insert, payload.coord());
        insert.setBytes(4, payload.bytes());
        return insert.executeUpdate();
    }

    @Override
    public void readAll(Consumer<Chunk> receiver) {
        List<ChunkCoord> coords = unchecked(this::coords);
        JobSystem jobs = JobSystem.global();
        int window = CHUNKS_A_THREAD * (jobs.workers() + 1);
        for (int from = 0; from < coords.size(); from += window) {
            List<ChunkCoord> some = coords.subList(from, Math.min(coords.size(), from + window));
            var chunks = new Chunk[some.size()];
            jobs.parallelFor(
                    chunks.length,
                    1,
                    i -> {
                        Payload payload = unchecked(() -> select(some.get(i)));
                        chunks[i] =
                                Chunk.of(
                                        unchecked(
                                                () ->
                                                        payload.decode(
                                                                payload.finestLevel(), palette)));
                    });
            Stream.of(chunks).forEach(receiver);
        }
    }

    @Override
    public VoxelVolume read(ChunkCoord coord, int level) {
        return unchecked(() -> select(coord).decode(level, palette));
    }

    private List<ChunkCoord> coords() throws SQLException {
        List<ChunkCoord> coords = new ArrayList<>();
        try (Statement sql = writer.createStatement();
                ResultSet rows = sql.executeQuery("SELECT x, y, z FROM chunks")) {
            while (rows.next()) {
                coords.add(new ChunkCoord(rows.getInt(1), rows.getInt(2), rows.getInt(3)));
            }
        }
        return coords;
    }

    private Payload select(ChunkCoord coord) throws SQLException, IOException {
        Connection idle = readers.poll();
        Connection reader = idle != null ? idle : connect();
        try (PreparedStatement select =
                reader.prepareStatement(
                        "SELECT payload FROM chunks WHERE x = ? AND y = ? AND z = ?")) {
            setPlace(select, coord);
            try (ResultSet row = select.executeQuery()) {
                row.next();
                return Payload.parse(row.getBytes(1));
            }
        } finally {
            readers.push(reader);
        }
    }

    private static void setPlace(PreparedStatement statement, ChunkCoord coord)
            throws SQLException {
        statement.setInt(1, coord.x());
        statement.setInt(2, coord.y());
        statement.setInt(3, coord.z());
    }

    @Override
    public void close() {
        try (writer) {
            for (Connection reader : readers) {
                reader.close();
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static <T> T unchecked(Callable<T> call) {
        try {
            return call.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
