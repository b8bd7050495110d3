package org.ragnavoxel.storage;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Input;
import org.ragnavoxel.storage.internal.codec.Output;

/**
 * The layout of a journal: a checkpoint of the index, and then the commits since. Each is its small
 * blobs and then its entry, twice, so that a rescue can do with either copy.
 */
final class Journal {
    /**
     * Where a journal's last commit ends.
     *
     * @param journal its timestamp, or 0 if there is none
     */
    record End(long journal, int entries, long bytes, long checkpointBytes) {
        static final End NONE = new End(0, 0, 0, 0);

        End after(long moreBytes) {
            return new End(
                    journal,
                    entries + 1,
                    bytes + moreBytes,
                    entries == 0 ? moreBytes : checkpointBytes);
        }

        Head.Pointer head() {
            return new Head.Pointer(journal, entries);
        }
    }

    /** An intact copy of an entry. It says where it stands, so none within a game's data counts. */
    private record Entry(long offset, int length, Input change) {}

    private Journal() {}

    /** Returns the bytes of the commit that follows an end. */
    static byte[] encode(End end, List<Blob> blobs, Change change) {
        int blobBytes = blobs.stream().mapToInt(Blob::length).sum();
        Output body = Blob.begin(Blob.Kind.JOURNAL_ENTRY, 0, Blob.Cell.GLOBAL, 256);
        ChangeCodec.write(
                change, body.i64(end.journal).i32(end.entries).i64(end.bytes + blobBytes));
        byte[] entry = Blob.end(body).bytes();
        var out = new Output(blobBytes + 2 * entry.length);
        blobs.forEach(blob -> out.bytes(blob.bytes()));
        return out.bytes(entry).bytes(entry).toArray();
    }

    /** Returns null if an entry that HEAD counts is lost. */
    static @Nullable SaveState replay(SaveFolder folder, Head.Pointer head, List<String> problems)
            throws IOException {
        if (head.journal() == 0) {
            return new SaveState(new Index(), End.NONE, Map.of());
        }
        Path file = folder.journal(head.journal());
        if (Files.notExists(file)) {
            problems.add(file + " is missing");
            return null;
        }
        try {
            return replay(
                    SaveFiles.readAll(file),
                    head,
                    clause -> problems.add(file + " is damaged: " + clause));
        } catch (FormatException e) {
            problems.add(file + " is unreadable: " + e.getMessage());
            return null;
        }
    }

    /**
     * Past what HEAD counts, it stops at the first commit that is not whole, as a kill leaves it.
     */
    static SaveState replay(byte[] bytes, Head.Pointer head, Consumer<String> problems)
            throws FormatException {
        Map<Long, Integer> lengths = new HashMap<>();
        Map<Integer, Entry> entries = new HashMap<>();
        for (Blob.Found found : Blob.findAll(bytes)) {
            int length = found.blob().length();
            lengths.put((long) found.offset(), length);
            if (found.blob().kind() == Blob.Kind.JOURNAL_ENTRY) {
                Input in = found.blob().body(Blob.Kind.JOURNAL_ENTRY);
                long journal = in.i64();
                int number = in.i32();
                long offset = in.i64();
                if (journal == head.journal()
                        && (offset == found.offset() || offset == found.offset() - length)) {
                    entries.putIfAbsent(number, new Entry(offset, length, in));
                }
            }
        }
        var index = new Index();
        var end = new End(head.journal(), 0, 0, 0);
        for (Entry entry = entries.get(0); entry != null; entry = entries.get(end.entries)) {
            long next = entry.offset + 2L * entry.length;
            if (end.entries >= head.entries() && !isWhole(lengths, end.bytes, next)) {
                break;
            }
            if (!isWhole(lengths, entry.offset, next)) {
                problems.accept("a copy of commit %d fails its checksum".formatted(end.entries));
            }
            Change change = ChangeCodec.read(entry.change);
            require(
                    entry.offset >= end.bytes
                            && change.timestamp >= head.journal()
                            && index.accepts(change),
                    "a commit does not follow the one before");
            index.apply(change);
            end = end.after(next - end.bytes);
        }
        require(end.entries >= head.entries(), "commit %d is lost".formatted(end.entries));
        return new SaveState(index, end, Map.of());
    }

    /** Returns whether intact blobs fill a part of the file. */
    private static boolean isWhole(Map<Long, Integer> lengths, long from, long to) {
        long at = from;
        for (Integer length = lengths.get(at);
                at < to && length != null;
                length = lengths.get(at)) {
            at += length;
        }
        return at == to;
    }
}
