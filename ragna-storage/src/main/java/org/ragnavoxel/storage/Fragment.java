package org.ragnavoxel.storage;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Input;
import org.ragnavoxel.storage.internal.codec.Output;

/**
 * A folder of the array's cells that one writer wrote.
 *
 * @param cells how many, or 0 if the index is lost and nothing is known to check it against
 * @param bytes the length of the file of payloads, whose blobs have checksums of their own
 * @param blobBytes how much of that is blobs, the replaced ones included
 * @param files the other files
 */
record Fragment(String name, int cells, long bytes, long blobBytes, List<FileSum> files) {
    static final String PAYLOADS = "a0_var.tdb";

    /** A writer starts another fragment past this weight, which bounds its memory. */
    static final long MAX_WEIGHT = 64 << 20;

    /** What a cell costs besides its bytes, so that a fragment of tiny ones is bounded too. */
    private static final long WEIGHT_A_CELL = 64 << 10;

    private static final int PIECE_HEADER_BYTES = 12;

    /** Where a cell's bytes are in the file of payloads. */
    record Span(long offset, int length) {}

    static long weight(int cells, long bytes) {
        return cells * WEIGHT_A_CELL + bytes;
    }

    /** Describes a fragment that has just been written. */
    static Fragment of(Path folder, int cells, long blobBytes) throws IOException {
        List<FileSum> files = new ArrayList<>();
        for (String file : FileSum.plainNames(folder)) {
            if (file.endsWith(".tdb") && !file.equals(PAYLOADS)) {
                files.add(FileSum.of(folder, file));
            }
        }
        String name = folder.getFileName().toString();
        return new Fragment(
                name, cells, Files.size(folder.resolve(PAYLOADS)), blobBytes, List.copyOf(files));
    }

    static Fragment read(Input in) throws FormatException {
        Fragment rest = readFormat1(in);
        return new Fragment(rest.name, rest.cells, rest.bytes, in.i64(), rest.files);
    }

    static Fragment readFormat1(Input in) throws FormatException {
        String name = FileSum.readName(in);
        int cells = in.i32();
        long bytes = in.i64();
        require(cells > 0 && cells < bytes, "a fragment has a wrong size");
        List<FileSum> files = new ArrayList<>();
        for (int left = in.count(1); left > 0; left--) {
            files.add(FileSum.read(in));
        }
        return new Fragment(name, cells, bytes, bytes, List.copyOf(files));
    }

    void write(Output out) {
        out.string(name).i32(cells).i64(bytes).i32(files.size());
        files.forEach(file -> file.write(out));
        out.i64(blobBytes);
    }

    /** Says what is wrong with what TileDB has put around the blobs, if anything. */
    @Nullable String problemIn(Path fragments) throws IOException {
        if (cells == 0) {
            return null;
        }
        Path folder = fragments.resolve(name);
        for (FileSum file : files) {
            String problem = file.problemIn(folder);
            if (problem != null) {
                return problem;
            }
        }
        Path payloads = folder.resolve(PAYLOADS);
        String problem = FileSum.lengthProblem(payloads, bytes);
        try {
            if (problem == null) {
                spansIn(payloads);
            }
            return problem;
        } catch (FormatException _) {
            return payloads + " has a broken tile header";
        }
    }

    /**
     * Walks the headers that TileDB puts around the cells. A tile is a count of pieces, and a piece
     * is its length twice, a zero, and its bytes. A cell is always one piece, and a large one has
     * an empty piece after it.
     */
    Map<Blob.Cell, Span> spansIn(Path payloads) throws IOException {
        Map<Blob.Cell, Span> spans = new HashMap<>();
        long at = 0;
        try (InputStream file = Files.newInputStream(payloads)) {
            for (int tile = 0; tile < cells; tile++) {
                long pieces = next(file, Long.BYTES).i64();
                require(pieces >= 1, "a tile is empty");
                at += Long.BYTES;
                for (long piece = 0; piece < pieces; piece++) {
                    Input header = next(file, PIECE_HEADER_BYTES);
                    int length = header.i32();
                    at += PIECE_HEADER_BYTES;
                    require(header.i32() == length && header.i32() == 0, "a piece is filtered");
                    if (length != 0) {
                        require(
                                length > Blob.HEADER_BYTES && at + length <= bytes,
                                "a piece has a wrong length");
                        spans.put(
                                Blob.Cell.in(file.readNBytes(Blob.HEADER_BYTES)),
                                new Span(at, length));
                        file.skipNBytes(length - Blob.HEADER_BYTES);
                        at += length;
                    }
                }
            }
        }
        require(at == bytes, "the tiles do not fill their file");
        return spans;
    }

    private static Input next(InputStream file, int count) throws IOException {
        byte[] bytes = file.readNBytes(count);
        return new Input(bytes, 0, bytes.length);
    }
}
