package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.Delta;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.StoredValue;
import org.ragnavoxel.storage.internal.codec.ValueKey;
import org.ragnavoxel.storage.internal.natives.ZstdLibrary;
import org.ragnavoxel.voxel.ChunkCoord;

/** Works out an index for a save that has lost its own. */
final class BlobSearch {
    private record Link(ChunkCoord coord, int previousCrc) {}

    private final Change state = new Change();
    private final Map<ChunkCoord, Extent> wholes = new HashMap<>();
    private final Map<Link, Extent> deltas = new HashMap<>();
    private final Map<ValueKey, Long> valueTimestamps = new HashMap<>();

    private BlobSearch() {}

    /** Returns what the newest journal says, if it is intact and fits the files beside it. */
    static @Nullable SaveState newestJournal(SaveFolder folder) throws IOException {
        NavigableMap<Long, Path> journals = folder.journals();
        SaveState state =
                journals.isEmpty()
                        ? null
                        : Journal.replay(
                                folder, new Head.Pointer(journals.lastKey(), 1), new ArrayList<>());
        boolean isWhole =
                state != null
                        && state.end() != null
                        && state.end().bytes() == Files.size(journals.lastEntry().getValue())
                        && !folder.isOutdated(state.index());
        return isWhole ? state : null;
    }

    /** Finds blobs by their own headers, and takes the newest intact version of each thing. */
    static SaveState everywhere(SaveFolder folder, List<String> problems) throws IOException {
        ZstdLibrary.load();
        var search = new BlobSearch();
        Change state = search.state;
        NavigableMap<Long, Path> fragments = SaveFolder.stamped(folder.fragments);
        NavigableMap<Long, Path> files = folder.journals();
        fragments.forEach((at, path) -> files.put(at, path.resolve(Fragment.PAYLOADS)));
        for (var file : files.entrySet()) {
            long at = file.getKey();
            state.timestamp = at;
            try {
                byte[] bytes = SaveFiles.readAll(file.getValue());
                Blob.findAll(bytes).forEach(found -> search.add(at, found));
                Path fragment = fragments.get(at);
                if (fragment != null) {
                    state.fragments.put(
                            at,
                            new Fragment(
                                    fragment.getFileName().toString(),
                                    0,
                                    bytes.length,
                                    bytes.length,
                                    List.of()));
                }
            } catch (IOException e) {
                problems.add(file.getValue() + " is unreadable: " + e.getMessage());
            }
        }
        search.wholes.forEach(search::chain);
        Map<String, byte[]> metadata = new HashMap<>();
        for (var file : SaveFolder.stamped(folder.meta).entrySet()) {
            try {
                metadata.putAll(Staging.readMeta(file.getValue(), file.getKey()));
            } catch (IOException e) {
                problems.add(file.getValue() + " is unreadable: " + e.getMessage());
            }
        }
        Map<Long, byte[]> unwritten = Format1.adopt(metadata, state, problems);
        return new SaveState(Index.of(state), null, unwritten);
    }

    /** Files come oldest first. A journal stays open for long, so values go by their own time. */
    private void add(long file, Blob.Found found) {
        Blob blob = found.blob();
        Extent extent = Extent.of(blob, file, found.offset());
        try {
            switch (blob.kind()) {
                case CHUNK -> wholes.put(blob.coord(), extent);
                case DELTA ->
                        deltas.put(new Link(blob.coord(), new Delta(blob).previousCrc()), extent);
                case VALUE -> {
                    var value = new StoredValue(blob);
                    if (valueTimestamps.merge(value.key(), value.timestamp(), Math::max)
                            == value.timestamp()) {
                        state.values.put(value.key(), extent);
                    }
                }
                case JOURNAL_ENTRY -> {}
            }
        } catch (FormatException _) {
            // It has a checksum that holds and is still of no use.
        }
    }

    private void chain(ChunkCoord coord, Extent whole) {
        List<Extent> chain = new ArrayList<>();
        for (Extent next = whole; next != null; next = deltas.remove(new Link(coord, next.crc()))) {
            chain.add(next);
        }
        state.chunks.put(
                coord, new Change.ChunkChange(Change.Action.PUT, List.copyOf(chain), Set.of()));
    }
}
