package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.vulkan.internal.Pixels.blue;
import static org.ragnavoxel.vulkan.internal.Pixels.brightness;
import static org.ragnavoxel.vulkan.internal.Pixels.centre;
import static org.ragnavoxel.vulkan.internal.Pixels.green;
import static org.ragnavoxel.vulkan.internal.Pixels.red;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.render.DebugView;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.sections.internal.SectionMesher;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/** Facts about shadows, lamps, reflections and anti-aliasing, with every effect on. */
class LightingTest {
    private static final Palette BEAM = Palette.of(Material.of("green", 0x00A000));

    @AutoClose private static Stage stage;
    @AutoClose private Yard yard;

    @BeforeAll
    static void open() {
        stage = Stage.lit(Quality.MEDIUM);
    }

    @BeforeEach
    void build() {
        yard = new Yard(stage);
    }

    @Test
    void aPillarsShadowFallsAwayFromTheSunAndMovesWithIt() {
        yard.box(7.5, 1, 7.5, 8.5, 5, 8.5, Meshes.GREY);
        int[][] headings = {{1, 0}, {-1, 0}, {0, -1}};
        for (int[] sun : headings) {
            stage.renderer.setSunDirection(sun[0], 1, sun[1]);
            Picture picture = yard.look(8, 12, 8.5, 8, 1, 8);
            int towards = stage.brightnessAt(picture, 8 + 3 * sun[0], 1, 8 + 3 * sun[1]);
            assertDarker(
                    stage.brightnessAt(picture, 8 - 3 * sun[0], 1, 8 - 3 * sun[1]), towards, 50);
            assertEquals(
                    towards,
                    stage.brightnessAt(picture, 8 - 5.5 * sun[0], 1, 8 - 5.5 * sun[1]),
                    12);
        }
    }

    @Test
    void aPebbleAndAMountainBehindTheCameraBothCastShadows() {
        stage.renderer.setSunDirection(1, 0.5f, 0);
        stage.renderer.configure(stage.renderer.config().withEffect(Effect.AUTO_EXPOSURE, false));
        yard.box(8, 1, 8, 8.0625, 1.0625, 8.0625, Meshes.GREY);
        Picture near = yard.look(8, 1.3, 8.05, 8, 1, 8.03);
        int sunlit = stage.brightnessAt(near, 7.8, 1, 8.03);
        assertDarker(stage.brightnessAt(near, 7.94, 1, 8.03), sunlit, 40);

        var key = new SectionKey(11, 1, 0, 0);
        var cells =
                new VolumeBuilder(Meshes.PALETTE, Region.cube(11, 64, 0, 0, 64)).fill(Meshes.GREY);
        long ceiling = stage.sink.volumes().ceiling();
        int mountain = stage.place(key, new SectionMesher(Meshes.PALETTE).mesh(cells.build(), key));
        Picture shaded = stage.draw();
        assertDarker(stage.brightnessAt(shaded, 7.8, 1, 8.03), sunlit, 25);

        // Rays go only as high as there is something to meet.
        assertEquals(Units.voxelAt(2048), stage.sink.volumes().ceiling());
        stage.sink.hide(mountain);
        assertEquals(ceiling, stage.sink.volumes().ceiling());
        assertTrue(ceiling < Units.voxelAt(2), "ceiling: " + ceiling);
    }

    @Test
    void theFootOfAWallIsDarkerThanOpenGround() {
        stage.renderer.setSunDirection(0, 1, -1);
        yard.box(0, 1, 3, 16, 9, 4, Meshes.GREY);
        Picture picture = yard.look(8, 7, 9, 8, 1, 7);
        assertDarker(
                stage.brightnessAt(picture, 8, 1, 4.1), stage.brightnessAt(picture, 8, 1, 10), 10);
    }

    @Test
    void aSealedRoomIsDarkUntilAHoleIsDug() {
        stage.renderer.setSunDirection(0, 1, 0);
        buildRoom();
        int brightest =
                Arrays.stream(Pixels.all(yard.look(8, 2.5, 10.5, 8, 1, 7)))
                        .map(Pixels::brightness)
                        .max()
                        .orElseThrow();
        assertTrue(brightest < 15, "brightest: " + brightest);

        yard.box(7, 3.5, 6, 9, 5, 8, Palette.AIR);
        yard.scene.syncAll();
        Picture opened = stage.drawOn(12);
        assertTrue(stage.brightnessAt(opened, 8, 1, 7) > 150, "the sunlit floor");
        assertTrue(stage.brightnessAt(opened, 8, 2.5, 5) > 30, "the wall that it lights");
    }

