package org.ragnavoxel.importer.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.ragnavoxel.audio.internal.decode.SoundFile;

/**
 * A program that writes to a pipe cannot go back to put the lengths into its header. FFmpeg needs
 * those of an AIFF, a Wave64 and an RF64, so they are filled in from the size of the file.
 */
final class PipedFiles {
    private static final int HEAD_BYTES = 16 << 10;

    /** A Wave64 names its chunks by 16 bytes, which start with the usual four letters. */
    private static final int WAVE64_NAME_BYTES = 16;

    private static final int RF64_LENGTHS_AT = 20;

    private PipedFiles() {}

    /** Returns the bytes that are to be read in place of the file's first, most often none. */
    static ByteBuffer mendedHead(SoundFile file) throws IOException {
        String text = file.text(0, HEAD_BYTES);
        ByteBuffer head = ByteBuffer.allocate(text.length()).put(file.read(0, HEAD_BYTES)).flip();
        long size = file.size();
        if (text.matches("(?s)(riff.{12}|caff.{4}desc).*")
                && text.indexOf(text.substring(0, 12), 12) > 0) {
            throw new IOException(
                    "it repeats its header among the samples, as sox does when it writes this format to a pipe; write it to a file");
        }
        if (text.matches("(?s)FORM\0{4}AIF.*SSND\0{4}.*")) {
            int data = text.indexOf("SSND\0\0\0\0");
            return head.putInt(4, (int) size - 8).putInt(data + 4, (int) size - data - 8);
        }
        head.order(ByteOrder.LITTLE_ENDIAN);
        int data = text.indexOf("data");
        if (text.matches("(?s)riff.{12}\377{8}wave.*data.{20}.*")) {
            return head.putLong(WAVE64_NAME_BYTES, size)
                    .putLong(data + WAVE64_NAME_BYTES, size - data);
        }
        if (text.matches("(?s)RF64.{4}WAVEds64.{4}\0{16}.*data.{4}.*")) {
            return head.putLong(RF64_LENGTHS_AT, size - 8)
                    .putLong(RF64_LENGTHS_AT + Long.BYTES, size - data - 8);
        }
        return head.limit(0);
    }
}
