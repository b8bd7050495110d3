package org.ragnavoxel.audio.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.audio.internal.Loopback.LEFT;
import static org.ragnavoxel.audio.internal.Loopback.RIGHT;
import static org.ragnavoxel.audio.internal.Loopback.sine;
import static org.ragnavoxel.audio.internal.Loopback.tone;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.audio.Audios;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.audio.Voice;
import org.ragnavoxel.render.Camera;

/** Judged by what OpenAL Soft's loopback device mixes. */
class MixerTest {
    private static final double SILENT = 1e-3;
    private static final Sound HUM = tone(500, 0.1);

    @ParameterizedTest
    @ValueSource(doubles = {0, 30_000_000})
    void aSoundComesFromItsSideOfTheCamera(double far) {
        try (var ears = new Loopback()) {
            ears.camera.setPosition(far, 0, -far);
            ears.audio.playAt(HUM, far + 0.25, 0, -far).setLooping(true);
            assertTrue(ears.settle().level(RIGHT, 500) > 4 * ears.level(LEFT, 500));
            assertTrue(ears.level(RIGHT, 500) > 0.15);
            ears.camera.setRotation(Math.PI, 0);
            assertTrue(ears.settle().level(LEFT, 500) > 4 * ears.level(RIGHT, 500));
            ears.camera.lookAt(far + 1, 0, -far);
            assertEquals(ears.settle().level(LEFT, 500), ears.level(RIGHT, 500), SILENT);
        }
    }

    @Test
    void distanceAndVolumesSetTheLevel() {
        try (var ears = new Loopback()) {
            Voice voice = ears.audio.playAt(HUM, 0, 0, -2).setLooping(true).setRange(3, 100);
            double full = ears.settle().level(500);
            voice.setPosition(0, 0, -12);
            assertEquals(full / 4, ears.settle().level(500), SILENT);
            voice.setVolume(4);
            ears.audio.setVolume(0.5f);
            assertEquals(full / 2, ears.settle().level(500), SILENT);
            ears.camera.setPosition(0, 0, 90);
            assertEquals(0, ears.settle().level(500), SILENT);
            ears.camera.setPosition(0, 0, -11);
            assertEquals(2 * full, ears.settle().level(500), SILENT);

            // A short fade starts from the whole volume too, and is half done half-way.
            voice.setRange(9, 10).setPosition(0, 0, -20.5);
            assertEquals(2 * full * 0.5 * 9 / 9.5, ears.settle().level(500), SILENT);
        }
    }

    @Test
    void aSoundEndsUnlessItLoopsAndPitchRaisesIt() {
        try (var ears = new Loopback()) {
            Voice once = ears.audio.play(tone(300, 0.1));
            Voice loop = ears.audio.play(HUM).setLooping(true).setPitch(2);
            assertTrue(ears.listen(0.1).level(300) > 0.1);
            assertEquals(0, ears.settle().level(300), SILENT);
            assertTrue(ears.level(1000) > 0.1 && ears.level(500) < SILENT);
            assertFalse(once.isPlaying());
            assertTrue(loop.isPlaying() && ears.audio.hasDevice());
            ears.audio.stopAll();
            assertEquals(0, ears.settle().level(1000), SILENT);
        }
    }

    @Test
    void stereoKeepsItsChannelsUnlessItHasAPosition() {
        try (var ears = new Loopback()) {
            Sound sound = Sound.stereo(sine(300, 0.1), sine(700, 0.1), Loopback.RATE);
            Voice voice = ears.audio.play(sound).setLooping(true);
            assertTrue(ears.settle().level(LEFT, 300) > 4 * ears.level(RIGHT, 300));
            assertTrue(ears.level(RIGHT, 700) > 4 * ears.level(LEFT, 700));
            voice.setPosition(2, 0, 0);
            assertTrue(ears.settle().level(RIGHT, 300) > 2 * ears.level(LEFT, 300));
        }
    }

