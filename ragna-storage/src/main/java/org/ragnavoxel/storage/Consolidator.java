package org.ragnavoxel.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.voxel.ChunkCoord;

/**
 * Copies the live chunks of wasteful or small fragments into a new one. Each step is an ordinary
 * commit of one fragment, so it needs little room and holds up a game's own commits briefly.
 */
final class Consolidator {
    /** In the background, small fragments are left alone up to this number. */
    static final int MAX_SMALL_FRAGMENTS = 32;

    private static final long SMALL_WEIGHT = Fragment.MAX_WEIGHT / 2;

    /** What is still in use of a fragment. */
    static final class Live {
        final long timestamp;
        final Fragment fragment;
        final List<ChunkCoord> chunks = new ArrayList<>();
        long bytes;

        Live(long timestamp, Fragment fragment) {
            this.timestamp = timestamp;
            this.fragment = fragment;
        }

        long weight() {
            return Fragment.weight(chunks.size(), bytes);
        }

        boolean hasWaste() {
            return chunks.size() < fragment.cells();
        }

        boolean isMostlyWaste() {
            return hasWaste() && 2 * bytes < fragment.bytes();
        }
    }

    private final Commits commits;
    private final PayloadReader reader;

    /** Damaged fragments stay where they are, for a rescue to search. */
    private final Map<Long, SaveException> damaged = new ConcurrentHashMap<>();

    Consolidator(Commits commits, PayloadReader reader) {
        this.commits = commits;
        this.reader = reader;
    }

    /** Chooses the fragments of the next step: none, if the save is tidy enough. */
    static List<Live> choose(Head head, Set<Long> skipped, boolean thorough) {
        Map<Long, Live> byTimestamp = new HashMap<>();
        head.fragments().forEach((at, fragment) -> byTimestamp.put(at, new Live(at, fragment)));
        byTimestamp.keySet().removeAll(skipped);
        head.chunks()
                .forEach(
                        (coord, entry) -> {
                            Live live = byTimestamp.get(entry.timestamp());
                            if (live != null) {
                                live.chunks.add(coord);
                                live.bytes += entry.length();
                            }
                        });
        List<Live> all = new ArrayList<>(byTimestamp.values());
        all.sort(Comparator.comparingLong(Live::weight));
        List<Live> small = all.stream().filter(live -> live.weight() < SMALL_WEIGHT).toList();
        // Merging only the smaller half copies each chunk a few times, and not at every step.
        int merged =
                thorough ? small.size() : small.size() > MAX_SMALL_FRAGMENTS ? small.size() / 2 : 0;
        Set<Live> chosen = new LinkedHashSet<>(merged > 1 ? small.subList(0, merged) : List.of());
        all.stream().filter(thorough ? Live::hasWaste : Live::isMostlyWaste).forEach(chosen::add);
        return chosen.isEmpty() ? List.of() : fitting(List.copyOf(chosen));
    }

    private static List<Live> fitting(List<Live> candidates) {
        int count = 1;
        long weight = candidates.getFirst().weight();
        while (count < candidates.size()
                && weight + candidates.get(count).weight() <= Fragment.MAX_WEIGHT) {
            weight += candidates.get(count++).weight();
        }
        return candidates.subList(0, count);
    }

    /** Makes one step, and returns whether there was one to make. */
    synchronized boolean step(boolean thorough) {
        List<Live> chosen = choose(commits.head(), damaged.keySet(), thorough);
        List<Payload> payloads = new ArrayList<>();
        for (Live live : chosen) {
            for (Supplier<@Nullable Payload> read : reader.plan(live.chunks)) {
                try {
                    Payload payload = read.get();
                    if (payload != null) {
                        payloads.add(payload);
                    }
                } catch (SaveException e) {
                    if (e.reason() != SaveException.Reason.DAMAGED) {
                        throw e;
                    }
                    damaged.putIfAbsent(live.timestamp, e);
                }
            }
        }
        if (!payloads.isEmpty()) {
            try (Transaction transaction = commits.begin()) {
                payloads.removeIf(
                        payload -> {
                            Head.Entry now = transaction.base.chunks().get(payload.coord());
                            return now == null || !now.isOf(payload);
                        });
                transaction.write(payloads);
                transaction.commit();
            }
        }
        return !chosen.isEmpty();
    }

    /** Leaves no waste, and then throws for any damage that it has met. */
    void finish() {
        // Bounded, so that it ends while another thread goes on writing.
        int steps = 2 * commits.head().fragments().size();
        while (steps > 0 && step(true)) {
            steps--;
        }
        try (Transaction transaction = commits.begin()) {
            if (transaction.base.metaFiles().size() > 1) {
                transaction.gatherValues();
                transaction.commit();
            }
        } catch (IOException e) {
            throw SaveException.io(commits.folder.path, "read", e);
        }
        damaged.keySet().retainAll(commits.head().fragments().keySet());
        for (SaveException damage : damaged.values()) {
            throw damage;
        }
    }
}
