package org.ragnavoxel.overlay;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * A TrueType font of 1,000 units whose only letter, A, is a square of 500 with an advance of 600.
 */
final class TinyFont {
    private TinyFont() {}

    static byte[] bytes() {
        return bytes(600, 0);
    }

    /** Returns a collection of one face for each advance. */
    static byte[] collection(int... advances) {
        ByteBuffer out =
                ByteBuffer.allocate(4096)
                        .putInt(0x74746366)
                        .putInt(0x10000)
                        .putInt(advances.length);
        int end = 12 + 4 * advances.length;
        for (int advance : advances) {
            byte[] face = bytes(advance, end);
            out.putInt(end).put(end, face);
            end += face.length;
        }
        return Arrays.copyOf(out.array(), end);
    }

    /** Returns the font as a WOFF file whose tables are stored as they are. */
    static byte[] woff() {
        ByteBuffer plain = ByteBuffer.wrap(bytes());
        int tables = plain.getChar(4);
        int body = 12 + 16 * tables;
        int shift = 44 + 20 * tables - body;
        ByteBuffer out = ByteBuffer.allocate(plain.limit() + shift);
        out.putInt(0x774F4646)
                .putInt(0x10000)
                .putInt(out.limit())
                .putInt(tables << 16)
                .putInt(plain.limit())
                .position(44);
        for (int entry = 12; entry < body; entry += 16) {
            int length = plain.getInt(entry + 12);
            out.putInt(plain.getInt(entry)).putInt(plain.getInt(entry + 8) + shift);
            out.putInt(length).putInt(length).putInt(plain.getInt(entry + 4));
        }
        return out.put(plain.position(body)).array();
    }

    /** Returns a face with another advance, for a place in a file. */
    static byte[] bytes(int advance, int place) {
        int[] head = new int[28];
        head[0] = 1;
        head[6] = 0x5F0F;
        head[7] = 0x3CF5;
        head[9] = 1000;
        int[] hhea = new int[18];
        hhea[0] = 1;
        hhea[2] = 800;
        hhea[3] = -200;
        hhea[17] = 2;
        Map<String, int[]> tables = new TreeMap<>(Map.of("head", head, "hhea", hhea));
        tables.put("maxp", new int[] {1, 0, 2, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0});
        tables.put("hmtx", new int[] {250, 0, advance, 0});
        tables.put("cmap", new int[] {0, 1, 3, 1, 0, 12, 6, 12, 0, 'A', 1, 1});
        tables.put("loca", new int[] {0, 0, 17, 0});
        tables.put(
                "glyf",
                new int[] {
                    1, 0, 0, 500, 500, 3, 0, 0x101, 0x101, 0, 0, 500, 0, 0, 500, 0, -500, 0
                });

        ByteBuffer out =
                ByteBuffer.allocate(1024)
                        .putInt(0x10000)
                        .putChar((char) tables.size())
                        .position(12);
        int end = 12 + 16 * tables.size();
        for (Map.Entry<String, int[]> table : tables.entrySet()) {
            int start = end;
            int sum = 0;
            for (int word : table.getValue()) {
                out.putChar(end, (char) word);
                sum += end % 4 == 0 ? word << 16 : word & 0xFFFF;
                end += 2;
            }
            out.put(table.getKey().getBytes(StandardCharsets.US_ASCII));
            out.putInt(sum).putInt(place + start).putInt(end - start);
        }
        return Arrays.copyOf(out.array(), end);
    }
}
