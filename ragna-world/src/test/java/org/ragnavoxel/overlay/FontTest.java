package org.ragnavoxel.overlay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.overlay.internal.Glyph;
import org.ragnavoxel.overlay.internal.Typeface;
import org.ragnavoxel.voxel.assets.AssetException;

class FontTest {
    /** A code that no font has a glyph for. */
    private static final String UNASSIGNED = "\u0378";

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
        assertEquals(style.width(UNASSIGNED), style.width("\uDB00\uDFFF"));
        assertThrows(IllegalArgumentException.class, () -> TextStyle.of(Float.NaN));
    }

    @Test
    void aTrueTypeFontGivesItsOwnMetricsAndShapes(@TempDir Path folder) throws IOException {
        Font font = Font.load(Files.write(folder.resolve("tiny.ttf"), TinyFont.bytes()));
        TextStyle style = TextStyle.of(20).withFont(font);
        assertEquals(2 * 12 + 5, style.width("AA" + UNASSIGNED), 1e-3);
        assertEquals(20, style.lineHeight(), 1e-3);
        Glyph square = glyphOf(font, 'A', 20);
        assertEquals(-10, square.top(), 1);
        int ink = 0;
        for (int word : square.pixels().words()) {
            ink += (word & 255) + ((word >> 8) & 255) + ((word >> 16) & 255) + (word >>> 24);
        }
        assertEquals(100, ink / 255.0, 1);
        assertNull(glyphOf(font, '?', 20).pixels());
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

    @Test
    void eachFaceOfACollectionLoads() {
        byte[] two = TinyFont.collection(600, 700);
        assertEquals(12, width(Font.decode("two", two), "A"), 1e-3);
        assertEquals(14, width(Font.decode("two", two, 1), "A"), 1e-3);
        assertTrue(refusal(two, 2).contains("it holds 2"));
        assertTrue(refusal(Arrays.copyOf(two, two.length - 1), 1).contains("cut short"));
    }

    @Test
    void aWebFontLoadsOrIsNamed() {
        byte[] woff = TinyFont.woff();
        assertEquals(12, width(Font.decode("web", woff), "A"), 1e-3);
        assertTrue(refusal(Arrays.copyOf(woff, woff.length - 1), 0).contains("cut short"));
        woff[3] = '2';
        assertTrue(refusal(woff, 0).contains("WOFF2"));
        assertTrue(refusal(new byte[200], 0).contains("not a TrueType"));
    }

    @Test
    void aFontWhoseWriterKeptNoChecksumsLoads() {
        for (int stored : new int[] {0, 0x12345678}) {
            ByteBuffer file = ByteBuffer.wrap(TinyFont.bytes());
            for (int table = 0; table < file.getChar(4); table++) {
                file.putInt(16 + 16 * table, stored);
            }
            assertEquals(12, width(Font.decode("careless", file.array()), "A"), 1e-3);
        }
    }

    @Test
    void damageThatNoChecksumFindsIsRefusedOrHarmless() {
        var random = new Random(5);
        int loaded = 0;
        for (int round = 0; round < 400; round++) {
            byte[] woff = TinyFont.woff();
            for (int i = 0; i < 3; i++) {
                woff[random.nextInt(woff.length)] = (byte) random.nextInt();
            }
            try {
                Font font = Font.decode("damaged", woff);
                float width = width(font, "AAA");
                assertTrue(Math.abs(width) <= 3 * 20 * 15, "round " + round);
                glyphOf(font, 'A', 20);
                loaded++;
            } catch (AssetException e) {
                assertTrue(e.getMessage().startsWith("The font 'damaged' did not load: it"));
            }
        }
        assertTrue(loaded > 50 && loaded < 400, "loaded " + loaded);
    }

    @Test
    void anAbsurdAdvanceLeavesTheRestOfTheLineInPlace() {
        for (int advance : new int[] {0x7FFF, 0x8000, 0xF000}) {
            TextStyle style =
                    TextStyle.of(20).withFont(Font.decode("wide", TinyFont.bytes(advance, 0)));
            assertEquals(12, style.layout("Abc").caretX(1), 0.01);
        }
    }

    @Test
    void missingCharactersComeFromTheFallbacksInOrder() {
        Font tiny = Font.decode("tiny", TinyFont.bytes());
        assertEquals(12 + width(Font.regular(), "W"), width(tiny, "AW"), 1e-3);
        assertEquals(
                12 + width(Font.bold(), "W"), width(tiny.withFallback(Font.bold()), "AW"), 1e-3);
        assertNotEquals(width(Font.regular(), "W"), width(Font.bold(), "W"));
        assertNotEquals(0, tiny.stack.shape("\u05D0").lines().getFirst().id(0));
    }

    private static float width(Font font, String text) {
        return TextStyle.of(20).withFont(font).width(text);
    }

    private static String refusal(byte[] bytes, int face) {
        return assertThrows(AssetException.class, () -> Font.decode("font", bytes, face))
                .getMessage();
    }

    private static Glyph glyphOf(Font font, int character, float size) {
        Typeface face = font.stack.first();
        return face.rasterise(face.glyphOf(character), size, 0);
    }

    private static int pixelsOf(Font font, int character) {
        Glyph glyph = glyphOf(font, character, 32);
        return 31 * Arrays.hashCode(glyph.pixels().words()) + glyph.top();
    }
}