    @Test
    void aRedLampLightsAWallRedExceptBehindAPillar() {
        buildRoom();
        yard.box(8.5, 1, 6, 9, 4, 6.5, Meshes.GREY);
        stage.lamp(8, 2, 8, 1, 0, 0, 10);
        Picture picture = yard.look(10, 2, 10.5, 8, 2, 5);
        int wall = stage.colourAt(picture, 7.3, 2, 5);
        assertTrue(
                red(wall) > 120 && red(wall) > 2 * Math.max(green(wall), blue(wall)),
                Integer.toHexString(wall));
        assertDarker(
                red(stage.colourAt(picture, 9.2, 2, 5)),
                red(stage.colourAt(picture, 6.6, 2, 5)),
                50);
    }

    @Test
    void aLampGlintsOnWaterUnlessAWallHidesIt() {
        stage.renderer.setSunDirection(0, -1, 0);
        stage.renderer.configure(stage.renderer.config().withEffect(Effect.AUTO_EXPOSURE, false));
        // The bed is out of the lamp's reach.
        yard.box(0, 1, 0, 16, 9, 16, Meshes.WATER);
        int unlit = red(centre(yard.look(8, 11, 12, 8, 9, 8)));
        stage.lamp(8, 11, 4, 8, 0, 0, 9);
        Picture picture = stage.draw();
        int glint = centre(picture);
        assertTrue(red(glint) > 150 && red(glint) > blue(glint) + 60, Integer.toHexString(glint));
        assertDarker(red(stage.colourAt(picture, 11, 9, 8)), red(glint), 60);

        yard.box(6, 9, 5, 10, 12, 5.5, Meshes.GREY);
        assertEquals(unlit, red(centre(yard.draw())), 10);
    }

    @ParameterizedTest
    @ValueSource(doubles = {7, 9})
    void glassTakesTheLightOfALampOnEitherSide(double lampZ) {
        stage.renderer.setSunDirection(0, -1, 0);
        stage.renderer.configure(stage.renderer.config().withEffect(Effect.AUTO_EXPOSURE, false));
        yard.box(6, 6, 8, 10, 10, 8.125, Meshes.RED_GLASS);
        int unlit = red(centre(yard.look(8, 8, 12, 8, 8, 8)));
        stage.lamp(9, 8, lampZ, 4, 4, 4, 4);
        assertDarker(unlit, red(centre(stage.draw())), 60);
    }

    @Test
    void highQualityShowsTheSamePicture() {
        try (Stage high = Stage.lit(Quality.HIGH);
                Yard highYard = new Yard(high)) {
            int[] expected = Pixels.all(pondUnderClouds(stage, yard));
            int[] found = Pixels.all(pondUnderClouds(high, highYard));
            double difference =
                    IntStream.range(0, found.length)
                            .map(i -> Pixels.distance(expected[i], found[i]))
                            .average()
                            .orElseThrow();
            assertTrue(difference > 0 && difference < 4, "mean difference: " + difference);
        }
    }

    @Test
    void eachOfAThousandLampsLightsItsOwnPlace() {
        stage.renderer.setSunDirection(0, -1, 0);
        for (int i = 0; i < 1024; i++) {
            int red = (i + i / 32) & 1;
            stage.lamp(0.25 + 0.5 * (i % 32), 1.1, 0.25 + 0.5 * (i >> 5), red, 1 - red, 0, 0.33f);
        }
        Picture picture = yard.look(8, 13, 8.1, 8, 1, 8);
        for (int i = 0; i < 1024; i++) {
            int colour = stage.colourAt(picture, 0.25 + 0.5 * (i % 32), 1, 0.25 + 0.5 * (i >> 5));
            assertEquals(((i + i / 32) & 1) == 1, red(colour) > green(colour), "lamp " + i);
        }
    }

    @Test
    void sunlightShowsInTheAirWhereItIsNotShaded() {
        stage.renderer.setSunDirection(0, 0.3f, -1);
        stage.renderer.configure(stage.renderer.config().withFogDistanceMetres(300));
        yard.box(0, 1, 0, 16, 16, 1, Meshes.GREY);
        int shaded = brightness(centre(yard.look(8, 3, 15, 8, 5, 1)));
        yard.box(0, 6, 0, 16, 9, 1, Palette.AIR);
        assertDarker(shaded, brightness(centre(yard.draw())), 15);
    }

    @ParameterizedTest
    @ValueSource(ints = {Meshes.WATER, Meshes.MIRROR})
    void waterAndMetalMirrorTheLand(int floor) {
        stage.renderer.setSunDirection(0, 1, 1);
        yard.box(0, 0, 0, 16, 1, 16, Meshes.BLUE);
        yard.box(0, 1, 1, 16, 2, 16, floor);
        int sky = centre(yard.look(8, 2.6, 14, 8, 2, 9));
        yard.box(0, 1, 0, 16, 6, 1, Meshes.RED);
        yard.draw();
        int land = centre(stage.drawOn(3));
        assertTrue(blue(sky) > red(sky) && red(land) > green(land) + 40, Integer.toHexString(land));
    }

