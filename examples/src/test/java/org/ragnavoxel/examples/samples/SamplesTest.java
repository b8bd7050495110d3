package org.ragnavoxel.examples.samples;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.examples.Landscapes;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.ui.Theme;
import org.ragnavoxel.ui.Ui;

/** Runs the samples one after another in one JVM, with the flags that games run with. */
class SamplesTest {
    private static final int WIDTH = 160;
    private static final int HEIGHT = 90;

    /** AdoptionIT, SceneTest and TogetherTest run these. */
    private static final Set<String> ELSEWHERE =
            Set.of("FirstWorld", "Ecs", "Server", "Scene", "Together");

    @TempDir static Path folder;
    private static String output;

    static final class All {
        public static void main(String[] args) {
            draw("Terrain", Terrain::main);
            draw("Biomes", Biomes::main);
            draw("Cubes", Cubes::main);
            draw("Saving", Saving::main);
            draw("Saving", Saving::main);
            draw("Embedded", Embedded::main);
            draw("Horn", Horn::main);
            draw("Carousel", Carousel::main);
            draw("Parade", Parade::main);
            draw("Bodies", _ -> topple());
            draw("Door", _ -> work(new Door(), Key.F1, 30));
            draw("Crane", _ -> work(new Crane(), Key.D, 150));
            draw("Car", _ -> work(new Car(), Key.W, 90));
            draw("Boat", _ -> work(new Boat(), Key.W, 150));
            draw("Guards", _ -> patrol());
            draw("Sand", _ -> pour());
            draw("Menus", _ -> openMenu());
            draw("Textures", Textures::main);
            draw("Campfire", _ -> burn());
        }

        private static void patrol() {
            try (var sample = new Guards()) {
                sample.start();
                sample.awaitSettled();
                sample.frame();
            }
        }

        private static void burn() {
            try (var sample = new Campfire()) {
                sample.start();
                for (int frame = 0; frame < 4; frame++) {
                    sample.frame(0.2);
                }
            }
        }

        private static void draw(String name, Consumer<String[]> main) {
            System.setProperty("ragna.screenshot", name + ".png");
            main.accept(new String[0]);
        }

        private static void openMenu() {
            try (var sample = new Menus()) {
                sample.start();
                Ui ui = Ui.of(sample.world());
                sample.closeTerrain();
                ui.closeModal();
                ui.setScale(0.25f);
                sample.frame();
            }
        }

        private static void pour() {
            try (var sample = new Sand()) {
                sample.start();
                for (int step = 0; step < 90; step++) {
                    sample.step(1 / 60.0);
                }
                sample.frame();
            }
        }

        /** Holds a key for some steps, and says where the first body and the camera have got to. */
        private static void work(Application sample, Key key, int steps) {
            try (sample) {
                sample.start();
                sample.input().sink().key(key, true);
                for (int step = 0; step < steps; step++) {
                    sample.step(1 / 60.0);
                    while (!sample.physics().settled()) {
                        sample.physics().awaitWork();
                    }
                }
                Entity first =
                        Collections.min(
                                sample.world().query(RigidBody.class).entities(),
                                Comparator.comparingInt(Entity::index));
                Transform at = sample.world().get(first, Transform.class);
                IO.println(
                        String.join(
                                " ",
                                sample.getClass().getSimpleName() + ":",
                                "" + at.y(),
                                "" + at.z(),
                                "" + sample.camera().position().distance(at.position())));
                sample.frame();
            }
        }

        private static void topple() {
            try (var sample = new Bodies()) {
                sample.start();
                for (int step = 0; step < 150; step++) {
                    sample.step(1 / 60.0);
                    while (!sample.physics().settled()) {
                        sample.physics().awaitWork();
                    }
                }
                int[] grounded = {0};
                sample.world()
                        .query(Transform.class)
                        .with(RigidBody.class)
                        .forEach(at -> grounded[0] += at.y() > 2 && at.y() < 2.5 ? 1 : 0);
                IO.println("On the ground: " + grounded[0]);
                sample.frame();
            }
        }
    }

    @BeforeAll
    static void runThemAll() throws Exception {
        output =
                Samples.run(
                        All.class,
                        folder,
                        "-Dragna.frames=1",
                        "-Dragna.size=" + WIDTH + "x" + HEIGHT);
    }

    @Test
    void everySampleIsRun() throws IOException {
        try (var files = Files.list(Path.of("src/main/java/org/ragnavoxel/examples/samples"))) {
            assertEquals(
                    ELSEWHERE,
                    files.map(file -> file.getFileName().toString().replace(".java", ""))
                            .filter(
                                    name ->
                                            !name.equals("package-info")
                                                    && !Files.exists(picture(name)))
                            .collect(toSet()));
        }
    }

    @Test
    void theDunesAreSandUnderASky() throws IOException {
        Landscapes.assertSkyOverLand(picture("Terrain"), WIDTH, HEIGHT);
        assertShare("Terrain", 0.4, SamplesTest::isWarm);
    }

    @Test
    void theBiomesStartOnGreenLand() throws IOException {
        assertShare("Biomes", 0.2, SamplesTest::isGreen);
    }

