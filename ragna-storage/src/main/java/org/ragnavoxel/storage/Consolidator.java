package org.ragnavoxel.storage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.ChunkEncoder;
import org.ragnavoxel.storage.internal.codec.Delta;
import org.ragnavoxel.storage.internal.codec.StoredVoxels;
import org.ragnavoxel.storage.internal.codec.ValueKey;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/**
 * Folds deltas into their chunks, and copies what is current out of old journals and of wasteful or
 * small fragments. Each step is an ordinary commit of about one fragment, so it needs little room.
 * It writes that before it takes its turn to commit, so a game's own commits hardly wait.
 */
final class Consolidator {
    /** In the background, small fragments are left alone up to this number. */
    static final int MAX_SMALL_FRAGMENTS = 32;

    private static final long SMALL_WEIGHT = Fragment.MAX_WEIGHT / 2;

    /** A step folds about this much, so that closing does not wait long for it. */
    private static final long FOLDED_WEIGHT = 16 << 20;

    private final Commits commits;

    /** Damaged files stay where they are, for a rescue to search. */
    private final Map<Index.DataFile, SaveException> damagedFiles = new HashMap<>();

    /** By the version of the chunk. */
    private final Map<Object, SaveException> damagedChunks = new WeakHashMap<>();

    Consolidator(Commits commits) {
        this.commits = commits;
    }

    /** Makes one step if the save has grown untidy, and returns whether it did. */
    boolean step() {
        return step(false, commits.renewJournal(false));
    }

    /** Leaves no delta and no waste, and then throws for any damage that it has met. */
    void finish() {
        long journal = commits.renewJournal(true);
        // Bounded, so that it ends while another thread goes on writing.
        int steps =
                2
                        * (commits.index().files().size()
                                + commits.index().chunks(entry -> entry.chain().size() > 1).size());
        while (steps > 0 && step(true, journal)) {
            steps--;
        }
        commits.renewJournal(true);
        throwDamage();
    }

    private synchronized void throwDamage() {
        Index index = commits.index();
        damagedFiles.keySet().removeIf(file -> !file.equals(index.file(file.timestamp())));
        for (SaveException damage : damagedFiles.values()) {
            throw damage;
        }
        for (ChunkEntry entry :
                index.chunks(one -> damagedChunks.containsKey(one.version())).values()) {
            throw Objects.requireNonNull(damagedChunks.get(entry.version()));
        }
    }

    /**
     * Journals from {@code journal} on are still in use. It does both jobs, since a chunk that
     * keeps changing may need folding for ever.
     */
    synchronized boolean step(boolean thorough, long journal) {
        boolean folded;
        try (Transaction transaction = commits.begin()) {
            folded = fold(transaction, commits.index(), thorough);
        }
        if (folded && thorough) {
            // Until all are folded, this would move chunks that are about to be written anew.
            return true;
        }
        try (Transaction transaction = commits.begin()) {
            Index index = commits.index();
            return empty(transaction, index, choose(index, journal, thorough)) || folded;
        }
    }

    private boolean fold(Transaction transaction, Index index, boolean thorough) {
        Map<ChunkCoord, Extent> folded = new HashMap<>();
        Map<ChunkCoord, ChunkEntry> before = new HashMap<>();
        var writer = new FragmentWriter(transaction);
        long weight = 0;
        for (ChunkCoord coord :
                thorough
                        ? index.chunks(entry -> entry.chain().size() > 1).keySet()
                        : index.overgrown()) {
            ChunkEntry entry = index.chunk(coord);
            if (entry != null
                    && weight < FOLDED_WEIGHT
                    && !damagedChunks.containsKey(entry.version())) {
                before.put(coord, entry);
                weight += Fragment.weight(1, entry.bytes());
                Blob whole =
                        unlessDamaged(
                                () -> whole(coord, entry),
                                e -> damagedChunks.put(entry.version(), e));
                if (whole != null) {
                    writer.add(new Transaction.Item(whole, at -> folded.put(coord, at)));
                }
            }
        }
        if (before.isEmpty()) {
            return false;
        }
        writer.flush();
        transaction.lock();
        folded.forEach(
                (coord, at) ->
                        replace(transaction, coord, Objects.requireNonNull(before.get(coord)), at));
        transaction.commit();
        return true;
    }

    /**
     * Puts a folded chunk in place of the chain that it was made from. Deltas that have come since
     * are written again to follow it, or a chunk that keeps changing would be folded in vain for
     * ever.
     */
    private void replace(
            Transaction transaction, ChunkCoord coord, ChunkEntry folded, Extent whole) {
        ChunkEntry now = commits.index().chunk(coord);
        if (now == null || !now.startsWith(folded)) {
            return;
        }
        List<Extent> since = now.chain().subList(folded.chain().size(), now.chain().size());
        List<Extent> chain = new ArrayList<>(List.of(whole));
        int previousCrc = whole.crc();
        for (Blob delta : commits.read(reader -> reader.blobs(since))) {
            Blob next = Delta.following(previousCrc, delta);
            transaction.log(List.of(new Transaction.Item(next, chain::add)));
            previousCrc = next.crc();
        }
        transaction.change.chunks.put(
                coord, new Change.ChunkChange(Change.Action.MOVE, chain, now.materials()));
    }

