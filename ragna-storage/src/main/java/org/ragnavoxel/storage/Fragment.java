package org.ragnavoxel.storage;

import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A folder of chunks that one writer wrote.
 *
 * @param cells how many, the replaced ones included
 * @param bytes the length of the file of payloads, each of which has a checksum of its own
 * @param files the other files
 */
record Fragment(String name, int cells, long bytes, List<FileSum> files) {
    static final String PAYLOADS = "a0_var.tdb";

    /** A writer starts another fragment past this weight, which bounds its memory. */
    static final long MAX_WEIGHT = 64 << 20;

    /** What a chunk costs besides its bytes, so that a fragment of tiny ones is bounded too. */
    private static final long WEIGHT_A_CHUNK = 64 << 10;

    private static final int PIECE_HEADER_BYTES = 12;

    static long weight(int chunks, long bytes) {
        return chunks * WEIGHT_A_CHUNK + bytes;
    }

    /** Describes a fragment that has just been written. */
    static Fragment of(Path fragments, String name, int cells) throws IOException {
        Path folder = fragments.resolve(name);
        List<FileSum> files = new ArrayList<>();
        for (String file : Disk.names(folder)) {
            if (HeadFile.isPlainName(file) && file.endsWith(".tdb") && !file.equals(PAYLOADS)) {
                files.add(FileSum.of(folder, file));
            }
        }
        return new Fragment(name, cells, Files.size(folder.resolve(PAYLOADS)), List.copyOf(files));
    }

    /** Says why TileDB must not read the fragment, if there is a reason. */
    @Nullable String problemIn(Path fragments) throws IOException {
        Path folder = fragments.resolve(name);
        for (FileSum file : files) {
            String problem = file.problemIn(folder);
            if (problem != null) {
                return problem;
            }
        }
        Path payloads = folder.resolve(PAYLOADS);
        String problem = FileSum.lengthProblem(payloads, bytes);
        return problem != null || hasSoundTiles(payloads)
                ? problem
                : payloads + " has a broken tile header";
    }

    /**
     * Walks the headers that TileDB puts around the payloads, and follows unchecked. A tile is a
     * count of pieces, and a piece is its length twice, a zero, and its bytes. A payload is always
     * one piece, and a large one has an empty piece after it.
     */
    private boolean hasSoundTiles(Path payloads) throws IOException {
        var header = ByteBuffer.allocate(PIECE_HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        try (var file = new RandomAccessFile(payloads.toFile(), "r")) {
            for (int tile = 0; tile < cells; tile++) {
                file.readFully(header.array(), 0, Long.BYTES);
                long pieces = header.getLong(0);
                if (pieces < 1) {
                    return false;
                }
                for (long piece = 0; piece < pieces; piece++) {
                    file.readFully(header.array());
                    int length = header.clear().getInt();
                    if (length < 0 || header.getInt() != length || header.getInt() != 0) {
                        return false;
                    }
                    file.seek(file.getFilePointer() + length);
                }
            }
            return file.getFilePointer() == bytes;
        } catch (EOFException _) {
            return false;
        }
    }
}
