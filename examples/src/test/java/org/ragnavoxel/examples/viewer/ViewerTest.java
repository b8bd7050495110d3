package org.ragnavoxel.examples.viewer;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import javax.imageio.ImageIO;
import org.joml.Vector3i;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.examples.ProgramRun;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.models.Part;
import org.ragnavoxel.voxel.models.Placement;
import org.ragnavoxel.voxel.vox.VoxFile;

class ViewerTest {
    private static final Palette PALETTE =
            Palette.of(Material.of("red", 0xE00000), Material.of("green", 0x00C000));

    /** A green voxel on a red one, which the second frame takes away. */
    private static final Model POST =
            Model.of(
                    PALETTE,
                    List.of(
                            Part.of(dot(1), Placement.at(5, -3, 2)),
                            Part.animated(List.of(dot(2), dot(0)), List.of(Placement.at(5, -2, 2))),
                            Part.of(dot(1), Placement.at(9, 9, 9)).withHidden(true)));

    @TempDir Path folder;
    private Path file;

    @BeforeEach
    void writeModel() throws IOException {
        file = folder.resolve("post.vox");
        VoxFile.write(POST, file);
    }

    @Test
    void theModelStandsUprightAndFillsThePictureAndItsVoxelsAreListed() throws IOException {
        ProgramRun run =
                view(
                        "@post.vox --headless --validate --size 160x120 --screenshot @a.png --dump @a.csv");
        assertEquals(new ProgramRun(0, "", ""), run);
        assertEquals(List.of("5,-2,2,00c000", "5,-3,2,e00000"), sortedLines("a.csv"));
        Rectangle red = around(folder.resolve("a.png"), ViewerTest::isRed);
        Rectangle green = around(folder.resolve("a.png"), ViewerTest::isGreen);
        Rectangle both = red.union(green);
        assertTrue(green.getCenterY() < red.getCenterY(), green + " is above " + red);
        assertTrue(both.height > 90 && new Rectangle(1, 1, 158, 118).contains(both), "" + both);
        assertEquals(80, both.getCenterX(), 3);
        assertEquals(60, both.getCenterY(), 3);
    }

    @Test
    void aMeshAndAHeightmapAreConverted() throws IOException {
        Files.writeString(
                folder.resolve("a.obj"),
                "mtllib a.mtl\nusemtl red\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nf 1 2 3 4\n");
        String refusal = view("@a.obj --convert @a.vox").err();
        assertTrue(refusal.contains("'a.mtl' is missing; pass --allow-missing"), refusal);
        Files.writeString(folder.resolve("a.mtl"), "newmtl red\nKd 1 0 0\n");
        assertEquals(0, view("@a.obj --voxels 2 --up y --convert @a.vox").status());
        assertEquals(0, view("@a.vox --headless --dump @a.csv").status());
        assertEquals(List.of("0,0,0,ff0000", "1,0,0,ff0000"), sortedLines("a.csv"));

        Files.write(folder.resolve("a.raw"), new byte[] {10, 10, 10, 90});
        assertEquals(0, view("@a.raw --voxels 2 --height 0.03125 --convert @a.vox").status());
        assertEquals(3, VoxFile.read(folder.resolve("a.vox")).bounds(0).sizeY());

        String mesh = Files.readString(folder.resolve("a.obj"));
        assertTrue(view("@a.vox --convert @a.obj").err().contains("only .vox"));
        assertEquals(mesh, Files.readString(folder.resolve("a.obj")));
    }

    @Test
    void anotherFrameIsListedOnRequest() throws IOException {
        assertEquals(0, view("--headless --frame 1 --dump @a.csv @post.vox").status());
        assertEquals(List.of("5,-3,2,e00000"), sortedLines("a.csv"));
    }

    @Test
    void aModelWithNothingToShowGivesAnEmptyListAndABareFloor() throws IOException {
        VoxFile.write(Model.of(dot(0)), file);
        assertEquals(
                0,
                view("@post.vox --headless --size 16x9 --screenshot @a.png --dump @a.csv")
                        .status());
        assertEquals(List.of(), sortedLines("a.csv"));
        assertTrue(around(folder.resolve("a.png"), ViewerTest::isRed).isEmpty());
    }

