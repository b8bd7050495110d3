package org.ragnavoxel.storage;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.storage.internal.codec.RecentChunks;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;

/** Reads encoded chunks, and gives out only the very versions that HEAD names. Thread-safe. */
final class PayloadReader {
    private static final long COARSE_BYTES = 32 << 20;

    /** A query costs about as much as reading this many bytes more. */
    private static final long BYTES_A_QUERY = 256 << 10;

    private static final long MAX_WHOLE_BYTES = 8 << 20;

    private final Commits commits;
    private final Set<Fragment> sound =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    /** The far rings and the far terrain ask for the same chunk at level after level. */
    private final RecentChunks<Payload> coarse =
            new RecentChunks<>(COARSE_BYTES, payload -> 2048L + payload.bytes().length);

    PayloadReader(Commits commits) {
        this.commits = commits;
    }

    /** Returns what decodes at a level and the coarser ones, or null if nothing is stored. */
    @Nullable Payload read(ChunkCoord coord, int level) {
        Head.Entry entry = commits.head().chunks().get(coord);
        if (entry == null || level < Units.BRICK_LEVEL) {
            return entry == null ? null : read(coord);
        }
        Payload known = coarse.get(coord);
        if (known != null && known.crc() == entry.crc() && known.finestLevel() <= level) {
            return known;
        }
        Payload payload = read(coord);
        if (payload != null) {
            coarse.put(coord, payload.from(level));
        }
        return payload;
    }

    /** Returns a whole payload, or null if nothing is stored. */
    @Nullable Payload read(ChunkCoord coord) {
        return commits.<@Nullable Payload>read(head -> read(head, coord));
    }

    private @Nullable Payload read(Head head, ChunkCoord coord) throws IOException {
        Head.Entry entry = head.chunks().get(coord);
        if (entry == null) {
            return null;
        }
        Fragment fragment = Objects.requireNonNull(head.fragments().get(entry.timestamp()));
        String problem = problemIn(fragment);
        if (problem != null) {
            throw damaged(coord, problem);
        }
        try {
            Payload payload =
                    Payload.parse(commits.array.read(entry.timestamp(), coord, entry.length()));
            FormatException.require(
                    payload.coord().equals(coord) && entry.isOf(payload), "it is another version");
            return payload;
        } catch (FormatException e) {
            var file = commits.folder.fragments.resolve(fragment.name()).resolve(Fragment.PAYLOADS);
            throw damaged(coord, e.getMessage() + " in " + file);
        } catch (IOException e) {
            // What has happened to the files since they were checked says more than TileDB does.
            sound.remove(fragment);
            String since = problemIn(fragment);
            if (since != null) {
                throw damaged(coord, since);
            }
            throw new IOException(name(coord) + ": " + e.getMessage(), e);
        }
    }

    /**
     * Plans to read many chunks, a fragment at a time. Each supplier reads one on any thread, and
     * gives null if it has been deleted. Drop each after use, to keep memory bounded.
     */
    Deque<Supplier<@Nullable Payload>> plan(Collection<ChunkCoord> coords) {
        Head head = commits.head();
        Map<Long, List<ChunkCoord>> byFragment =
                coords.stream()
                        .filter(head.chunks()::containsKey)
                        .collect(
                                Collectors.groupingBy(
                                        coord ->
                                                Objects.requireNonNull(head.chunks().get(coord))
                                                        .timestamp(),
                                        TreeMap::new,
                                        Collectors.toList()));
        Deque<Supplier<@Nullable Payload>> plan = new ArrayDeque<>();
        byFragment.forEach(
                (timestamp, wanted) -> {
                    long bytes = Objects.requireNonNull(head.fragments().get(timestamp)).bytes();
                    var whole = new Whole(timestamp);
                    boolean atOnce =
                            bytes <= Math.min(MAX_WHOLE_BYTES, (wanted.size() - 1) * BYTES_A_QUERY);
                    wanted.forEach(
                            coord -> plan.add(() -> atOnce ? whole.get(coord) : read(coord)));
                });
        return plan;
    }

    /** A fragment of small chunks, read in one query. */
    private final class Whole {
        private final long timestamp;
        private @Nullable Map<ChunkCoord, Payload> payloads;

        Whole(long timestamp) {
            this.timestamp = timestamp;
        }

        /** Whatever has changed or is amiss is left to a read of its own. */
        @Nullable Payload get(ChunkCoord coord) {
            Payload payload = all().get(coord);
            Head.Entry entry = commits.head().chunks().get(coord);
            return payload != null && entry != null && entry.isOf(payload) ? payload : read(coord);
        }

        private synchronized Map<ChunkCoord, Payload> all() {
            if (payloads == null) {
                payloads = commits.read(this::load);
            }
            return payloads;
        }

        private Map<ChunkCoord, Payload> load(Head head) throws IOException {
            Map<ChunkCoord, Payload> found = new HashMap<>();
            Fragment fragment = head.fragments().get(timestamp);
            if (fragment != null && problemIn(fragment) == null) {
                byte[] bytes =
                        commits.array.readAll(timestamp, fragment.cells(), (int) fragment.bytes());
                Payload.findAll(bytes).forEach(payload -> found.put(payload.coord(), payload));
            }
            return found;
        }
    }

    void clear() {
        coarse.clear();
    }

    SaveException damaged(ChunkCoord coord, @Nullable String problem) {
        return SaveException.damaged(
                commits.folder.path, name(coord) + " is unreadable: " + problem);
    }

    static String name(ChunkCoord coord) {
        return "chunk (%d, %d, %d)".formatted(coord.x(), coord.y(), coord.z());
    }

    private @Nullable String problemIn(Fragment fragment) throws IOException {
        String problem =
                sound.contains(fragment) ? null : fragment.problemIn(commits.folder.fragments);
        if (problem == null) {
            sound.add(fragment);
        }
        return problem;
    }
}
