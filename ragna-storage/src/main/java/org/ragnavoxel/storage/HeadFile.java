package org.ragnavoxel.storage;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.SaveException.Reason;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Input;
import org.ragnavoxel.storage.internal.codec.Output;

/** The bytes of the file HEAD: the same record twice, so that a rescue can do with either. */
final class HeadFile {
    static final int FORMAT = 2;

    /** "RVXSAVE" and a line feed. */
    static final long MAGIC = 0x0A45564153585652L;

    /** The magic, the format and the body's length, which every later format must keep. */
    private static final int ENVELOPE_BYTES = 16;

    private static final int BODY_BYTES = Long.BYTES + Integer.BYTES;
    private static final int RECORD_BYTES = ENVELOPE_BYTES + BODY_BYTES + Integer.BYTES;

    private HeadFile() {}

    static byte[] encode(Head.Pointer head) {
        var record = new Output(RECORD_BYTES).i64(MAGIC).i32(FORMAT).i32(BODY_BYTES);
        byte[] once = record.i64(head.journal()).i32(head.entries()).seal().toArray();
        return new Output(2 * once.length).bytes(once).bytes(once).toArray();
    }

    /** Reads a file that must be whole. A migration may have left bytes after the two records. */
    static Head decode(Path folder, byte[] file) throws FormatException {
        Head head = decodeAt(folder, file, 0);
        int end =
                head instanceof Head.Pointer
                        ? Math.min(2 * RECORD_BYTES, file.length)
                        : file.length;
        require(Arrays.equals(file, 0, end / 2, file, end / 2, end), "its two halves differ");
        return head;
    }

    /** Reads whichever record is intact. */
    static @Nullable Head salvage(Path folder, byte[] file) {
        for (int start : List.of(0, Math.min(RECORD_BYTES, file.length), file.length / 2)) {
            try {
                return decodeAt(folder, file, start);
            } catch (FormatException _) {
                // Another may do.
            }
        }
        return null;
    }

    private static Head decodeAt(Path folder, byte[] file, int start) throws FormatException {
        var in = new Input(file, start, file.length);
        require(in.i64() == MAGIC, "it does not begin as a save's does");
        long format = Integer.toUnsignedLong(in.i32());
        int end = start + ENVELOPE_BYTES + in.count(1);
        require(
                new Input(file, end, file.length).i32() == Output.crc(file, start, end),
                "it fails its checksum"
                        + (format > FORMAT ? ", and claims the newer format " + format : ""));
        if (format > FORMAT) {
            throw SaveException.of(
                    Reason.NEWER_FORMAT,
                    "The save %s has format %d, and this version reads up to %d: open it with a newer one"
                            .formatted(folder, format, FORMAT));
        }
        require(format > 0, "it has no known format");
        var body = new Input(file, start + ENVELOPE_BYTES, end);
        Head head = format == FORMAT ? pointer(body) : new Format1(body);
        body.requireEnd();
        return head;
    }

    private static Head.Pointer pointer(Input in) throws FormatException {
        var head = new Head.Pointer(in.i64(), in.i32());
        require(
                head.equals(Head.Pointer.EMPTY)
                        || (head.journal() > 0
                                && head.journal() <= ChangeCodec.MAX_TIMESTAMP
                                && head.entries() > 0),
                "it names no journal");
        return head;
    }
}
