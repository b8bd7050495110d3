package org.ragnavoxel.storage;

import org.ragnavoxel.storage.internal.codec.Blob;

/**
 * Where a blob is, and how to know it.
 *
 * @param file the timestamp of a fragment or of a journal
 */
record Extent(long file, long offset, int length, int crc) {
    static Extent of(Blob blob, long file, long offset) {
        return new Extent(file, offset, blob.length(), blob.crc());
    }

    Extent inFile(long other) {
        return new Extent(other, offset, length, crc);
    }
}
