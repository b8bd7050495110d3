package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.ValueKey;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** Changes to a save, of which nothing counts until {@link #commit} has put them in the journal. */
final class Transaction implements AutoCloseable {
    /** A blob to store, and who is to hear where it went. */
    record Item(Blob blob, Consumer<Extent> placed) {}

    final Change change = new Change();

    private final Commits commits;
    private final SaveFolder folder;
    private final List<Item> logged = Collections.synchronizedList(new ArrayList<>());
    private final List<Path> written = Collections.synchronizedList(new ArrayList<>());
    private boolean locked;
    private boolean published;

    Transaction(Commits commits) {
        this.commits = commits;
        folder = commits.folder;
    }

    /** Waits for the commit under way. From then on the index changes only by this transaction. */
    void lock() {
        if (!locked) {
            commits.lockWriting();
            locked = true;
        }
    }

    /** Makes the item that stores a whole chunk, or a delta after its chain. */
    Item chunkItem(ChunkCoord coord, Blob blob, Set<String> materials) {
        Change.Action action =
                blob.kind() == Blob.Kind.DELTA ? Change.Action.APPEND : Change.Action.PUT;
        return new Item(
                blob,
                at ->
                        change.chunks.put(
                                coord, new Change.ChunkChange(action, List.of(at), materials)));
    }

    Item valueItem(ValueKey key, Blob blob) {
        return new Item(blob, at -> change.values.put(key, at));
    }

    /** Has blobs go into the journal with the commit. Any thread may call it. */
    void log(List<Item> items) {
        logged.addAll(items);
    }

    /** Writes one durable fragment. Several threads may, each with blobs of its own. */
    void writeFragment(List<Item> items) {
        Map<Blob.Cell, List<Blob>> cells = new LinkedHashMap<>();
        items.forEach(
                item ->
                        cells.computeIfAbsent(item.blob.cell(), _ -> new ArrayList<>())
                                .add(item.blob));
        try {
            FileSum schema = commits.requireArray();
            long timestamp = commits.nextTimestamp();
            Fragment fragment = Staging.writeFragment(folder, schema, timestamp, cells);
            written.addAll(folder.pathsOf(timestamp, fragment));
            Map<Blob.Cell, Fragment.Span> left = fragment.spansIn(folder.payloads(fragment.name()));
            for (Item item : items) {
                Blob blob = item.blob;
                Fragment.Span span = left.get(blob.cell());
                if (span == null || span.length() < blob.length()) {
                    throw new IOException("TileDB left a cell out of " + fragment.name());
                }
                left.put(
                        blob.cell(),
                        new Fragment.Span(
                                span.offset() + blob.length(), span.length() - blob.length()));
                item.placed.accept(Extent.of(blob, timestamp, span.offset()));
            }
            change.fragments.put(timestamp, fragment);
        } catch (IOException e) {
            throw SaveException.io(folder.path, "write", e);
        }
    }

    /** Makes the changes durable, if there are any. */
    void commit() {
        lock();
        try {
            writeWorld();
            if (change.isEmpty() && logged.isEmpty()) {
                commits.settle();
                return;
            }
            if (!change.fragments.isEmpty()) {
                Disk.syncFolder(folder.fragments);
            }
            Journal.End end = commits.prepareJournal();
            long offset = end.bytes();
            for (Item item : logged) {
                item.placed.accept(Extent.of(item.blob, end.journal(), offset));
                offset += item.blob.length();
            }
            commits.publish(logged.stream().map(Item::blob).toList(), change);
            published = true;
        } catch (IOException e) {
            throw SaveException.io(folder.path, "write", e);
        }
    }

    /** Keeps the world in the array's metadata too, for a rescue with no journal. */
    private void writeWorld() throws IOException {
        Index index = commits.index();
        WorldMeta world =
                change.world == null && index.metaFile() == null ? index.world() : change.world;
        if (world != null) {
            FileSum file =
                    Staging.writeWorld(
                            folder, commits.requireArray(), commits.nextTimestamp(), world);
            written.add(folder.meta.resolve(file.name()));
            change.metaFile = file;
        }
    }

    @Override
    public void close() {
        commits.end(published ? List.of() : written, locked);
    }
}
