package org.ragnavoxel.importer.internal;

import static org.junit.jupiter.api.Assertions.*;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.audio.internal.decode.Decoders;
import org.ragnavoxel.audio.internal.decode.PcmReader;
import org.ragnavoxel.audio.internal.decode.SoundFile;
import org.ragnavoxel.voxel.assets.AssetException;

/** Reads the files that the script {@code make.sh} among the resources has written. */
class SoundFormatsTest {
    private static final int RATE = 48_000;

    @TempDir Path folder;

    /** The error is against the sine itself, so a sound that starts late fails. */
    @ParameterizedTest
    @CsvSource({
        "stereo.mp3, 24000, 0, 0.03",
        "stereo.opus, 24000, 0, 0.03",
        "stereo.webm, 24000, 0, 0.03",
        "stereo.m4a, 24000, 0, 0.05",
        "cover.ogg, 24000, 0, 0.03",
        "stereo.flac, 9600, 0, 0.0001",
        "alac.m4a, 2400, 0, 0.0001",
        "stereo.aiff, 2400, 0, 0.0001",
        "rf64.wav, 2400, 0, 0.0001",
        "alac.caf, 2400, 0, 0.0001",
        "late.mka, 2400, 0, 0.0001",
        "mulaw.wav, 2400, 0, 0.01",
        "adpcm.wav, 2400, 1024, 0.02"
    })
    void aFormatGivesItsSamplesWithNoPadding(String name, int frames, int padding, double error)
            throws IOException {
        short[] values = samples(name);
        assertEquals(frames, values.length / 2.0, padding);
        double squares = 0;
        for (int i = 0; i < frames; i++) {
            squares +=
                    Math.pow(
                            values[2 * i] / 32_768.0 - Math.sin(2 * Math.PI * 440 * i / RATE) / 2,
                            2);
        }
        assertEquals(0, Math.sqrt(squares / frames), error);
        assertEquals(0.25, amplitude(values, 1, 1000), 0.02);
    }

    @ParameterizedTest
    @ValueSource(strings = {"five.ogg", "surround.ogg", "surround.opus", "surround.flac"})
    void surroundSoundIsMixedDown(String name) throws IOException {
        short[] values = samples(name);
        assertEquals(0.207, amplitude(values, 0, 440), 0.02);
        assertEquals(0.146, amplitude(values, 0, 700), 0.02);
        assertEquals(0.146, amplitude(values, 1, 700), 0.02);
        assertEquals(0.146, amplitude(values, 1, 1000), 0.02);
        assertEquals(0, amplitude(values, 1, 440) + amplitude(values, 0, 1000), 0.01);
    }

    @Test
    void longMusicIsKeptAsItsFile() throws IOException {
        Path file = Files.write(folder.resolve("müsic"), bytes("silence.flac"));
        for (Sound sound : new Sound[] {Sound.read(file), Sound.stream(file).join()}) {
            assertTrue(sound.isStreamed());
            assertEquals(30, sound.seconds());
        }
        assertFalse(Sound.decode("a", bytes("stereo.flac")).isStreamed());
    }

    @Test
    void filesThatWereTaggedJoinedOrPipedLoad() throws IOException {
        byte[] tag = Arrays.copyOf("TAGTitle".getBytes(StandardCharsets.US_ASCII), 128);
        assertEquals(0.2, joined(bytes("stereo.flac"), tag).seconds());
        assertEquals(2, joined(bytes("tagged.mp3"), bytes("mono.mp3")).seconds(), 0.15);
        assertEquals(0.01, Sound.decode("a", bytes("piped.aiff")).seconds());
    }

    @ParameterizedTest
    @CsvSource({
        "unsized.aiff, 0.01",
        "unsized.w64, 0.01",
        "unsized.rf64, 0.01",
        "gsm.wav, 0.04",
        "mono.ac3, 0.256"
    })
    void aRarerFileLoadsWhole(String name, double seconds) throws IOException {
        assertEquals(seconds, Sound.decode("a", bytes(name)).seconds());
    }

    @ParameterizedTest
    @CsvSource({"piped.w64, writes this format to a pipe", "mono.ts, its format is 'mpegts'"})
    void aRefusalNamesItsCause(String name, String cause) {
        String message =
                assertThrows(AssetException.class, () -> Sound.decode("a", bytes(name)))
                        .getMessage();
        assertTrue(message.contains(cause), message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mp3", "flac", "opus", "m4a", "aiff", "webm"})
    void aCutFileIsRefusedAndADamagedOneNeverCrashes(String format) throws IOException {
        byte[] whole = bytes("stereo." + format);
        for (int length = 0; length < whole.length * 0.8; length += whole.length / 40) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThrows(AssetException.class, () -> Sound.decode("a", cut), length + " bytes");
        }
        var random = new Random(3);
        int refused = 0;
        for (int i = 0; i < Integer.getInteger("ragna.mutations", 100); i++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(i % 2 == 0 ? whole.length : 60)] ^=
                    (byte) (1 + random.nextInt(255));
            try {
                assertTrue(Sound.decode("a", damaged).seconds() > 0);
            } catch (AssetException e) {
                refused++;
            }
        }
        assertTrue(refused >= (format.equals("opus") ? 100 : 1), refused + " refused");
    }

    @Test
    void aListOfOtherFilesIsNoSound() throws IOException {
        Files.write(folder.resolve("a.wav"), bytes("mulaw.wav"));
        Path list = Files.writeString(folder.resolve("list"), "ffconcat version 1.0\nfile a.wav\n");
        String message = assertThrows(AssetException.class, () -> Sound.read(list)).getMessage();
        assertTrue(message.contains("its format is 'concat'"), message);
    }

    private static Sound joined(byte[] first, byte[] second) {
        return Sound.decode(
                "a",
                ByteBuffer.allocate(first.length + second.length).put(first).put(second).array());
    }

    private static short[] samples(String name) throws IOException {
        try (PcmReader reader = Decoders.open(SoundFile.of(bytes(name)))) {
            assertEquals(RATE + " 2", reader.rate() + " " + reader.channels());
            short[] all = new short[2 * RATE];
            short[] part = new short[1000];
            int end = 0;
            for (int got; (got = 2 * reader.read(part, 500)) > 0; end += got) {
                System.arraycopy(part, 0, all, end, got);
            }
            return Arrays.copyOf(all, end);
        }
    }

    /** Listens to the last whole twentieth of a second. */
    private static double amplitude(short[] stereo, int channel, double hertz) {
        int count = RATE / 20;
        int start = (stereo.length / 2 / count - 1) * count;
        double sum = 0;
        for (int i = start; i < start + count; i++) {
            sum += stereo[2 * i + channel] / 32_768.0 * Math.sin(2 * Math.PI * hertz * i / RATE);
        }
        return Math.abs(2 * sum / count);
    }

    private static byte[] bytes(String name) throws IOException {
        try (InputStream in = SoundFormatsTest.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        }
    }
}