    @Test
    void aPausedVoiceKeepsItsPlaceAndAnUnheardOneGoesOn() {
        float[] rising = sine(300, 1);
        System.arraycopy(sine(700, 0.5), 0, rising, rising.length / 2, rising.length / 2);
        try (var ears = new Loopback()) {
            Voice voice = ears.audio.play(Sound.mono(rising, Loopback.RATE));
            ears.listen(0.1);
            voice.setPaused(true);
            assertEquals(0, ears.listen(2).settle().level(300), SILENT);
            voice.setPaused(false);
            assertTrue(ears.settle().level(300) > 0.1);
            voice.setVolume(0);
            ears.listen(0.3);
            voice.setVolume(1);
            assertTrue(ears.listen(0.1).level(700) > 0.1);
        }
    }

    @Test
    void theLoudestAreHeardWhenVoicesOutnumberSources() {
        try (var ears = new Loopback()) {
            for (int i = 0; i < 3 * Device.SOURCES; i++) {
                ears.audio.play(HUM).setLooping(true).setVolume(0.01f);
            }
            double crowd = ears.settle().level(500);
            Voice loud = ears.audio.play(tone(900, 0.1)).setLooping(true);
            assertEquals(0.01 * Device.SOURCES, crowd / ears.settle().level(900), 0.01);
            loud.stop();
            assertEquals(crowd, ears.settle().level(500), 0.01);
        }
    }

    @Test
    void aSoundWaitsForTheDeviceAndItsBufferIsFreedLater() {
        try (var ears = new Loopback()) {
            ears.audio.play(HUM);
            for (int frame = 0; frame < 10; frame++) {
                ears.mixer.update(ears.camera, 0.05);
            }
            assertTrue(ears.listen(0.1).level(500) > 0.1);
            ears.settle();
            assertEquals(1, ears.device.bufferCount());
            ears.mixer.update(ears.camera, 31);
            assertEquals(0, ears.device.bufferCount());
        }
    }

    @Test
    void twoDevicesShareAThread() {
        try (var first = new Loopback();
                var second = new Loopback()) {
            first.audio.play(HUM).setLooping(true);
            second.audio.play(tone(900, 0.1)).setLooping(true);
            assertTrue(first.settle().level(500) > 0.1 && second.settle().level(900) > 0.1);
            assertEquals(0, first.settle().level(900) + second.level(500), SILENT);
        }
    }

    @Test
    void withNoDeviceVoicesStillKeepTime() {
        Mixer mixer = Mixer.silent();
        var audio = Audios.of(mixer);
        Voice once = audio.play(HUM).setPitch(0.5f);
        Voice loop = audio.play(HUM).setLooping(true);
        mixer.update(new Camera(), 1);
        mixer.update(new Camera(), 0.15);
        assertTrue(once.isPlaying());
        mixer.update(new Camera(), 0.06);
        assertFalse(once.isPlaying() || audio.hasDevice());
        assertTrue(loop.isPlaying());
        mixer.close();
        mixer.close();
        assertFalse(loop.isPlaying());
        assertThrows(IllegalStateException.class, () -> audio.play(HUM));
    }

    @Test
    void noDeviceIsOpenedBeforeTheFirstSound() {
        int[] opened = {0};
        try (var mixer =
                new Mixer(
                        _ -> {
                            opened[0]++;
                            return CompletableFuture.completedFuture(null);
                        })) {
            mixer.update(new Camera(), 1);
            assertEquals(0, opened[0]);
            Audios.of(mixer).play(HUM).setLooping(true);
            mixer.update(new Camera(), 0.1);
            mixer.update(new Camera(), 0.1);
            assertEquals(1, opened[0]);
        }
    }

    @Test
    void badValuesAreRefused() {
        var audio = Audios.of(Mixer.silent());
        Voice voice = audio.play(HUM);
        assertThrows(IllegalArgumentException.class, () -> audio.playAt(HUM, Double.NaN, 0, 0));
        assertThrows(IllegalArgumentException.class, () -> audio.setVolume(-1));
        assertThrows(IllegalArgumentException.class, () -> voice.setPitch(0));
        assertThrows(IllegalArgumentException.class, () -> voice.setRange(5, 5));
        assertThrows(IllegalArgumentException.class, () -> Sound.mono(new float[0], 8000));
        assertThrows(
                IllegalArgumentException.class, () -> Sound.mono(new float[] {Float.NaN}, 8000));
        assertThrows(IllegalArgumentException.class, () -> Sound.mono(new float[1], 0));
        assertThrows(
                IllegalArgumentException.class,
                () -> Sound.stereo(new float[1], new float[2], 8000));
    }
}
