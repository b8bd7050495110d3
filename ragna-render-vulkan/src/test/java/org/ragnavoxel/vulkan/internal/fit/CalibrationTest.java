package org.ragnavoxel.vulkan.internal.fit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lwjgl.vulkan.VK10.*;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.vulkan.internal.device.DeviceInfo;

/** Model GPUs, whose frames take a time for each million pixels at medium quality. */
class CalibrationTest {
    private static final long HD = 1920 * 1080;
    private static final long GIB = 1L << 30;
    private static final DeviceInfo CARD = device(VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);
    private static final DeviceInfo LAPTOP = device(VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU);
    private static final DeviceInfo SOFTWARE = device(VK_PHYSICAL_DEVICE_TYPE_CPU);

    @Test
    void theFirstGuessGoesByKindAndMemory() {
        assertEquals(Quality.MEDIUM, Preset.guess(CARD, 6 * GIB, null).quality());
        assertEquals(Quality.LOW, Preset.guess(CARD, GIB / 2, null).quality());
        assertEquals(Quality.LOW, Preset.guess(LAPTOP, 6 * GIB, null).quality());
        assertEquals(Quality.HIGH, Preset.guess(LAPTOP, GIB / 2, Quality.HIGH).quality());
        assertEquals(1, Preset.guess(CARD, 6 * GIB, null).scaleFor(HD));
        // The default window on a Retina screen costs what it does on any other.
        assertEquals(0.5, Preset.guess(LAPTOP, 6 * GIB, null).scaleFor(3200 * 1800));
        assertEquals(0.4, Preset.guess(SOFTWARE, 6 * GIB, null).scaleFor(1600 * 900));
    }

    @ParameterizedTest
    @CsvSource({
        "true, 8, 1, HIGH, 1", "true, 2, 1, MEDIUM, 1", "true, 8, 5, MEDIUM, 1",
                "true, 8, 10, MEDIUM, 0.75",
        "true, 8, 25, LOW, 0.55", "false, 8, 3, MEDIUM, 1", "false, 8, 25, LOW, 0.6",
                "false, 8, 500, LOW, 0.3"
    })
    void aDeviceEndsWhereItKeepsUp(
            boolean card, int gibibytes, double ms, Quality quality, double scale) {
        Calibration search = search(card ? CARD : LAPTOP, gibibytes * GIB);
        settle(search, HD, true, (at, pixels) -> cost(ms, at, pixels));
        assertEquals(quality, search.preset().quality());
        assertEquals(scale, search.preset().scaleFor(HD), 0.051);
    }

    @Test
    void everySearchEndsWithFramesThatAreInTimeDespiteNoiseAndHitches() {
        var random = new Random(5);
        for (int run = 0; run < 300; run++) {
            double ms = Math.exp(random.nextDouble(-2, 4));
            long full = random.nextLong(HD / 4, 4 * HD);
            Calibration search = search(random.nextBoolean() ? CARD : LAPTOP, 8 * GIB);
            settle(
                    search,
                    full,
                    true,
                    (at, pixels) ->
                            cost(ms, at, pixels) * random.nextDouble(0.8, 1.2)
                                    + (random.nextInt(30) == 0 ? 80 : 0));
            Preset found = search.preset();
            boolean least =
                    found.pixelLimit() == Preset.LEAST_PIXELS || found.scaleFor(full) == 0.25;
            assertTrue(
                    cost(ms, found.quality(), drawn(found, full)) < 16.7
                            || (least && found.quality() == Quality.LOW),
                    ms + " ms: " + found);
        }
    }

    @Test
    void aGpuThatLowersItsClockToFillTheFrameKeepsItsPreset() {
        Calibration search = search(CARD, 8 * GIB);
        settle(search, HD, true, (at, pixels) -> Math.max(13, cost(2, at, pixels)));
        assertEquals(Quality.MEDIUM, search.preset().quality());
        assertEquals(1, search.preset().scaleFor(HD));
    }

