package org.ragnavoxel.overlay.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Finds the damage that FreeType passes over: it drops a table that is cut off, and reads no
 * checksum, so such a font would load and draw wrong shapes or none.
 */
final class FontFile {
    private static final String UNKNOWN =
            "it is not a TrueType, OpenType or WOFF font, nor a collection";

    private static final String DRAWN_FROM = "cmap|hhea|hmtx|maxp|glyf|loca|CFF.|kern|GPOS|GSUB";

    /** More tables than any real font has, which bounds the work for a damaged list. */
    private static final int MAX_SUMMED = 64;

    private static final int HEADER_BYTES = 12;
    private static final int ENTRY_BYTES = 16;

    /** What the words of a file add up to when it is as its writer left it. */
    private static final int WHOLE_FILE_SUM = 0xB1B0AFBA;

    private FontFile() {}

    static void check(byte[] bytes, int index) throws IOException {
        try {
            ByteBuffer file = ByteBuffer.wrap(bytes);
            String kind = tag(bytes, 0);
            int faces = kind.equals("ttcf") ? file.getInt(8) : 1;
            if (index < 0 || index >= faces) {
                throw new IOException(
                        "it has no face %s: it holds %s, counted from 0".formatted(index, faces));
            }
            switch (kind) {
                case "ttcf" -> checkTables(bytes, file.getInt(HEADER_BYTES + 4 * index));
                case "\0\1\0\0", "true", "OTTO" -> checkTables(bytes, 0);
                case "wOFF" -> {
                    if (file.getInt(8) > bytes.length) {
                        throw new IOException("it is cut short");
                    }
                }
                case "wOF2" ->
                        throw new IOException(
                                "it is a WOFF2 web font; use its TrueType, OpenType or WOFF file");
                default -> throw new IOException(UNKNOWN);
            }
        } catch (IndexOutOfBoundsException e) {
            throw new IOException("it is cut short in its list of tables", e);
        }
    }

    private static void checkTables(byte[] bytes, int header) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int tables = file.getChar(header + 4);
        int passed = 0;
        String failed = null;
        for (int table = 0; table < tables; table++) {
            int entry = header + HEADER_BYTES + table * ENTRY_BYTES;
            String name = tag(bytes, entry);
            int start = file.getInt(entry + 8);
            int length = file.getInt(entry + 12);
            if (start < 0 || length < 0 || length > bytes.length - start) {
                throw new IOException("it is cut short or damaged: a table lies outside the file");
            }
            int stored = file.getInt(entry + 4);
            if (stored != 0 && table < MAX_SUMMED) {
                if (sum(file, start, length) == stored) {
                    passed++;
                } else if (name.matches(DRAWN_FROM)) {
                    failed = name;
                }
            }
        }
        // Some tools write no true checksums, and then those say nothing about damage.
        if (failed != null && passed > 0 && sum(file, 0, bytes.length) != WHOLE_FILE_SUM) {
            throw new IOException("it is damaged: its table '" + failed + "' fails its checksum");
        }
    }

    private static String tag(byte[] bytes, int at) {
        return new String(bytes, at, 4, StandardCharsets.ISO_8859_1);
    }

    /** Adds up big-endian words, the last padded with zeros. */
    private static int sum(ByteBuffer file, int start, int length) {
        int sum = 0;
        int at = 0;
        for (; at + 4 <= length; at += 4) {
            sum += file.getInt(start + at);
        }
        for (; at < length; at++) {
            sum += (file.get(start + at) & 255) << (24 - 8 * (at & 3));
        }
        return sum;
    }
}