    @Test
    void underWaterTheDistanceFadesToItsColour() {
        yard.box(0, 1, 0, 16, 4, 1, Meshes.RED);
        int inAir = centre(yard.look(8, 2, 15, 8, 2, 0));
        yard.box(0, 1, 1, 16, 4, 16, Meshes.WATER);
        int far = centre(yard.draw());
        int near = centre(yard.look(8, 2, 1.3, 8, 2, 0));
        assertTrue(red(inAir) > blue(inAir) && blue(far) > red(far) + 30 && red(near) > blue(near));
        int up = centre(yard.look(8, 2, 8, 8, 9, 7));
        assertDarker(brightness(far), brightness(up), 20);
    }

    @Test
    void anObjectIsDrawnWhereItIsTurnedToAndCastsAShadow() {
        stage.renderer.setSunDirection(1, 1, 0);
        int section = uploadBeam();
        int palette = stage.renderer.actors().acquirePalette(BEAM);
        // A quarter turn takes the beam's 4 m from +X to -Z.
        var pose = new ActorSink.Pose();
        pose.x = 8;
        pose.y = 3;
        pose.z = 10;
        pose.qy = (float) Math.sqrt(0.5);
        pose.qw = pose.qy;
        stage.renderer.actors().draw(section, palette, pose, pose);
        Picture picture = yard.look(8, 12, 8.5, 8, 1, 8);
        assertEquals(Meshes.GREEN, Pixels.idOf(stage.colourAt(picture, 8.5, 3.5, 6.5)));
        assertDarker(
                stage.brightnessAt(picture, 6.2, 1, 8),
                stage.brightnessAt(picture, 6.2, 1, 11),
                50);

        stage.sink.release(section);
        stage.renderer.actors().releasePalette(palette);
        assertEquals(0, Pixels.count(stage.draw(), Meshes.GREEN));
    }

    @Test
    void aLowSunPutsNoHaloOnTheFloorAroundAnObject() {
        stage.renderer.setSunDirection(1, 0.15f, 0);
        int section = uploadBeam();
        int palette = stage.renderer.actors().acquirePalette(BEAM);
        var pose = new ActorSink.Pose();
        pose.x = 4;
        pose.y = 1;
        pose.z = 7.5;
        stage.renderer.actors().draw(section, palette, pose, pose);
        Picture picture = yard.look(11, 4, 8, 8, 1, 8);
        stage.sink.release(section);
        stage.renderer.actors().releasePalette(palette);

        int beside = red(stage.colourAt(picture, 8.1, 1, 8));
        int open = red(stage.colourAt(picture, 8.1, 1, 10));
        assertTrue(beside < open + 5, beside + " against " + open);
    }

    @Test
    void aMovingObjectLeavesNoTrailInTheShade() {
        stage.renderer.setSunDirection(0, 0.4, -1);
        stage.renderer.configure(
                stage.renderer
                        .config()
                        .withEffect(Effect.AUTO_EXPOSURE, false)
                        .withExposureStops(1.5f));
        yard.box(0, 1, 0, 16, 9, 1, Meshes.GREY);
        yard.look(8, 7, 8.1, 8, 1, 8);
        Picture empty = stage.drawOn(10);

        var pose = new ActorSink.Pose();
        var before = new ActorSink.Pose();
        pose.x = before.x = 6;
        pose.y = before.y = 1.3;
        int section = uploadBeam();
        int palette = stage.renderer.actors().acquirePalette(BEAM);
        for (int frame = 0; frame < 22; frame++) {
            before.z = 5 + 0.25 * frame;
            pose.z = before.z + 0.25;
            stage.renderer.actors().clear();
            stage.renderer.actors().draw(section, palette, pose, before);
            stage.renderer.drawFrame(stage.camera);
        }
        Picture passed = stage.drawOn(0);
        stage.sink.release(section);
        stage.renderer.actors().releasePalette(palette);

        double trail = 0;
        for (int i = 0; i < 100; i++) {
            double x = 7 + 0.2 * (i % 10);
            double z = 5.5 + 0.02 * i;
            trail += red(stage.colourAt(empty, x, 1, z)) - red(stage.colourAt(passed, x, 1, z));
        }
        assertEquals(0, trail / 100, 3);
    }