    @Test
    void whatTheGameHasChosenStaysAndTheOtherGivesWay() {
        var high =
                new Calibration(Preset.guess(CARD, GIB, Quality.HIGH), Quality.HIGH, Quality.HIGH);
        settle(high, HD, true, (at, pixels) -> cost(10, at, pixels));
        assertEquals(Quality.HIGH, high.preset().quality());
        assertEquals(0.55, high.preset().scaleFor(HD), 0.051);

        Calibration unscaled = search(CARD, 8 * GIB);
        settle(unscaled, HD, false, (at, pixels) -> cost(10, at, pixels));
        assertEquals(Quality.LOW, unscaled.preset().quality());
    }

    @Test
    void aLargerPictureIsMeasuredAgain() {
        Calibration search = search(CARD, 8 * GIB);
        settle(search, HD / 2, true, (at, pixels) -> cost(2, at, pixels));
        assertEquals(Quality.HIGH, search.preset().quality());
        assertFalse(search.isSearching(HD / 4));
        settle(search, 4 * HD, true, (at, pixels) -> cost(2, at, pixels));
        assertEquals(Quality.MEDIUM, search.preset().quality());
        assertTrue(search.preset().scaleFor(4 * HD) >= 0.75, search.preset().toString());
        assertEquals(Optional.of(search.preset()), Preset.parse(search.preset().toBytes()));
    }

    @Test
    void aChoiceMadeInAMenuGivesWayToTheGame() {
        Calibration search = search(CARD, 8 * GIB);
        play(search, 30, 0.5);
        assertEquals(Quality.HIGH, search.preset().quality());
        play(search, 60, 5);
        assertEquals(Quality.MEDIUM, search.preset().quality());
        assertEquals(0, play(search, 600, 0.5));
    }

    @Test
    void aChoiceMadeOnABusyGpuIsMendedInALaterStart() {
        Calibration first = search(CARD, 8 * GIB);
        play(first, 60, 100);
        assertEquals(Quality.LOW, first.preset().quality());
        var later = new Calibration(first.preset(), Quality.LOW, Quality.HIGH);
        play(later, 90, 3);
        assertEquals(Quality.MEDIUM, later.preset().quality());
        assertEquals(1, later.preset().scaleFor(HD));
    }

    @Test
    void shortSpellsOfSlowOrFastFramesChangeNothing() {
        Calibration search = search(CARD, 8 * GIB);
        play(search, 30, 5);
        for (int spell = 0; spell < 20; spell++) {
            assertEquals(0, play(search, 5, spell % 2 == 0 ? 15 : 1) + play(search, 10, 5));
        }
    }

    private static Calibration search(DeviceInfo device, long budget) {
        return new Calibration(
                Preset.guess(device, budget, null), Quality.LOW, Preset.highestWithin(budget));
    }

    private static void settle(
            Calibration search, long full, boolean scalable, ToDoubleBiFunction<Quality, Long> ms) {
        for (int frame = 0; search.isSearching(full); frame++) {
            assertTrue(frame < 12 * Calibration.ROUND_FRAMES, "The search does not end");
            draw(search, full, scalable, ms);
        }
    }

    /** Plays at 60 frames a second, and returns how often the preset changed. */
    private static int play(Calibration search, int seconds, double msAtMedium) {
        int changes = 0;
        for (int frame = 0; frame < 60 * seconds; frame++) {
            changes += draw(search, HD, true, (at, pixels) -> cost(msAtMedium, at, pixels)) ? 1 : 0;
        }
        return changes;
    }

    private static boolean draw(
            Calibration search, long full, boolean scalable, ToDoubleBiFunction<Quality, Long> ms) {
        long drawn = scalable ? drawn(search.preset(), full) : full;
        double taken = ms.applyAsDouble(search.preset().quality(), drawn);
        return search.add(new Calibration.Frame(taken, drawn, full, scalable));
    }

    private static long drawn(Preset preset, long full) {
        return Math.round(full * Math.pow(preset.scaleFor(full), 2));
    }

    private static double cost(double ms, Quality quality, long pixels) {
        return ms
                * pixels
                * 1e-6
                * (quality == Quality.LOW ? 0.6 : quality == Quality.HIGH ? 1.8 : 1);
    }

    private static DeviceInfo device(int type) {
        return new DeviceInfo(
                "Model",
                "1",
                "id",
                type,
                0,
                List.of(0),
                0,
                false,
                List.of(),
                0,
                true,
                false,
                0,
                64,
                1);
    }
}
