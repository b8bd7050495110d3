package org.ragnavoxel.storage;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.time.DateTimeException;
import java.time.Instant;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Input;
import org.ragnavoxel.storage.internal.codec.Output;
import org.ragnavoxel.voxel.chunks.SaveSlot;

/** The bytes of the file SLOT, which names a slot and makes it count. */
final class SlotFile {
    /** "RVXSLOT" and a line feed. */
    private static final long MAGIC = 0x0A544F4C53585652L;

    static final int MAX_BYTES = SaveSlot.MAX_THUMBNAIL_BYTES + 4096;

    private SlotFile() {}

    static byte[] encode(SaveSlot slot) {
        byte[] thumbnail = slot.thumbnail();
        var out = new Output(256 + thumbnail.length).i64(MAGIC).string(slot.name());
        Instant time = slot.savedAt();
        out.i64(time.getEpochSecond()).i32(time.getNano());
        return out.i32(thumbnail.length).bytes(thumbnail).seal().toArray();
    }

    static SaveSlot decode(byte[] bytes) throws FormatException {
        int end = Math.max(0, bytes.length - Integer.BYTES);
        require(
                new Input(bytes, end, bytes.length).i32() == Output.crc(bytes, 0, end),
                "it fails its checksum");
        var in = new Input(bytes, 0, end);
        require(in.i64() == MAGIC, "it does not begin as a slot's does");
        try {
            var slot =
                    new SaveSlot(
                            in.string(), Instant.ofEpochSecond(in.i64(), in.i32()), in.byteList());
            in.requireEnd();
            return slot;
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            throw new FormatException("it holds a bad value: " + e.getMessage());
        }
    }
}
