package org.ragnavoxel.overlay;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lwjgl.BufferUtils;
import org.lwjgl.stb.STBImageWrite;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.voxel.assets.AssetException;

class OverlayImageTest {
    @TempDir Path folder;

    @Test
    void aPngKeepsItsColoursAndAlpha() {
        Path file = folder.resolve("two.png");
        ByteBuffer rgba =
                BufferUtils.createByteBuffer(8).put(0, new byte[] {10, 20, 30, -1, -1, 0, 100, 51});
        assertTrue(STBImageWrite.stbi_write_png(file.toString(), 2, 1, 4, rgba, 8));
        assertArrayEquals(
                new int[] {0xFF0A141E, 0x33330014},
                OverlayImage.load(file).bitmapFor(2, 1).words());
    }

    @Test
    void aJpegLoads() throws IOException {
        OverlayImage image = OverlayImage.decode("orange", jpeg());
        assertEquals("16 8", image.width() + " " + image.height());
        int texel = image.bitmapFor(16, 8).words()[20];
        assertEquals(200, (texel >> 16) & 255, 3);
        assertEquals(20, texel & 255, 3);
    }

    @Test
    void aShrunkenImageIsTheMeanOfItsPixels() {
        OverlayImage chequers = OverlayImage.of(2, 2, new int[] {-1, 0xFF000000, 0xFF000000, -1});
        assertArrayEquals(new int[] {0xFF808080}, chequers.bitmapFor(1, 1).words());
    }

    @Test
    void badImagesAreRefusedByName() throws IOException {
        for (byte[] whole : new byte[][] {png(3), jpeg()}) {
            for (int length = 0; length < whole.length; length++) {
                assertRefused("", Arrays.copyOf(whole, length));
            }
        }
        byte[] flipped = png(3);
        flipped[flipped.length - 20] ^= 1;
        assertRefused("checksum", flipped);
        byte[] huge = jpeg();
        int frame = 0;
        while (ByteBuffer.wrap(huge).getChar(frame) != 0xFFC0) {
            frame++;
        }
        ByteBuffer.wrap(huge).putInt(frame + 5, 20_000 << 16 | 20_000);
        assertRefused("20000 x 20000", huge);
        assertRefused("neither", new byte[100]);
        Path gone = folder.resolve("gone.png");
        assertEquals(
                "The image '" + gone + "' did not load: there is no such file",
                assertThrows(AssetException.class, () -> OverlayImage.load(gone)).getMessage());
        assertThrows(IllegalArgumentException.class, () -> OverlayImage.of(2, 2, new int[3]));
    }

    private static void assertRefused(String cause, byte[] bytes) {
        String message =
                assertThrows(AssetException.class, () -> OverlayImage.decode("icon", bytes))
                        .getMessage();
        assertTrue(message.startsWith("The image 'icon'") && message.contains(cause), message);
    }

    private byte[] png(int width) throws IOException {
        Path file = folder.resolve("black.png");
        Picture.of(width, 1, new int[width]).writePng(file);
        return Files.readAllBytes(file);
    }

    private byte[] jpeg() throws IOException {
        ByteBuffer rgb = BufferUtils.createByteBuffer(16 * 8 * 3);
        while (rgb.hasRemaining()) {
            rgb.put(new byte[] {(byte) 200, 100, 20});
        }
        Path file = folder.resolve("orange.jpg");
        assertTrue(STBImageWrite.stbi_write_jpg(file.toString(), 16, 8, 3, rgb.flip(), 95));
        return Files.readAllBytes(file);
    }
}
