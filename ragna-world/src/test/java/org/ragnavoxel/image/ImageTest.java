package org.ragnavoxel.image;

import static org.junit.jupiter.api.Assertions.*;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.overlay.OverlayImage;
import org.ragnavoxel.voxel.assets.AssetException;

class ImageTest {
    /** Each corner of the stored picture has a colour of its own. */
    private static final int[] CORNERS = {0xFF0000, 0x00FF00, 0x0000FF, 0xC86432};

    @Test
    void pixelsComeBackFromAPngWithTheirAlpha() {
        int[] argb = new Random(1).ints(35).toArray();
        Image image = Image.decode("a", Image.of(7, 5, argb).toPng());
        assertArrayEquals(argb, image.pixels());
        assertEquals(argb[9], OverlayImage.of(image).image().argb(2, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0, 1", "2, 1, 0", "3, 3, 2", "4, 2, 3", "5, 0, 2", "6, 2, 0", "7, 3, 1", "8, 1, 3"
    })
    void aPhotoIsTurnedUpright(int orientation, int topLeft, int topRight) throws IOException {
        byte[] tiff =
                ByteBuffer.allocate(26)
                        .putInt(0x4D4D002A)
                        .putInt(8)
                        .putShort((short) 1)
                        .putInt(0x01120003)
                        .putInt(1)
                        .putInt(orientation << 16)
                        .array();
        for (byte[] file :
                new byte[][] {withSegment(0xE1, "Exif\0\0", tiff), withChunk("eXIf", tiff, 0)}) {
            Image image = Image.decode("photo", file);
            assertEquals(orientation < 5 ? 64 : 32, image.width());
            assertNear(CORNERS[topLeft], image.argb(2, 2), 4);
            assertNear(CORNERS[topRight], image.argb(image.width() - 3, 2), 4);
        }
    }

    @Test
    void aWideProfileIsConvertedAsTheJdkDoesAndSrgbIsLeftAlone() throws IOException {
        byte[] srgb = ICC_Profile.getInstance(ColorSpace.CS_sRGB).getData();
        ICC_Profile wide = ICC_Profile.getInstance(srgb);
        wide.setData(ICC_Profile.icSigRedColorantTag, xyz(0.51512, 0.24120, -0.00105));
        wide.setData(ICC_Profile.icSigGreenColorantTag, xyz(0.29198, 0.69225, 0.04189));
        wide.setData(ICC_Profile.icSigBlueColorantTag, xyz(0.15710, 0.06657, 0.78407));
        Image plain = Image.decode("a", file("jpg"));
        int stored = plain.argb(60, 28);
        float[] shown =
                new ICC_ColorSpace(ICC_Profile.getInstance(wide.getData()))
                        .toRGB(
                                new float[] {
                                    (stored >> 16 & 255) / 255f,
                                    (stored >> 8 & 255) / 255f,
                                    (stored & 255) / 255f
                                });
        int expected =
                Math.round(shown[0] * 255) << 16
                        | Math.round(shown[1] * 255) << 8
                        | Math.round(shown[2] * 255);
        assertTrue(expected >> 16 > 210);
        assertNear(
                expected,
                Image.decode("a", withSegment(0xE2, "ICC_PROFILE\0\1\1", wide.getData()))
                        .argb(60, 28),
                1);
        assertArrayEquals(
                plain.pixels(),
                Image.decode("a", withSegment(0xE2, "ICC_PROFILE\0\1\1", srgb)).pixels());
    }

    @Test
    void aLargePhotoIsScaledDownForTheOverlay() throws IOException {
        byte[] file = file("jpg", 5712, 96);
        assertEquals(5712, Image.decode("a", file).width());
        Image image = OverlayImage.decode("a", file).image();
        assertEquals("Image[4096 x 69]", image.toString());
        assertNear(CORNERS[3], image.argb(4000, 60), 4);
    }

    @Test
    void whatFollowsAPictureOrMerelyDescribesItMayBeAnything() throws IOException {
        byte[] jpeg = file("jpg");
        byte[] withVideo =
                ByteBuffer.allocate(jpeg.length + 300).put(jpeg).putInt(0xFFDAFFDA).array();
        assertEquals(64, Image.decode("motion", withVideo).width());
        assertEquals(64, Image.decode("a", withChunk("tEXt", new byte[9], 1)).width());
        assertEquals(
                64,
                Image.decode("a", withSegment(0xE1, "Exif\0\0", new byte[] {77, 77, 0})).width());
    }

    @Test
    void anotherFormatIsNamed() {
        for (String[] known :
                new String[][] {
                    {"HEIF", "\0\0\0\30ftypheic\0\0\0\0mif1heic"},
                    {"WebP", "RIFF\40\0\0\0WEBPVP8 \0\0\0\0\0\0\0\0"}
                }) {
            byte[] file = Arrays.copyOf(known[1].getBytes(StandardCharsets.ISO_8859_1), 99);
            String message =
                    assertThrows(AssetException.class, () -> Image.decode("a", file)).getMessage();
            assertTrue(message.contains("its format is " + known[0]), message);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "bmp", "gif"})
    void aCutFileIsRefusedAndADamagedOneNeverCrashes(String format) throws IOException {
        byte[] whole = file(format, 16, 8);
        assertNear(CORNERS[2], Image.decode("a", file(format)).argb(2, 28), 4);
        // A GIF's last byte only says that no frame follows.
        for (int length = 0; length < whole.length - (format.equals("gif") ? 1 : 0); length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThrows(AssetException.class, () -> Image.decode("a", cut), length + " bytes");
        }
        var random = new Random(7);
        int refused = 0;
        for (int i = 0; i < Integer.getInteger("ragna.mutations", 300); i++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(whole.length)] ^= (byte) (1 + random.nextInt(255));
            try {
                Image.decode("a", damaged);
            } catch (AssetException e) {
                refused++;
            }
        }
        assertTrue(refused >= (format.equals("png") ? 290 : 1), refused + " refused");
    }

