package org.ragnavoxel.saving.internal;

import static org.ragnavoxel.voxel.chunks.SaveBatch.MAX_DATA_BYTES;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.RecordKey;
import org.ragnavoxel.voxel.chunks.SaveBatch;

/**
 * One batch's changes to the blobs of entities. A blob is a record of its place. One of 1 MiB or
 * more, such as a palette with textures, is shared, and so is any of a stowed entity: it is stored
 * once, in parts that fit a record. Each place that uses it has a reference, a record of one byte
 * with the number of parts, and the parts are deleted with the last of those.
 */
final class BlobRecords {
    private static final int LEAST_BYTES = 1 << 20;
    private static final String PARTS = "ragnavoxel:shared-blob/";
    private static final String REFERENCE = "/shared";

    private final SaveBatch.Builder batch;
    private final Map<String, ByteString> added = new HashMap<>();
    private final Set<RecordKey> dropped = new HashSet<>();

    BlobRecords(SaveBatch.Builder batch) {
        this.batch = batch;
    }

    /** Returns what a place calls its record of a blob, or its reference to it. */
    static String nameOf(RecordKey place, ByteString blob) {
        return isShared(place, blob) ? blob.digest() + REFERENCE : blob.digest();
    }

    /** Returns a place's blob, shared or not, unless a record of it is missing. */
    static Optional<byte[]> read(ChunkStore store, RecordKey place, String digest) {
        Optional<byte[]> own = store.readRecord(kindOf(place, digest), place.coord());
        if (own.isPresent()) {
            return own;
        }
        return store.readRecord(kindOf(place, digest + REFERENCE), place.coord())
                .filter(reference -> reference.length == 1)
                .flatMap(reference -> readParts(store, digest, reference[0]));
    }

    /** Gives a place a blob that it does not have. */
    void put(RecordKey place, ByteString blob) {
        byte[] bytes = isShared(place, blob) ? new byte[] {(byte) partsOf(blob)} : blob.toArray();
        batch.putRecord(kindOf(place, nameOf(place, blob)), place.coord(), bytes);
        if (isShared(place, blob)) {
            added.put(blob.digest(), blob);
        }
    }

    void delete(RecordKey place, String name) {
        batch.deleteRecord(kindOf(place, name), place.coord());
        if (name.endsWith(REFERENCE)) {
            dropped.add(new RecordKey(kindOf(place, name), place.coord()));
        }
    }

    /** Adds to the batch the parts that the store lacks, and deletes those that nothing uses. */
    void finish(ChunkStore store) {
        if (added.isEmpty() && dropped.isEmpty()) {
            return;
        }
        Set<RecordKey> keys = store.recordKeys();
        Set<String> used = new HashSet<>(added.keySet());
        for (RecordKey key : keys) {
            if (key.kind().endsWith(REFERENCE) && !dropped.contains(key)) {
                used.add(key.kind().split("/", -1)[1]);
            }
        }
        for (RecordKey key : keys) {
            if (key.kind().startsWith(PARTS)
                    && !used.contains(key.kind().substring(PARTS.length()))) {
                batch.deleteRecord(key.kind(), key.coord());
            }
        }
        added.forEach(
                (digest, blob) -> {
                    if (!keys.contains(new RecordKey(PARTS + digest, coordOf(0)))) {
                        putParts(blob);
                    }
                });
    }

    private void putParts(ByteString blob) {
        byte[] bytes = blob.toArray();
        for (int part = 0; part < partsOf(blob); part++) {
            int from = part * MAX_DATA_BYTES;
            int to = from + Math.min(MAX_DATA_BYTES, bytes.length - from);
            batch.putRecord(
                    PARTS + blob.digest(), coordOf(part), Arrays.copyOfRange(bytes, from, to));
        }
    }

    private static Optional<byte[]> readParts(ChunkStore store, String digest, int count) {
        var whole = new ByteArrayOutputStream();
        for (int part = 0; part < count; part++) {
            Optional<byte[]> bytes = store.readRecord(PARTS + digest, coordOf(part));
            if (bytes.isEmpty()) {
                return bytes;
            }
            whole.writeBytes(bytes.get());
        }
        return Optional.of(whole.toByteArray());
    }

    private static boolean isShared(RecordKey place, ByteString blob) {
        return blob.size() >= LEAST_BYTES || EntityRecords.isStowed(place);
    }

    private static int partsOf(ByteString blob) {
        return Math.ceilDiv(blob.size(), MAX_DATA_BYTES);
    }

    private static ChunkCoord coordOf(int part) {
        return new ChunkCoord(part, 0, 0);
    }

    private static String kindOf(RecordKey place, String name) {
        return place.kind() + "/" + name;
    }
}
