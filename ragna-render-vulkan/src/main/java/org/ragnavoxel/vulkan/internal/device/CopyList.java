package org.ragnavoxel.vulkan.internal.device;

import java.util.Arrays;
import java.util.Objects;

/**
 * Gathers copies between buffers as {@code Pieces} in upload.comp, which makes them all at once. A
 * driver's own copies run one after another, and a frame has hundreds.
 */
public final class CopyList {
    /** The most that one work group copies. */
    private static final int PIECE_BYTES = 4096;

    /** The address to read, the address to write, and the number of 64-bit words. */
    private static final int PIECE_WORDS = 3;

    private long[] words = new long[256 * PIECE_WORDS];
    private int length;

    /** Adds a copy of whole 64-bit words, to a place that no other in the list overlaps. */
    public void add(GpuBuffer from, long fromOffset, GpuBuffer to, long toOffset, long bytes) {
        // The shader checks no bounds.
        Objects.checkFromIndexSize(fromOffset, bytes, from.size());
        Objects.checkFromIndexSize(toOffset, bytes, to.size());
        if ((fromOffset | toOffset | bytes) % Long.BYTES != 0) {
            throw new IllegalArgumentException(
                    "A copy of %d bytes from %d to %d is not of whole 64-bit words"
                            .formatted(bytes, fromOffset, toOffset));
        }
        for (long done = 0; done < bytes; done += PIECE_BYTES) {
            if (length == words.length) {
                words = Arrays.copyOf(words, 2 * length);
            }
            words[length++] = from.address() + fromOffset + done;
            words[length++] = to.address() + toOffset + done;
            words[length++] = Math.min(bytes - done, PIECE_BYTES) / Long.BYTES;
        }
    }

    public int pieces() {
        return length / PIECE_WORDS;
    }

    /** Empties the list into a buffer for the shader to read. */
    public GpuBuffer drain(Uploads uploads) {
        GpuBuffer list = uploads.borrow((long) length * Long.BYTES);
        list.bytes().asLongBuffer().put(words, 0, length);
        length = 0;
        return list;
    }
}
