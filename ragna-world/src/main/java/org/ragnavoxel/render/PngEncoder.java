package org.ragnavoxel.render;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** Writes 8-bit RGB PNG, so that a game's runtime needs no {@code java.desktop}. */
final class PngEncoder {
    private static final long SIGNATURE = 0x89504E470D0A1A0AL;
    private static final byte TRUE_COLOUR = 2;
    private static final byte FILTER_SUB = 1;

    private PngEncoder() {}

    static byte[] encode(int width, int height, int[] pixels) throws IOException {
        var file = new ByteArrayOutputStream();
        file.writeBytes(ByteBuffer.allocate(8).putLong(SIGNATURE).array());
        var header = ByteBuffer.allocate(13).putInt(width).putInt(height);
        writeChunk(file, "IHDR", header.put((byte) 8).put(TRUE_COLOUR).array());
        writeChunk(file, "IDAT", compressRows(width, height, pixels));
        writeChunk(file, "IEND", new byte[0]);
        return file.toByteArray();
    }

    private static byte[] compressRows(int width, int height, int[] pixels) throws IOException {
        var compressed = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(compressed)) {
            byte[] row = new byte[1 + 3 * width];
            row[0] = FILTER_SUB;
            for (int y = 0; y < height; y++) {
                int left = 0;
                for (int x = 0; x < width; x++) {
                    int pixel = pixels[y * width + x];
                    row[1 + 3 * x] = (byte) ((pixel >> 16) - (left >> 16));
                    row[2 + 3 * x] = (byte) ((pixel >> 8) - (left >> 8));
                    row[3 + 3 * x] = (byte) (pixel - left);
                    left = pixel;
                }
                out.write(row);
            }
        }
        return compressed.toByteArray();
    }

    private static void writeChunk(ByteArrayOutputStream file, String type, byte[] data) {
        var chunk = ByteBuffer.allocate(12 + data.length);
        chunk.putInt(data.length).put(type.getBytes(StandardCharsets.US_ASCII)).put(data);
        var crc = new CRC32();
        crc.update(chunk.array(), 4, 4 + data.length);
        file.writeBytes(chunk.putInt((int) crc.getValue()).array());
    }
}
