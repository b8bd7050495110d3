package org.ragnavoxel.audio.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.audio.internal.Loopback.LEFT;
import static org.ragnavoxel.audio.internal.Loopback.RIGHT;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.voxel.assets.AssetException;

class SoundFileTest {
    private static final short[] VALUES = {0, 16_384, -32_768, 32_512, -256, 8192};

    @ParameterizedTest
    @CsvSource({"1,8,false", "1,16,false", "1,24,true", "1,32,false", "3,32,true", "3,64,false"})
    void everyKindOfWavGivesTheSameSamples(int encoding, int bits, boolean extensible)
            throws IOException {
        Samples samples = Samples.decode("a", wav(encoding, bits, 2, extensible));
        assertArrayEquals(VALUES, samples.values);
        assertEquals(2, samples.channels());
        assertEquals(8000, samples.rate());
    }

    @Test
    void twentyFourBitsInFourBytesAreNoNoise() throws IOException {
        ByteBuffer file = ByteBuffer.wrap(wav(1, 32, 2, false)).order(ByteOrder.LITTLE_ENDIAN);
        int data = file.limit() - 4 * VALUES.length;
        file.putChar(data - 10, (char) 24);
        for (int at = data; at < file.limit(); at += 4) {
            file.putInt(at, file.getInt(at) >> 8);
        }
        assertArrayEquals(VALUES, Samples.decode("a", file.array()).values);
    }

    @ParameterizedTest
    @ValueSource(ints = {0x7FFFF000, 0x7FFFEFFC, 0x80000000, -1, 0})
    void aWavThatWasWrittenToAPipeLoads(int declared) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(wav(1, 16, 2, false)).order(ByteOrder.LITTLE_ENDIAN);
        file.putInt(4, declared + 36).putInt(file.limit() - 2 * VALUES.length - 4, declared);
        assertArrayEquals(VALUES, Samples.decode("a", file.array()).values);
    }

    @Test
    void sixChannelsAreMixedDownWithoutTheBass() throws IOException {
        Samples samples = Samples.decode("a", wav(1, 16, 6, false));
        double side = Math.sqrt(0.5);
        assertEquals(2, samples.channels());
        assertEquals(
                (VALUES[0] + side * (VALUES[2] + VALUES[4])) / (1 + 2 * side),
                samples.values[0],
                1);
        assertEquals(
                (VALUES[1] + side * (VALUES[2] + VALUES[5])) / (1 + 2 * side),
                samples.values[1],
                1);
    }

    @Test
    void anOggFileLoadsOnAWorkerAndPlays(@TempDir Path folder) throws IOException {
        Samples samples = Samples.decode("a", ogg());
        float[] stereo = new float[samples.values.length];
        for (int i = 0; i < stereo.length; i++) {
            stereo[i] = samples.values[i] / 32_768f;
        }
        assertEquals(0.5, Loopback.amplitude(stereo, LEFT, 440, 22_050), 0.02);
        assertEquals(0.25, Loopback.amplitude(stereo, RIGHT, 1000, 22_050), 0.02);

        Sound sound = Sound.load(Files.write(folder.resolve("tönes.ogg"), ogg())).join();
        assertEquals(0.5, sound.seconds());
        try (var ears = new Loopback()) {
            ears.audio.play(sound);
            assertEquals(2, ears.settle().level(LEFT, 440) / ears.level(RIGHT, 1000), 0.2);
        }
    }

    @Test
    void everyShortenedFileIsRefused() throws IOException {
        for (byte[] whole : new byte[][] {wav(1, 16, 2, false), ogg()}) {
            for (int length = 0; length < whole.length; length++) {
                assertRefused("", Arrays.copyOf(whole, length));
            }
        }
    }

    @Test
    void aFlippedBitInAnOggFileIsRefused() throws IOException {
        byte[] bytes = ogg();
        for (int at = 0; at < bytes.length; at += 3) {
            bytes[at] ^= 4;
            assertRefused("", bytes);
            bytes[at] ^= 4;
        }
    }

    @Test
    void aDamagedWavLoadsOrIsRefused() {
        int refused = 0;
        for (int bit = 0; bit < 8 * wav(3, 32, 2, true).length; bit++) {
            byte[] bytes = wav(3, 32, 2, true);
            bytes[bit / 8] ^= (byte) (1 << (bit % 8));
            try {
                assertTrue(Sound.decode("bang.wav", bytes).seconds() > 0);
            } catch (AssetException _) {
                refused++;
            }
        }
        assertTrue(refused > 100);
    }

    @Test
    void refusalsGiveTheCause(@TempDir Path folder) throws IOException {
        assertRefused("neither a WAV nor an Ogg", "ID3 and so on".getBytes(US_ASCII));
        assertRefused("org.ragnavoxel:ragna-import", "fLaC and so on".getBytes(US_ASCII));
        assertRefused("0 channels", wav(1, 16, 0, false));
        assertRefused("encoding 2", wav(2, 16, 1, false));
        assertRefused(
                "more than one stream",
                ByteBuffer.allocate(2 * ogg().length).put(ogg()).put(ogg()).array());
        for (Path file : new Path[] {folder.resolve("gone.wav"), folder}) {
            Throwable cause =
                    assertThrows(CompletionException.class, Sound.load(file)::join).getCause();
            assertInstanceOf(AssetException.class, cause);
            assertTrue(
                    cause.getMessage().contains("'" + file + "' did not load"), cause.getMessage());
        }
    }

    private static void assertRefused(String cause, byte[] bytes) {
        String message =
                assertThrows(AssetException.class, () -> Sound.decode("bang", bytes)).getMessage();
        assertTrue(message.startsWith("The sound 'bang'") && message.contains(cause), message);
    }

    /** Half a second at 22,050 Hz: 440 Hz at 0.5 on the left, 1,000 Hz at 0.25 on the right. */
    static byte[] ogg() throws IOException {
        try (InputStream in = SoundFileTest.class.getResourceAsStream("tones.ogg")) {
            return in.readAllBytes();
        }
    }

    private static byte[] wav(int encoding, int bits, int channels, boolean extensible) {
        ByteBuffer out = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
        out.put("RIFF\0\0\0\0WAVEnote\3\0\0\0odd\0fmt ".getBytes(US_ASCII))
                .putInt(extensible ? 40 : 16);
        out.putChar((char) (extensible ? 0xFFFE : encoding)).putChar((char) channels).putInt(8000);
        out.putInt(1000 * channels * bits)
                .putChar((char) (channels * bits / 8))
                .putChar((char) bits);
        if (extensible) {
            out.putChar((char) 22).putChar((char) bits).putInt(3).putLong(encoding).putLong(0);
        }
        out.put("data".getBytes(US_ASCII)).putInt(VALUES.length * bits / 8);
        for (short value : VALUES) {
            if (encoding == 3 && bits == 32) {
                out.putFloat(value / 32_768f);
            } else if (encoding == 3) {
                out.putDouble(value / 32_768.0);
            } else if (bits == 8) {
                out.put((byte) ((value >> 8) + 128));
            } else {
                out.put(new byte[bits / 8 - 2]).putShort(value);
            }
        }
        return Arrays.copyOf(out.putInt(4, out.position() - 8).array(), out.position());
    }
}
