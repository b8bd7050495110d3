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
        int[] head = new int[28];
        head[9] = 1000;
        int[] hhea = new int[18];
        hhea[2] = 800;
        hhea[3] = -200;
        hhea[17] = 2;
        Map<String, int[]> tables = new TreeMap<>(Map.of("head", head, "hhea", hhea));
        tables.put("maxp", new int[] {0, 0x5000, 2, 0});
        tables.put("hmtx", new int[] {250, 0, 600, 0});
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
            out.putInt(sum).putInt(start).putInt(end - start);
        }
        return Arrays.copyOf(out.array(), end);
    }
}