    @Test
    void aRareKindIsNamedAndNotCalledDamaged() throws IOException {
        byte[] bmp = file("bmp");
        bmp[28] = 8;
        bmp[30] = 1;
        assertRefused(bmp, "a BMP with the compression RLE 8-bit");
        byte[] jpeg = file("jpg");
        int frame = new String(jpeg, StandardCharsets.ISO_8859_1).indexOf("\377\300");
        jpeg[frame + 4] = 12;
        assertRefused(jpeg, "a JPEG of 12 bits");
        jpeg[frame + 1] = (byte) 0xC9;
        assertRefused(jpeg, "arithmetic");
        assertRefused(Arrays.copyOf(file("jpg"), frame), "its header is damaged or cut short");
    }

    private static void assertRefused(byte[] file, String cause) {
        String message =
                assertThrows(AssetException.class, () -> Image.decode("a", file)).getMessage();
        assertTrue(message.contains(cause), message);
    }

    private static void assertNear(int rgb, int argb, int tolerance) {
        for (int shift = 0; shift < 24; shift += 8) {
            assertEquals(rgb >> shift & 255, argb >> shift & 255, tolerance);
        }
    }

    private static byte[] xyz(double... values) {
        ByteBuffer tag = ByteBuffer.allocate(20).putInt(0x58595A20).putInt(0);
        Arrays.stream(values).forEach(value -> tag.putInt((int) Math.round(value * 65_536)));
        return tag.array();
    }

    private static byte[] withSegment(int marker, String name, byte[] data) throws IOException {
        byte[] jpeg = file("jpg");
        int length = 2 + name.length() + data.length;
        return ByteBuffer.allocate(jpeg.length + 2 + length)
                .put(jpeg, 0, 2)
                .putInt((0xFF00 | marker) << 16 | length)
                .put(name.getBytes(StandardCharsets.ISO_8859_1))
                .put(data)
                .put(jpeg, 2, jpeg.length - 2)
                .array();
    }

    private static byte[] withChunk(String type, byte[] data, int checksumError)
            throws IOException {
        byte[] png = file("png");
        int afterHeader = 33;
        ByteBuffer file =
                ByteBuffer.allocate(png.length + 12 + data.length)
                        .put(png, 0, afterHeader)
                        .putInt(data.length)
                        .put(type.getBytes(StandardCharsets.ISO_8859_1))
                        .put(data);
        var crc = new CRC32();
        crc.update(file.array(), afterHeader + 4, data.length + 4);
        return file.putInt((int) crc.getValue() + checksumError)
                .put(png, afterHeader, png.length - afterHeader)
                .array();
    }

    private static byte[] file(String format) throws IOException {
        return file(format, 64, 32);
    }

    private static byte[] file(String format, int width, int height) throws IOException {
        var picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < width * height; i++) {
            int x = i % width;
            int y = i / width;
            picture.setRGB(x, y, CORNERS[2 * (2 * y / height) + 2 * x / width]);
        }
        var out = new ByteArrayOutputStream();
        assertTrue(ImageIO.write(picture, format, out));
        return out.toByteArray();
    }
}
