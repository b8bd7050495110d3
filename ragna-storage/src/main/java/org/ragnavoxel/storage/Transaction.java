package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.MetaCodec;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** Changes to a save, of which nothing counts until {@link #commit} has replaced HEAD. */
final class Transaction implements AutoCloseable {
    /** Past this many files of metadata, a commit gathers all values in one. */
    private static final int MAX_META_FILES = 16;

    /** The save as it was when this began. */
    final Head base;

    private final Commits commits;
    private final SaveFolder folder;
    private final Map<Long, Fragment> fragments = new HashMap<>();
    private final Map<ChunkCoord, Head.Entry> chunks = new HashMap<>();
    private final Set<ChunkCoord> deletedChunks = new HashSet<>();
    private final Set<String> materials = new HashSet<>();
    private final Map<String, byte[]> values = new HashMap<>();
    private final Set<String> deletedKeys = new HashSet<>();
    private @Nullable FileSum schema;
    private @Nullable WorldMeta identity;

    Transaction(Commits commits, Head base) {
        this.commits = commits;
        this.base = base;
        folder = commits.folder;
        schema = base.schema();
        identity = base.identity();
    }

    /** Writes one durable fragment. Several threads may, each with chunks of its own. */
    void write(List<Payload> payloads) {
        if (payloads.isEmpty()) {
            return;
        }
        long timestamp = commits.nextTimestamp();
        Fragment fragment;
        try {
            requireArray();
            commits.array.write(timestamp, payloads);
            String name = SaveFolder.written(folder.fragments, timestamp);
            fragment = Fragment.of(folder.fragments, name, payloads.size());
            String problem = fragment.problemIn(folder.fragments);
            if (problem != null || !Files.exists(folder.commitFile(name))) {
                throw new IOException(problem != null ? problem : name + " is incomplete");
            }
            // TileDB syncs the files that it writes, but never their folders.
            Disk.sync(folder.fragments.resolve(name));
        } catch (IOException e) {
            throw SaveException.io(folder.path, "write", e);
        }
        synchronized (this) {
            fragments.put(timestamp, fragment);
            for (Payload payload : payloads) {
                chunks.put(
                        payload.coord(),
                        new Head.Entry(timestamp, payload.bytes().length, payload.crc()));
                materials.addAll(payload.materials());
            }
        }
    }

    /** Returns the names of the materials in the save, with those just written. */
    Set<String> materials() {
        Set<String> all = new HashSet<>(materials);
        if (base.chunks().keySet().stream().anyMatch(this::stays)) {
            all.addAll(base.materials());
        }
        return all;
    }

    private boolean stays(ChunkCoord coord) {
        return !chunks.containsKey(coord) && !deletedChunks.contains(coord);
    }

    void delete(ChunkCoord coord) {
        if (base.chunks().containsKey(coord)) {
            deletedChunks.add(coord);
        }
    }

    void putValue(String key, byte[] value) {
        values.put(key, value);
    }

    void deleteValue(String key) {
        if (base.metaKeys().containsKey(key)) {
            deletedKeys.add(key);
        }
    }

    void putWorld(WorldMeta world) {
        putValue(MetaKeys.WORLD, MetaCodec.encode(world));
        identity = world.withPalette(Palette.of());
    }

    /** Moves every value that this does not replace or delete to its own file of metadata. */
    void gatherValues() throws IOException {
        for (var key : base.metaKeys().entrySet()) {
            if (!values.containsKey(key.getKey()) && !deletedKeys.contains(key.getKey())) {
                values.putAll(commits.array.readMeta(key.getValue(), List.of(key.getKey())));
            }
        }
    }

    /** Makes the changes durable, if there are any. */
    void commit() {
        try {
            if (chunks.size() + deletedChunks.size() + values.size() + deletedKeys.size() == 0) {
                // This may be the second try of a commit that failed only in its last sync.
                commits.syncHead();
                return;
            }
            Map<Long, FileSum> metaFiles = new HashMap<>(base.metaFiles());
            Map<String, Long> metaKeys = new HashMap<>(base.metaKeys());
            writeValues(metaFiles, metaKeys);
            if (!fragments.isEmpty()) {
                Disk.sync(folder.fragments);
                Disk.sync(folder.commits);
            }
            commits.publish(next(metaFiles, metaKeys));
        } catch (IOException e) {
            throw SaveException.io(folder.path, "write", e);
        }
    }

    private void writeValues(Map<Long, FileSum> metaFiles, Map<String, Long> metaKeys)
            throws IOException {
        if (metaFiles.size() >= MAX_META_FILES) {
            gatherValues();
        }
        metaKeys.keySet().removeAll(deletedKeys);
        if (!values.isEmpty()) {
            requireArray();
            long timestamp = commits.nextTimestamp();
            commits.array.writeMeta(timestamp, values);
            String name = SaveFolder.written(folder.meta, timestamp);
            Disk.sync(folder.meta.resolve(name));
            Disk.sync(folder.meta);
            metaFiles.put(timestamp, FileSum.of(folder.meta, name));
            values.keySet().forEach(key -> metaKeys.put(key, timestamp));
        }
        metaFiles.keySet().retainAll(new HashSet<>(metaKeys.values()));
    }

    private Head next(Map<Long, FileSum> metaFiles, Map<String, Long> metaKeys) {
        Map<ChunkCoord, Head.Entry> entries = new HashMap<>(base.chunks());
        entries.keySet().removeAll(deletedChunks);
        entries.putAll(chunks);
        Set<Long> inUse = new HashSet<>();
        entries.values().forEach(entry -> inUse.add(entry.timestamp()));
        Map<Long, Fragment> live = new HashMap<>(base.fragments());
        live.putAll(fragments);
        live.keySet().retainAll(inUse);
        return new Head(
                commits.lastTimestamp(),
                schema,
                identity,
                materials(),
                live,
                entries,
                metaFiles,
                metaKeys);
    }

    /** Makes the array in the first transaction that needs it. */
    synchronized void requireArray() throws IOException {
        if (schema != null) {
            return;
        }
        Disk.deleteTree(folder.array);
        commits.array.create();
        for (String name : Disk.names(folder.schema)) {
            if (name.startsWith("__") && Files.isRegularFile(folder.schema.resolve(name))) {
                Disk.sync(folder.schema.resolve(name));
                Disk.sync(folder.schema);
                Disk.sync(folder.array);
                Disk.sync(folder.path);
                schema = FileSum.of(folder.schema, name);
                return;
            }
        }
        throw new IOException("TileDB made no array in " + folder.array);
    }

    @Override
    public void close() {
        commits.end();
    }
}