    @Test
    void theCubesAreGrassUnderASky() throws IOException {
        Landscapes.assertSkyOverLand(picture("Cubes"), WIDTH, HEIGHT);
        assertShare("Cubes", 0.2, SamplesTest::isGreen);
    }

    @Test
    void theSecondRunFindsTheFirstRunsStone() throws IOException {
        assertTrue(output.contains("Stone 2 is on the cairn"), output);
        BufferedImage image = ImageIO.read(picture("Saving").toFile());
        assertTrue(isGreen(new Color(image.getRGB(WIDTH / 4, 59))), "turf beside the cairn");
        assertTrue(!isGreen(new Color(image.getRGB(WIDTH / 2, 59))), "the lower stone");
    }

    @Test
    void theHostsPlanetIsDrawn() throws IOException {
        assertShare("Embedded", 0.02, SamplesTest::isWarm);
    }

    @Test
    void theCarouselHasItsGreenRiders() throws IOException {
        assertShare("Carousel", 0.001, SamplesTest::isGreen);
    }

    @Test
    void theGuardsWearRedCoats() throws IOException {
        assertShare("Parade", 0.01, colour -> colour.getRed() > 2 * colour.getGreen());
    }

    @Test
    void theGuardsHaveTheirPathsDrawnOverTheFort() throws IOException {
        assertShare("Guards", 0.1, SamplesTest::isGreen);
        assertShare(
                "Guards",
                0.001,
                colour ->
                        Math.min(colour.getRed(), colour.getGreen()) > 200
                                && colour.getBlue() < 90);
    }

    @Test
    void theHornsHutStandsOnTurf() throws IOException {
        assertShare("Horn", 0.05, SamplesTest::isWarm);
        assertShare("Horn", 0.1, SamplesTest::isGreen);
    }

    @Test
    void theBallKnocksCratesDown() throws IOException {
        int grounded = Integer.parseInt(output.replaceAll("(?s).*On the ground: (\\d+).*", "$1"));
        assertTrue(grounded > 6, "The ball and five crates would be there anyway: " + grounded);
        assertShare("Bodies", 0.005, SamplesTest::isWarm);
    }

    @Test
    void thePauseMenuFollowsTheLoadingScreen() throws IOException {
        int accent = Theme.dark().colour(Theme.Role.ACCENT);
        assertShare(
                "Menus",
                0.005,
                colour ->
                        Math.abs(colour.getRed() - (accent >> 16 & 255)) < 25
                                && colour.getBlue() > 200);
    }

    @Test
    void theDoorSwingsAndTheCraneSlews() throws IOException {
        assertEquals(3, outcome("Door")[0], 0.01);
        assertTrue(outcome("Door")[1] > 8.15, output);
        assertEquals(7.25, outcome("Crane")[0], 0.01);
        assertTrue(outcome("Crane")[1] > 16.5, output);
        assertShare("Door", 0.005, SamplesTest::isWarm);
        assertShare("Crane", 0.005, SamplesTest::isWarm);
    }

    @Test
    void theCarAndTheBoatGoAheadOfTheCamera() throws IOException {
        assertTrue(outcome("Car")[1] < 38 && outcome("Boat")[1] < 26, output);
        assertEquals(4.4, outcome("Boat")[0], 0.1);
        assertEquals(6.5, outcome("Car")[2], 0.7);
        assertShare("Car", 0.003, SamplesTest::isWarm);
        assertShare("Boat", 0.003, SamplesTest::isWarm);
    }

    /** Returns the Y and Z of a sample's first body, and its distance from the camera. */
    private static double[] outcome(String sample) {
        String line =
                output.lines()
                        .filter(each -> each.startsWith(sample + ":"))
                        .findFirst()
                        .orElseThrow();
        return Arrays.stream(line.split(" ", -1))
                .skip(1)
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    @Test
    void theSandIsDrawn() throws IOException {
        assertShare("Sand", 0.01, SamplesTest::isWarm);
    }

    @Test
    void theTexturesShowTurfAndPlanks() throws IOException {
        assertShare("Textures", 0.1, SamplesTest::isGreen);
        assertShare("Textures", 0.05, SamplesTest::isWarm);
    }

    @Test
    void theCampfireBurns() throws IOException {
        assertShare("Campfire", 0.0005, colour -> colour.getRed() > colour.getBlue() + 120);
    }

    private static void assertShare(String sample, double least, Predicate<Color> test)
            throws IOException {
        int[] pixels =
                ImageIO.read(picture(sample).toFile()).getRGB(0, 0, WIDTH, HEIGHT, null, 0, WIDTH);
        double share =
                Arrays.stream(pixels).mapToObj(Color::new).filter(test).count()
                        / (double) pixels.length;
        assertTrue(share >= least, sample + " has a share of " + share);
    }

    private static boolean isWarm(Color colour) {
        return colour.getRed() > colour.getGreen() && colour.getRed() > colour.getBlue() + 30;
    }

    private static boolean isGreen(Color colour) {
        return colour.getGreen() > Math.max(colour.getRed(), colour.getBlue()) + 15;
    }

    private static Path picture(String sample) {
        return folder.resolve(sample + ".png");
    }
}
