package org.ragnavoxel.examples.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.examples.Landscapes;
import org.ragnavoxel.examples.ProgramRun;

/** Plays the game on the machine's Vulkan driver. */
class GameTest {
    @TempDir Path folder;
    private String report;

    @Test
    void theStillTourShowsALandscapeAndReportsOnIt() throws IOException {
        play("--validate", "--count-holes", "--frames", "2");
        Landscapes.assertSkyOverLand(folder.resolve("a.png"), 160, 90);
        assertEquals(2, figure("frames"));
        assertEquals(0, figure("validationMessages"));
        assertEquals(0, figure("holePixels"));
        assertEquals(0, figure("coarseShare"));
        assertTrue(figure("quadsDrawn") > 1000, report);
        assertTrue(figure("quadsResident") > figure("quadsDrawn"), report);
        assertTrue(figure("firstPictureSeconds") >= figure("settleSeconds"), report);
        for (String name :
                List.of(
                        "workers",
                        "residentChunks",
                        "gpuMs",
                        "mainThreadMs",
                        "streamerMs",
                        "streamerBudgetMs",
                        "settleSeconds")) {
            assertTrue(figure(name) > 0, name + " in " + report);
        }
    }

    @Test
    void theFlightEndsOverTerrainAfterItsOriginShifts() throws IOException {
        play("--validate", "--tour", "flight", "--frames", "1", "--at", "1000000,0");
        assertEquals(1, figure("frames"));
        assertTrue(figure("quadsDrawn") > 1000, report);
    }

    @Test
    void inRealTimeItDrawsWhileItSettlesAndThenTheFramesAskedFor() throws IOException {
        play("--realtime", "--frames", "4", "--height", "300", "--look", "0,-60");
        assertEquals(4, figure("frames"));
        assertTrue(figure("firstPictureSeconds") > 0, report);
        assertTrue(figure("sharpSeconds") >= figure("firstTerrain"), report);
        assertTrue(figure("firstFrame") > figure("opened"), report);
        assertTrue(figure("frameMs") > 0, report);
        assertEquals(4, report.lines().filter(line -> line.contains("systemMs")).count(), report);
    }

    @Test
    void theDigTourTimesItsEditsAndOpensNoHole() throws IOException {
        playAndExpect(
                "loaded 0" + System.lineSeparator(),
                "--tour",
                "dig",
                "--count-holes",
                "--frames",
                "3");
        assertEquals(0, figure("holePixels"));
        assertTrue(figure("editToScreenMs") > 0, report);
    }

    /** From the spawn point, it falls into the sea below a steep shore. */
    @ParameterizedTest
    @ValueSource(strings = {"--world=reference", "--at=1000000,0"})
    void theWalkGetsThereThroughAnOriginShift(String start) throws IOException {
        play("--tour", "walk", "--frames", "1", start);
        assertEquals(0, figure("fellThrough"));
        assertTrue(figure("walkedMetres") >= 600 && figure("originShifts") > 0, report);
    }

    @Test
    void theDriveCoversAKilometreThroughAnOriginShift() throws IOException {
        play("--tour", "drive", "--frames", "1");
        assertEquals(0, figure("fellThrough"));
        assertTrue(figure("drivenMetres") >= 1000 && figure("originShifts") > 0, report);
    }

    @Test
    void demolishingFellsTheTreeAndLoosensFiveHundredPieces() throws IOException {
        play("--tour", "demolish", "--frames", "1");
        assertEquals(0, figure("fellThrough"));
        assertTrue(figure("looseBodies") >= 500 && figure("cutToFallMs") > 0, report);
        assertTrue(figure("towerMetres") < 5, report);
        assertEquals(0, figure("voxelsLost"));
        assertTrue(figure("blastToPiecesMs") > 0, report);
        assertTrue(figure("movingBodies") < figure("looseBodies") / 10, report);
    }

    @Test
    void theInteriorIsLitByItsLampsAtMidnight() throws IOException {
        play("--validate", "--tour", "interior", "--frames", "2", "--time", "0");
        assertEquals(0, figure("validationMessages"));
        int[] ceiling =
                ImageIO.read(folder.resolve("a.png").toFile()).getRGB(0, 0, 160, 20, null, 0, 160);
        long warm =
                Arrays.stream(ceiling)
                        .mapToObj(Color::new)
                        .filter(colour -> colour.getRed() > colour.getBlue() + 20)
                        .count();
        assertTrue(warm > ceiling.length / 2, "warm pixels: " + warm);
    }

    private void play(String... options) throws IOException {
        playAndExpect("", options);
    }

    private void playAndExpect(String out, String... options) throws IOException {
        var arguments = new ArrayList<>(List.of("--headless", "--size=160x90", "--quality=low"));
        arguments.add("--screenshot=" + folder.resolve("a.png"));
        arguments.add("--report=" + folder.resolve("a.json"));
        arguments.addAll(List.of(options));
        assertEquals(
                new ProgramRun(0, out, ""),
                ProgramRun.of(Main::run, arguments.toArray(String[]::new)));
        report = Files.readString(folder.resolve("a.json"));
    }

    /** Returns a field's number, or the greatest of its percentiles. */
    private double figure(String name) {
        Matcher match =
                Pattern.compile("\"" + name + "\": (?:.*\"max\": )?([0-9.]+)").matcher(report);
        assertTrue(match.find(), name + " in " + report);
        return Double.parseDouble(match.group(1));
    }
}
