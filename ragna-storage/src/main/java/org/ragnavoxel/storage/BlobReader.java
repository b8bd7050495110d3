package org.ragnavoxel.storage;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.StoredValue;
import org.ragnavoxel.storage.internal.codec.StoredVoxels;
import org.ragnavoxel.storage.internal.codec.ValueKey;
import org.ragnavoxel.voxel.ChunkCoord;

/**
 * Reads the blobs that an index names, and gives out only those very versions. TileDB stores a cell
 * as it is, so they are read straight from its files. The caller keeps those from being deleted.
 *
 * @param unwritten the journals that are still only in memory
 */
record BlobReader(SaveFolder folder, Index index, Map<Long, byte[]> unwritten) {
    /** A query of the index, and the decoding of what it finds. */
    interface Decoding<T> {
        T run() throws IOException;
    }

    /** Runs a decoding, and turns bytes that no encoder wrote into a refusal that names them. */
    static <T> T decode(Path save, String what, Decoding<T> decoding) {
        try {
            return decoding.run();
        } catch (FormatException e) {
            throw SaveException.damaged(save, what + " is unreadable: " + e.getMessage());
        } catch (IOException e) {
            throw SaveException.io(save, "read " + what + " of", e);
        }
    }

    StoredVoxels chunk(ChunkCoord coord, ChunkEntry entry) {
        return decode(
                folder.path,
                ChunkEntry.describe(coord),
                () -> {
                    StoredVoxels stored = StoredVoxels.of(blobs(entry.chain()));
                    require(stored.coord().equals(coord), "it is another chunk");
                    return stored;
                });
    }

    StoredValue value(ValueKey key, Extent extent) {
        return decode(
                folder.path,
                key.describe(),
                () -> {
                    var stored = new StoredValue(blob(extent));
                    require(stored.key().equals(key), "it is another value");
                    return stored;
                });
    }

    List<Blob> blobs(List<Extent> extents) throws IOException {
        List<Blob> blobs = new ArrayList<>();
        for (Extent extent : extents) {
            blobs.add(blob(extent));
        }
        return blobs;
    }

    Blob blob(Extent extent) throws IOException {
        Index.DataFile data = index.file(extent.file());
        Fragment fragment = data == null ? null : data.fragment();
        Path file =
                fragment == null ? folder.journal(extent.file()) : folder.payloads(fragment.name());
        byte[] held = unwritten.get(extent.file());
        int from = (int) extent.offset();
        try {
            Blob blob =
                    Blob.parse(
                            held != null
                                    ? Arrays.copyOfRange(held, from, from + extent.length())
                                    : SaveFiles.read(file, from, extent.length()));
            require(blob.crc() == extent.crc(), "it is another version");
            return blob;
        } catch (FormatException e) {
            throw new FormatException(e.getMessage() + " in " + file);
        } catch (NoSuchFileException _) {
            throw new FormatException(file + " is missing");
        }
    }
}