    /**
     * Returns null if the chunk has been replaced. The coarse levels are kept, and not worked out
     * anew.
     */
    private @Nullable Blob whole(ChunkCoord coord, ChunkEntry entry) {
        StoredVoxels stored =
                commits.<@Nullable StoredVoxels>read(
                        reader -> {
                            ChunkEntry now = reader.index().chunk(coord);
                            return now != null && now.startsWith(entry)
                                    ? reader.chunk(coord, entry)
                                    : null;
                        });
        if (stored == null) {
            return null;
        }
        Palette palette =
                Palette.of(
                        stored.materials().stream()
                                .sorted()
                                .map(name -> Material.builder(name).build())
                                .toList());
        return new ChunkEncoder()
                .encode(
                        BlobReader.decode(
                                commits.folder.path,
                                ChunkEntry.describe(coord),
                                () -> stored.levels(palette)));
    }

    /** Chooses the files of the next step: none, if the save is tidy enough. */
    private List<Index.DataFile> choose(Index index, long journal, boolean thorough) {
        List<Index.DataFile> all = new ArrayList<>(index.files());
        all.removeIf(
                file ->
                        damagedFiles.containsKey(file)
                                || (file.fragment() == null && file.timestamp() >= journal));
        all.sort(Comparator.comparingLong(Consolidator::weight));
        List<Index.DataFile> small =
                all.stream().filter(file -> weight(file) < SMALL_WEIGHT).toList();
        // Merging only the smaller half copies each chunk a few times, and not at every step.
        int merged =
                thorough ? small.size() : small.size() > MAX_SMALL_FRAGMENTS ? small.size() / 2 : 0;
        Set<Index.DataFile> wanted =
                new LinkedHashSet<>(merged > 1 ? small.subList(0, merged) : List.of());
        for (Index.DataFile file : all) {
            Fragment fragment = file.fragment();
            if (fragment == null || (thorough ? 1 : 2) * file.liveBytes() < fragment.blobBytes()) {
                wanted.add(file);
            }
        }
        List<Index.DataFile> fitting = new ArrayList<>();
        long weight = 0;
        for (Index.DataFile file : wanted) {
            weight += weight(file);
            if (fitting.isEmpty() || weight <= Fragment.MAX_WEIGHT) {
                fitting.add(file);
            }
        }
        return fitting;
    }

    private static long weight(Index.DataFile file) {
        Fragment fragment = file.fragment();
        return Fragment.weight(
                Math.min(file.liveBlobs(), fragment == null ? 1 : fragment.cells()),
                file.liveBytes());
    }

    private boolean empty(Transaction transaction, Index index, List<Index.DataFile> chosen) {
        if (chosen.isEmpty()) {
            return false;
        }
        Set<Long> files =
                chosen.stream().map(Index.DataFile::timestamp).collect(Collectors.toSet());
        Predicate<Extent> moves = extent -> files.contains(extent.file());
        Map<ChunkCoord, ChunkEntry> chunks =
                index.chunks(entry -> entry.chain().stream().anyMatch(moves));
        Map<ValueKey, Extent> values = index.values((_, extent) -> moves.test(extent));
        Map<Extent, String> names = new LinkedHashMap<>();
        chunks.forEach(
                (coord, entry) ->
                        entry.chain().stream()
                                .filter(moves)
                                .forEach(extent -> names.put(extent, ChunkEntry.describe(coord))));
        values.forEach((key, extent) -> names.put(extent, key.describe()));
        Map<Long, SaveException> damage = new HashMap<>();
        Map<Extent, Extent> moved = copy(transaction, names, damage);
        transaction.lock();
        for (ChunkCoord coord : chunks.keySet()) {
            ChunkEntry now = index.chunk(coord);
            if (now != null && now.chain().stream().anyMatch(moved::containsKey)) {
                List<Extent> chain =
                        now.chain().stream().map(at -> moved.getOrDefault(at, at)).toList();
                transaction.change.chunks.put(
                        coord, new Change.ChunkChange(Change.Action.MOVE, chain, now.materials()));
            }
        }
        for (ValueKey key : values.keySet()) {
            Extent to = moved.get(index.value(key));
            if (to != null) {
                transaction.change.values.put(key, to);
            }
        }
        transaction.commit();
        damage.forEach(
                (at, cause) ->
                        Stream.ofNullable(index.file(at))
                                .forEach(file -> damagedFiles.put(file, cause)));
        return true;
    }

    /** Returns where each blob went. One whose file has gone meanwhile was no longer current. */
    private Map<Extent, Extent> copy(
            Transaction transaction, Map<Extent, String> names, Map<Long, SaveException> damage) {
        Map<Extent, Extent> moved = new HashMap<>();
        var writer = new FragmentWriter(transaction);
        names.forEach(
                (extent, name) -> {
                    Commits.Reading<@Nullable Blob> reading =
                            reader ->
                                    reader.index().file(extent.file()) == null
                                            ? null
                                            : BlobReader.decode(
                                                    commits.folder.path,
                                                    name,
                                                    () -> reader.blob(extent));
                    Blob blob =
                            unlessDamaged(
                                    () -> commits.<@Nullable Blob>read(reading),
                                    e -> damage.put(extent.file(), e));
                    if (blob != null) {
                        writer.add(new Transaction.Item(blob, at -> moved.put(extent, at)));
                    }
                });
        writer.flush();
        return moved;
    }

    private static @Nullable Blob unlessDamaged(
            Supplier<@Nullable Blob> read, Consumer<SaveException> onDamage) {
        try {
            return read.get();
        } catch (SaveException e) {
            if (e.reason() != SaveException.Reason.DAMAGED) {
                throw e;
            }
            onDamage.accept(e);
            return null;
        }
    }
}