    @Test
    void theMouseOrbitsAndZoomsAndTheKeysStepThroughFrames() throws IOException {
        var settings = ApplicationSettings.builder().headless(true).size(80, 60).build();
        try (var viewer = new Viewer(POST, 0, settings)) {
            viewer.start();
            InputSink sink = viewer.input().sink();
            var middle = Fit.of(POST).metres(5, -2, 2).add(0.5, 0, 0.5);
            double distance = viewer.camera().position().distance(middle);
            double yaw = viewer.camera().yaw();
            sink.mouseMoved(100, 0);
            viewer.step(0);
            assertEquals(yaw, viewer.camera().yaw());

            sink.mouseButton(MouseButton.LEFT, true);
            sink.mouseMoved(100, 20);
            sink.scrolled(-2);
            viewer.step(0);
            assertEquals(yaw - Math.toRadians(30), viewer.camera().yaw(), 1e-6);
            assertEquals(distance * 1.15 * 1.15, viewer.camera().position().distance(middle), 1e-4);

            for (boolean greenShows : new boolean[] {false, true}) {
                sink.tap(Key.RIGHT);
                viewer.frame(0);
                viewer.renderer().screenshot(folder.resolve("a.png"));
                assertEquals(
                        greenShows,
                        !around(folder.resolve("a.png"), ViewerTest::isGreen).isEmpty());
                assertFalse(around(folder.resolve("a.png"), ViewerTest::isRed).isEmpty());
            }
            sink.mouseMoved(0, -250);
            viewer.step(0);
            assertTrue(viewer.camera().position().y() < 0, "the camera is under the floor");
            do {
                viewer.frame(0);
                viewer.renderer().screenshot(folder.resolve("a.png"));
            } while (around(folder.resolve("a.png"), ViewerTest::isRed).isEmpty());

            sink.key(Key.ESCAPE, true);
            assertFalse(viewer.step(0));
        }
    }

    @Test
    void theSceneHoldsEveryFrameOfAModelOfAnySize() {
        Part walker =
                Part.animated(
                        List.of(dot(1)), List.of(Placement.IDENTITY, Placement.at(0, 0, -40)));
        Fit walk = Fit.of(Model.of(PALETTE, List.of(walker)));
        assertEquals(64, walk.scale());
        assertEquals(new Vector3i(13, 1, 15), walk.chunks());
        Part far = Part.of(dot(1), Placement.at(1_000_000, 0, 0));
        Fit vast = Fit.of(Model.of(PALETTE, List.of(walker, far)));
        assertEquals(1.0 / 64, vast.scale());
        assertEquals(new Vector3i(28, 1, 13), vast.chunks());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    --headless | FILE
                    @post.vox --fast | --fast
                    @post.vox other.vox | other.vox
                    @post.vox --dump | --dump
                    @post.vox --frame -1 | at least 0
                    @post.vox --frame 2 | last frame
                    @post.vox --dump @no/a.csv | No such folder
                    @post.vox --screenshot @. | --screenshot cannot write
                    @post.vox --dump @./post.vox | both name
                    @post.vox --screenshot @post.vox | both name
                    @post.vox --screenshot @a --dump @a | both name
                    @absent.vox --dump @a.csv | absent.vox: no such file
                    @cut.vox --dump @a.csv | cut.vox: truncated
                    pom.xml | not a MagicaVoxel file
                    @. | it is a folder
                    """)
    void aBadOptionOrFileGivesOneLineAndWritesNothing(String arguments, String cause)
            throws IOException {
        byte[] good = Files.readAllBytes(file);
        Files.write(folder.resolve("cut.vox"), Arrays.copyOf(good, 100));
        ProgramRun run = view(arguments);
        assertEquals(2, run.status());
        assertEquals("", run.out());
        assertEquals(1, run.err().lines().count(), run.err());
        assertTrue(run.err().contains(cause), run.err());
        assertArrayEquals(good, Files.readAllBytes(file));
        assertFalse(Files.exists(folder.resolve("a.csv")));
    }

    @Test
    void helpNeedsNoFile() {
        ProgramRun run = view("--help");
        assertEquals(0, run.status());
        assertTrue(run.out().contains("--dump") && run.out().contains("Drag"), run.out());
    }

    /** Runs the viewer; an argument that starts with @ names a file in the test's folder. */
    private ProgramRun view(String arguments) {
        return ProgramRun.of(
                Main::run,
                Arrays.stream(arguments.split(" "))
                        .map(a -> a.startsWith("@") ? folder.resolve(a.substring(1)).toString() : a)
                        .toArray(String[]::new));
    }

    private List<String> sortedLines(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name)).stream().sorted().toList();
    }

    private static Rectangle around(Path png, IntPredicate colour) throws IOException {
        BufferedImage picture = ImageIO.read(png.toFile());
        var box = new Rectangle(0, 0, -1, -1);
        for (int y = 0; y < picture.getHeight(); y++) {
            for (int x = 0; x < picture.getWidth(); x++) {
                if (colour.test(picture.getRGB(x, y))) {
                    box.add(new Rectangle(x, y, 1, 1));
                }
            }
        }
        return box;
    }

    private static boolean isRed(int rgb) {
        return channel(rgb, 16) > 2 * channel(rgb, 8) + 20;
    }

    private static boolean isGreen(int rgb) {
        return channel(rgb, 8) > Math.max(channel(rgb, 0), channel(rgb, 16)) + 40;
    }

    private static int channel(int rgb, int shift) {
        return (rgb >> shift) & 255;
    }

    private static VoxelVolume dot(int id) {
        return new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 8)).set(0, 0, 0, id).build();
    }
}