    @Test
    void voxelsAPixelWideDoNotShimmerInMotion() {
        yard.scene.fillWhere(
                new Vector3i(384, 63, 384),
                new Vector3i(640, 64, 640),
                Meshes.BLUE,
                (x, _, z) -> (((x ^ z) >> 1) & 1) == 0);
        yard.look(8, 3.4, 8.1, 8, 1, 8);
        double alone = flicker(stage::draw);
        stage.drawOn(20);
        double averaged = flicker(() -> stage.drawOn(1));
        assertTrue(averaged < alone / 3, averaged + " against " + alone);
    }

    @Test
    void nightFallsAtOnceWhenTheSunIsMovedThere() {
        stage.renderer.setTimeOfDay(12);
        yard.look(8, 3, 12, 8, 1, 8);
        stage.drawOn(3);
        stage.renderer.setTimeOfDay(0);
        int next = Pixels.centre(stage.drawOn(1));
        assertTrue(Pixels.distance(Pixels.centre(stage.draw()), next) < 4);
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.MIN_VALUE, 1e-12, 3.1415926535897927})
    void anAbsurdFieldOfViewLeavesNothingBehind(double radians) {
        int before = Pixels.brightness(Pixels.centre(yard.look(8, 3, 12, 8, 1, 8)));
        double usual = stage.camera.fieldOfView();
        stage.camera.setFieldOfView(radians);
        stage.drawOn(1);
        stage.camera.setFieldOfView(usual);
        assertEquals(before, Pixels.brightness(Pixels.centre(stage.drawOn(8))), 25);
    }

    @Test
    void anEditLeavesNoSmear() {
        yard.box(7, 1, 7, 9, 3, 9, Meshes.RED);
        yard.look(8, 4, 13, 8, 2, 8);
        assertTrue(Pixels.count(stage.drawOn(8), Meshes.RED) > 1000);
        yard.box(7, 1, 7, 9, 3, 9, Palette.AIR);
        yard.scene.syncAll();
        long reddish =
                Arrays.stream(Pixels.all(stage.drawOn(1)))
                        .filter(rgb -> red(rgb) > green(rgb) + 40)
                        .count();
        assertEquals(0, reddish);
    }

    @Test
    void theDebugViewsShowLevelsAndChunkBorders() {
        yard.box(0, 1, 0, 16, 1.1, 8, Meshes.GREY);
        RendererConfig config = stage.renderer.config();
        stage.renderer.configure(config.withDebugView(DebugView.LEVELS));
        Picture levels = yard.look(8, 2, 8, 8, 1, 4);
        assertTrue(
                Pixels.distance(
                                stage.colourAt(levels, 8, 1.1, 6.8),
                                stage.colourAt(levels, 8, 1.1, 2))
                        > 30);
        stage.renderer.configure(config.withDebugView(DebugView.CHUNKS));
        Picture chunks = yard.look(0.5, 3, 12, 0.5, 1, 12);
        int border = stage.colourAt(chunks, 0.02, 1, 12);
        assertTrue(red(border) > green(border) + 40 && Pixels.idOf(centre(chunks)) == Pixels.PALE);
    }

    private static Picture pondUnderClouds(Stage on, Yard in) {
        in.box(6, 1, 6, 10, 3, 6.5, Meshes.GREY);
        in.box(9, 0.25, 8, 14, 1, 12, Meshes.WATER);
        in.look(8, 3, 14, 8, 2, 6);
        return on.drawOn(3);
    }

    /** Walls and a roof of four voxels. */
    private void buildRoom() {
        yard.box(4.9375, 1, 4.9375, 11.0625, 4.0625, 11.0625, Meshes.GREY);
        yard.box(5, 1, 5, 11, 4, 11, Palette.AIR);
    }

    /** The mean change of a pixel from frame to frame, as the camera creeps sideways. */
    private static double flicker(Supplier<Picture> nextFrame) {
        double sum = 0;
        Picture last = nextFrame.get();
        for (int frame = 0; frame < 4; frame++) {
            stage.camera.setPosition(new Vector3d(stage.camera.position()).add(0.003, 0, 0.002));
            Picture next = nextFrame.get();
            for (int i = 0; i < 1600; i++) {
                sum +=
                        Pixels.distance(
                                last.rgb(60 + i % 40, 40 + i / 40),
                                next.rgb(60 + i % 40, 40 + i / 40));
            }
            last = next;
        }
        return sum / (4 * 1600);
    }

    private static void assertDarker(int dark, int bright, int by) {
        assertTrue(dark < bright - by, dark + " against " + bright);
    }

    /** Returns the handle of a beam of 4 by 0.5 by 1 m. */
    private static int uploadBeam() {
        var key = new SectionKey(2, 0, 0, 0);
        var beam =
                new VolumeBuilder(BEAM, Region.cube(2, 0, 0, 0, 64)).fillBox(0, 0, 0, 64, 8, 16, 1);
        return stage.sink.upload(key, new SectionMesher(BEAM).mesh(beam.build(), key));
    }
}
