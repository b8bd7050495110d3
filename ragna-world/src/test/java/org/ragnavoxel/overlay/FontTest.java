package org.ragnavoxel.overlay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.overlay.internal.Typeface.Glyph;
import org.ragnavoxel.voxel.assets.AssetException;

class FontTest {
    @Test
    void everyPrintableLatin1CharacterHasAShapeOfItsOwn() {
        for (Font font : new Font[] {Font.regular(), Font.bold()}) {
            Map<Integer, Integer> seen = new HashMap<>(Map.of(pixelsOf(font, 0x4E00), 0x4E00));
            for (int c = '!'; c <= 0xFF; c++) {
                if (!Character.isISOControl(c) && c != 0xA0 && c != 0xAD) {
                    assertNull(seen.put(pixelsOf(font, c), c), Character.toString(c));
                }
            }
            assertNotEquals(pixelsOf(font, 0x4E00), pixelsOf(font, 'ř'));
        }
    }

    @Test
    void textIsMeasuredByItsLongestLine() {
        TextStyle style = TextStyle.of(20);
        assertEquals(0, style.width(""));
        assertEquals(style.width("longest"), style.width("a\nlongest\nb"));
        assertEquals(3 * style.lineHeight(), style.height("a\nlongest\n"));
        assertEquals(2 * style.width("Valley"), style.withSize(40).width("Valley"), 1e-3);
        assertEquals(style.width("1111"), style.width("8024"), 1e-3);
        assertTrue(style.width("To") < style.width("T") + style.width("o") - 0.5);
        assertEquals(style.width("\u4E00"), style.width("\uD83D\uDE00"));
        assertThrows(IllegalArgumentException.class, () -> TextStyle.of(Float.NaN));
    }

    @Test
    void aTrueTypeFontGivesItsOwnMetricsAndShapes(@TempDir Path folder) throws IOException {
        Font font = Font.load(Files.write(folder.resolve("tiny.ttf"), TinyFont.bytes()));
        TextStyle style = TextStyle.of(20).withFont(font);
        assertEquals(2 * 12 + 5, style.width("AA?"), 1e-3);
        assertEquals(20, style.lineHeight(), 1e-3);
        Glyph square = font.typeface.rasterise('A', 20, 0);
        assertEquals(-10, square.top(), 1);
        int ink = 0;
        for (int word : square.coverage().words()) {
            ink += (word & 255) + ((word >> 8) & 255) + ((word >> 16) & 255) + (word >>> 24);
        }
        assertEquals(100, ink / 255.0, 1);
        assertNull(font.typeface.rasterise('?', 20, 0).coverage());
    }

    @Test
    void aShortOrDamagedFontIsRefusedByName() {
        byte[] whole = TinyFont.bytes();
        for (int length = 0; length < whole.length; length++) {
            byte[] part = Arrays.copyOf(whole, length);
            String message =
                    assertThrows(AssetException.class, () -> Font.decode("tiny", part))
                            .getMessage();
            assertTrue(message.startsWith("The font 'tiny' did not load: it"), message);
        }
        whole[whole.length - 3] ^= 1;
        assertTrue(
                assertThrows(AssetException.class, () -> Font.decode("tiny", whole))
                        .getMessage()
                        .contains("checksum"));
    }

    private static int pixelsOf(Font font, int character) {
        Glyph glyph = font.typeface.rasterise(character, 32, 0);
        return 31 * Arrays.hashCode(glyph.coverage().words()) + glyph.top();
    }
}
