package org.ragnavoxel.maven;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tukaani.xz.XZInputStream;

/** Icons, xz and the names of licences. */
class FormatsTest {
    private static final int RED = 0xFFFF0000;

    @TempDir Path folder;

    @Test
    void anIcoListsEachSizeWhereItLies() throws IOException {
        byte[] ico = Icons.of(redPicture(), Platform.Os.WINDOWS);
        ByteBuffer header = ByteBuffer.wrap(ico).order(ByteOrder.LITTLE_ENDIAN);
        assertEquals(0x10000, header.getInt(0));
        List<Integer> sides = new ArrayList<>();
        for (int at = 6; at < 6 + 16 * header.getShort(4); at += 16) {
            sides.add(sideOf(ico, header.getInt(at + 12), header.getInt(at + 8)));
            assertEquals(sides.getLast().byteValue(), ico[at]);
        }
        assertEquals(List.of(16, 32, 48, 256), sides);
    }

    @Test
    void anIcnsHoldsTheSizesThatItsTypesName() throws IOException {
        byte[] icns = Icons.of(redPicture(), Platform.Os.MACOS);
        ByteBuffer lengths = ByteBuffer.wrap(icns);
        assertEquals(icns.length, lengths.getInt(4));
        var found = new StringBuilder(new String(icns, 0, 4, US_ASCII));
        for (int at = 8; at < icns.length; at += lengths.getInt(at + 4)) {
            int side = sideOf(icns, at + 8, lengths.getInt(at + 4) - 8);
            found.append(" " + new String(icns, at, 4, US_ASCII) + "=" + side);
        }
        assertEquals("icns ic07=128 ic08=256 ic09=512", found.toString());
    }

    @Test
    void xzBlocksComeOutInOrder() throws IOException {
        byte[] data = new byte[2 * ParallelXz.BLOCK_BYTES + 8192];
        var packed = new ByteArrayOutputStream();
        try (var xz = new ParallelXz(packed)) {
            for (int at = 0; at < data.length; at += 4096) {
                ByteBuffer.wrap(data).putInt(at, at);
                xz.write(data, at, 4096);
            }
        }
        try (var in = new XZInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
            assertArrayEquals(data, in.readAllBytes());
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    The Apache Software License, Version 2.0 | ''  | Apache-2.0
                    BSD 2-Clause License | ''                      | BSD-2-Clause
                    Ours | http://www.apache.org/licenses/LICENSE-2.0.txt | Apache-2.0
                    Ours | https://example.org                     |
                    BSD  | ''                                      |
                    ''   | ''                                      |
                    """)
    void aLicenceIsKnownByItsNameOrAddress(String name, String url, String id) throws IOException {
        assertEquals(id, new Spdx().idOf(new Library.Licence(name, url)).orElse(null));
    }

    @Test
    void everyLicenceOfAPartHasAText() throws IOException {
        var spdx = new Spdx();
        for (String line : Resources.text("parts.txt").lines().toList()) {
            if (!line.isBlank() && !line.startsWith("#")) {
                assertTrue(spdx.textOf(line.split("\\|", -1)[2].strip()).length() > 500, line);
            }
        }
    }

    private Path redPicture() throws IOException {
        var image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, RED);
        ImageIO.write(image, "png", folder.resolve("icon.png").toFile());
        return folder.resolve("icon.png");
    }

    private static int sideOf(byte[] file, int offset, int length) throws IOException {
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(file, offset, length));
        assertEquals(RED, image.getRGB(3, 3));
        return image.getWidth();
    }
}
