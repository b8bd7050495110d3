package org.ragnavoxel.audio.internal;

import static org.junit.jupiter.api.Assertions.*;
import static org.ragnavoxel.audio.internal.Loopback.tone;

import org.joml.Vector3i;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.audio.Voice;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/** Doppler, muffling and reverb, judged by what OpenAL Soft's loopback device mixes. */
class AcousticsTest {
    private static final Material ROCK = Material.of("rock", 0x808080);

    private final VoxelScene scene = new VoxelScene(Palette.of(ROCK), 3, 2, 3);
    private final Loopback ears = new Loopback();

    @AfterEach
    void close() {
        ears.close();
        scene.close();
    }

    /** The voice moves in every third frame alone, as one does that follows a fixed step. */
    @ParameterizedTest
    @CsvSource({
        "34.3, 0, 1, 1111",
        "-34.3, 0, 1, 909",
        "0, -34.3, 1, 1100",
        "30, 30, 1, 1000",
        "34.3, 0, 0, 1000"
    })
    void movementShiftsThePitch(double voiceSpeed, double cameraSpeed, float factor, double hertz) {
        ears.audio.setDopplerFactor(factor);
        Voice voice =
                ears.audio.playAt(tone(1000, 0.1), 0, 0, -60).setLooping(true).setRange(100, 200);
        for (int frame = 0; frame < 60; frame++) {
            voice.setPosition(0, 0, -60 + voiceSpeed * 0.01 * (frame - frame % 3));
            ears.camera.setPosition(0, 0, cameraSpeed * 0.01 * frame);
            ears.listen(0.01);
        }
        ears.listen(0.2);
        double heard = 800;
        for (double tried = 800; tried < 1200; tried += 2) {
            heard =
                    ears.level(Loopback.LEFT, tried) > ears.level(Loopback.LEFT, heard)
                            ? tried
                            : heard;
        }
        assertEquals(hertz, heard, 2);
    }

    @Test
    void aWallMufflesHighNotesMostAndAPostOrTheGroundHardlyAtAll() {
        fill(0, 0, 0, 48, 2, 48, true);
        ears.terrain = scene;
        ears.camera.setPosition(24, 3.7, 30);
        Voice low = ears.audio.playAt(tone(200, 0.1), 24, 3, 18).setLooping(true);
        Voice high = ears.audio.playAt(tone(8000, 0.1), 24, 3, 18).setLooping(true);
        double openLow = settled().level(200);
        double openHigh = ears.level(8000);

        high.setPosition(24, 1.9, 18.1);
        assertEquals(1, settled().level(8000) / openHigh, 0.05, "in the ground");
        high.setPosition(24, 3, 18);
        fill(23.75, 2, 24, 24.25, 8, 24.5, true);
        assertEquals(0.47, settled().level(8000) / openHigh, 0.07, "behind a post");

        fill(0, 2, 24, 48, 8, 24.5, true);
        double thin = settled().level(200) / openLow;
        assertEquals(0.24, thin, 0.03);
        assertEquals(0, ears.level(8000) / openHigh, 0.04);
        fill(0, 2, 22, 48, 8, 24, true);
        assertEquals(0.1, settled().level(200) / openLow, 0.02);
        low.setAcoustics(false);
        assertEquals(1, settled().level(200) / openLow, 0.01);

        fill(23, 2, 20, 25, 5, 26, false);
        assertEquals(1, settled().level(8000) / openHigh, 0.01, "through a hole");
    }

    @Test
    void aHallRingsLongerThanARoomAndAFieldNotAtAll() {
        ears.terrain = scene;
        ears.camera.setPosition(24, 3.7, 24);
        fill(0, 0, 0, 48, 2, 48, true);
        double field = secondsOfTail();
        fill(0, 0, 0, 48, 32, 48, true);
        fill(22, 2, 22, 26, 5, 26, false);
        double room = secondsOfTail();
        fill(4, 2, 4, 44, 22, 44, false);
        double hall = secondsOfTail();
        assertTrue(
                field <= 0.05 && room >= 0.2 && room < 0.9 && hall > 3 * room,
                field + " " + room + " " + hall);
        ears.audio.setAcoustics(false);
        assertTrue(secondsOfTail() <= 0.05);
    }

    @Test
    void aVoiceOutsideTheWorldIsHarmless() {
        ears.terrain = scene;
        ears.audio.playAt(tone(500, 0.1), 1e9, 0, 0).setLooping(true).setRange(2e9f, 3e9f);
        assertTrue(ears.settle().level(500) > 0.1);
    }

    /** Returns how long after a tone has ended it is last within 60 dB of its level. */
    private double secondsOfTail() {
        ears.audio.playAt(tone(700, 1), 24, 3.7, 23);
        double full = settled().power();
        ears.listen(0.4);
        double last = 0;
        for (int frame = 1; frame <= 100; frame++) {
            last = ears.listen(0.05).power() > 1e-6 * full ? 0.05 * frame : last;
        }
        return last;
    }

    private Loopback settled() {
        return ears.settle().settle().settle().settle();
    }

    private void fill(
            double x, double y, double z, double toX, double toY, double toZ, boolean rock) {
        int id = rock ? scene.voxelOf(ROCK) : Palette.AIR;
        scene.fillBox(voxel(x, y, z), voxel(toX, toY, toZ), id).join();
    }

    private static Vector3i voxel(double x, double y, double z) {
        return new Vector3i((int) (64 * x), (int) (64 * y), (int) (64 * z));
    }
}
