package org.ragnavoxel.audio.internal;

import static org.junit.jupiter.api.Assertions.*;
import static org.ragnavoxel.audio.internal.Loopback.RATE;
import static org.ragnavoxel.audio.internal.Loopback.sine;
import static org.ragnavoxel.audio.internal.Loopback.tone;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.audio.Voice;
import org.ragnavoxel.audio.VolumeGroup;

/** Streams, fades and groups, judged by what OpenAL Soft's loopback device mixes. */
class MusicTest {
    private static final double SILENT = 1e-3;

    @TempDir Path folder;

    @Test
    void aStreamedLoopSoundsTheSameAsOneInMemorySampleForSample() throws IOException {
        var random = new Random(1);
        float[] noise = new float[17_321];
        for (int i = 0; i < noise.length; i++) {
            noise[i] = random.nextFloat() / 2 - 0.25f;
        }
        Path ogg = Files.write(folder.resolve("a.ogg"), SoundFileTest.ogg());
        for (Path file : new Path[] {wav(noise), ogg}) {
            try (var streamed = new Loopback();
                    var resident = new Loopback()) {
                streamed.audio.playMusic(Sound.stream(file).join(), 0);
                resident.audio.playMusic(Sound.load(file).join(), 0);
                for (int frame = 0; frame < 8; frame++) {
                    assertArrayEquals(
                            resident.listen(0.7).heard, streamed.listen(0.7).heard, 1e-6f);
                }
                assertEquals(0, streamed.device.bufferCount());
                assertTrue(streamed.power() > 1e-3);
            }
        }
    }

    @Test
    void quietMusicGoesOnUnderMoreEffectsThanCanBeHeard() {
        try (var ears = new Loopback()) {
            ears.audio.group(VolumeGroup.MUSIC).setVolume(0.05f);
            ears.audio.playMusic(tone(300, 1), 0);
            double alone = ears.settle().level(300);
            Sound debris = tone(2000, 1);
            for (int i = 0; i < 2 * Device.SOURCES; i++) {
                ears.audio.play(debris).setVolume(0.1f).setPitch(1 + i / 100f);
            }
            assertTrue(ears.settle().level(300) > alone / 4);
        }
    }

    @Test
    void aStreamPausesKeepsTimeUnheardAndEnds() throws IOException {
        float[] rising = sine(300, 4);
        System.arraycopy(sine(700, 1), 0, rising, 3 * RATE, RATE);
        try (var ears = new Loopback()) {
            Voice voice = ears.audio.play(Sound.stream(wav(rising)).join()).setLooping(true);
            ears.listen(1);
            voice.setPaused(true);
            assertEquals(0, ears.listen(2.5).settle().level(300), SILENT);
            voice.setPaused(false);
            assertTrue(ears.settle().level(300) > 0.1);
            voice.setVolume(0);
            ears.listen(1.9);
            voice.setVolume(1);
            assertTrue(ears.listen(0.1).level(700) > 0.1);
            voice.setLooping(false);
            for (int frame = 0; frame < 8; frame++) {
                ears.listen(0.1);
            }
            assertTrue(voice.isPlaying());
            ears.settle().settle();
            assertFalse(voice.isPlaying());
        }
    }

    @Test
    void aStreamEndsAtItsEndOrWhenItsFileHasGone() throws IOException {
        Path file = wav(sine(300, 0.3));
        Sound sound = Sound.stream(file).join();
        try (var ears = new Loopback()) {
            Voice voice = ears.audio.play(sound);
            assertTrue(ears.listen(0.2).listen(0.1).level(300) > 0.1 && voice.isPlaying());
            assertFalse(ears.settle().power() > 1e-8 || voice.isPlaying());
            Files.delete(file);
            voice = ears.audio.play(sound).setLooping(true);
            ears.settle();
            assertFalse(voice.isPlaying());
        }
    }

    @Test
    void musicCrossFadesAtASteadyPower() {
        try (var ears = new Loopback()) {
            Voice first = ears.audio.playMusic(tone(300, 0.1), 0);
            double full = ears.settle().level(300);
            ears.audio.playMusic(tone(900, 0.1), 2);
            for (int frame = 1; frame <= 100; frame++) {
                ears.listen(0.02);
                assertEquals(full, Math.hypot(ears.level(300), ears.level(900)), 0.06 * full);
                if (frame == 50) {
                    assertEquals(ears.level(300), ears.level(900), 0.1 * full);
                }
            }
            assertEquals(full, ears.settle().level(900), SILENT);
            assertFalse(first.isPlaying());
            ears.audio.stopMusic(0.1);
            assertEquals(0, ears.settle().settle().level(900), SILENT);
        }
    }

    @Test
    void aGroupScalesPausesAndStopsItsOwnVoices() {
        try (var ears = new Loopback()) {
            VolumeGroup music = ears.audio.group(VolumeGroup.MUSIC);
            ears.audio.playMusic(tone(300, 0.1), 0);
            Voice line =
                    ears.audio
                            .play(tone(500, 0.1))
                            .setLooping(true)
                            .setGroup(ears.audio.group("speech"));
            ears.audio.play(tone(900, 0.1)).setLooping(true);
            double full = ears.settle().level(900);
            music.setVolume(0.25f);
            ears.audio.group(VolumeGroup.EFFECTS).setPaused(true);
            assertEquals(full / 4, ears.settle().level(300), SILENT);
            assertEquals(0, ears.level(900), SILENT);
            music.stopAll();
            assertEquals(0, ears.settle().level(300), SILENT);
            assertTrue(line.isPlaying() && ears.level(500) > 0.99 * full);
            assertEquals(4, ears.audio.groups().size());
        }
    }

    @Test
    void aReplacedSoundGoesOnInItsVoice() {
        Sound old = tone(300, 0.1);
        try (var ears = new Loopback()) {
            ears.audio.play(old).setLooping(true);
            ears.settle();
            ears.audio.replace(old, tone(900, 0.02));
            assertTrue(ears.settle().level(900) > 0.1 && ears.level(300) < SILENT);
        }
    }

    private Path wav(float[] samples) throws IOException {
        ByteBuffer out =
                ByteBuffer.allocate(44 + 4 * samples.length).order(ByteOrder.LITTLE_ENDIAN);
        out.put("RIFF\0\0\0\0WAVEfmt \20\0\0\0\3\0\1\0".getBytes(StandardCharsets.US_ASCII));
        out.putInt(RATE).putInt(4 * RATE).put("\4\0\40\0data".getBytes(StandardCharsets.US_ASCII));
        out.putInt(4 * samples.length).asFloatBuffer().put(samples);
        return Files.write(folder.resolve("a.wav"), out.array());
    }
}
