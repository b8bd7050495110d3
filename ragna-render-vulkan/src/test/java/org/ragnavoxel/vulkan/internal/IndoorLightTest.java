package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.DoubleSummaryStatistics;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Bounced light, emissive voxels, lamps and mirrors at medium quality, in linear light. */
class IndoorLightTest {
    private static final double VOXEL = 1.0 / 64;

    /** About twice what white shows where no light at all falls. */
    private static final double DARK = 0.004;

    /** Half a second at 60 frames a second, less the frames that a measurement takes. */
    private static final int HALF_A_SECOND = 27;

    private static final Vector3d MIDDLE = new Vector3d(8, 2.5, 8);
    private static final Vector3d NORTH_WALL = new Vector3d(8, 2.5, 6);

    @AutoClose private static Stage stage;
    @AutoClose private Studio studio;

    @BeforeAll
    static void open() {
        stage = Studio.openStage();
    }

    @BeforeEach
    void build() {
        studio = new Studio(stage);
    }

    @Test
    void aPanelBehindTheCameraLightsTheRoomAsItDoesInView() {
        studio.room(0.25);
        studio.box(7.5, 2, 10, 8.5, 3, 10.25, Studio.PANEL);
        var floor = new Vector3d(8, 1, 8);
        double behind = measure(new Vector3d(8, 2.5, 9.5), floor, 16).around(8, 1, 8).y;
        double inView = measure(new Vector3d(8, 1.6, 6.5), floor, 16).around(8, 1, 8).y;
        assertTrue(behind > 0.08, "behind: " + behind);
        assertEquals(inView, behind, 0.1 * inView);
    }

    @Test
    void anOrangePanelLightsWhiteWallsOrange() {
        studio.room(0.25);
        studio.box(7.75, 4, 7.75, 8.25, 4.25, 8.25, Studio.ORANGE_PANEL);
        assertOrange(measure(MIDDLE, NORTH_WALL, 4).around(8, 2.5, 6));
    }

    @Test
    void oneBrightVoxelLightsAWallEvenlyAndInItsOwnHue() {
        studio.room(0.25);
        studio.box(8, 2.5, 7, 8 + VOXEL, 2.5 + VOXEL, 7 + VOXEL, Studio.EMBER);
        LinearPicture picture = measure(new Vector3d(8, 2.5, 6.7), NORTH_WALL, 10);
        assertOrange(picture.around(8, 2.5, 6));
        assertTrue(picture.around(8, 2.5, 6).x > 0.015, "wall: " + picture.around(8, 2.5, 6));
        assertTrue(grainOf(picture) < 0.03, "grain: " + grainOf(picture));
    }

    @Test
    void aMirrorShowsTheLitWallsBehindTheCamera() {
        studio.room(0.25);
        studio.box(6, 1, 10, 8, 4, 10.25, Studio.RED);
        studio.box(8, 1, 10, 10, 4, 10.25, Studio.GREEN);
        studio.box(7, 1.5, 5.75, 9, 3.5, 6, Studio.MIRROR);
        lamp(8, 3.5, 8.5, 0.4f);
        LinearPicture mirror = measure(MIDDLE, NORTH_WALL, 16);
        LinearPicture walls = measure(MIDDLE, new Vector3d(8, 2.5, 10), 16);
        for (double x : new double[] {7, 9}) {
            Vector3d seen = walls.around(x, 2.5, 10);
            Vector3d mirrored = mirror.around(x, 2.5, 2);
            assertTrue(seen.distance(mirrored) < 0.15 * seen.length(), seen + " and " + mirrored);
        }
    }

    @Test
    void lampsInASealedRoomLeaveTheGroundOutsideDark() {
        stage.renderer.setSunDirection(0, -1, 0);
        studio.room(VOXEL);
        var above = new Vector3d(8, 7, 14);
        LinearPicture unlit = measure(above, MIDDLE, 4);
        for (int i = 0; i < 24; i++) {
            lamp(6.5 + i % 4, 2 + i / 12, 7 + i / 4 % 3, 1);
        }
        assertNoBrighter(unlit, measure(above, MIDDLE, 4));
        assertTrue(measure(MIDDLE, NORTH_WALL, 0).around(8, 2.5, 6).y > 2);
    }

    @Test
    void theLastOfAThousandLampsCastsAShadow() {
        stage.renderer.setSunDirection(0, -1, 0);
        studio.box(7.5, 1, 7, 8.5, 3, 7.25, Studio.ROCK);
        for (int i = 1; i < ActorSink.MAX_LIGHTS; i++) {
            stage.lamp(i / 64.0, 12, 1, 1, 1, 1, 0.5f);
        }
        lamp(8, 2, 6, 10);
        LinearPicture picture = measure(new Vector3d(8, 5, 9.5), new Vector3d(8, 1, 9), 2);
        assertTrue(picture.around(8, 1, 9).y < 0.2 * picture.around(10.2, 1, 9).y);
    }

    /** The lamp's ball is far wider than its gap to either. */
    @Test
    void aLampShinesThroughNeitherItsWallNorItsShade() {
        stage.renderer.setSunDirection(0, -1, 0);
        stage.camera.setFieldOfView(Math.toRadians(30));
        studio.box(7, 1, 7.5, 8, 2, 8.5, Studio.WHITE);
        studio.box(7 + VOXEL, 1, 7.5 + VOXEL, 8 - VOXEL, 2 - VOXEL, 8.5 - VOXEL, Palette.AIR);
        var from = new Vector3d(9.5, 3, 10);
        var at = new Vector3d(8, 1.2, 8.5);
        LinearPicture unlit = measure(from, at, 4);
        ActorSink.Light light = light(7.95, 1.5, 8.45, 2);
        light.radius = 0.25f;
        stage.renderer.actors().light(light);
        assertNoBrighter(unlit, measure(from, at, 4));
    }

    @Test
    void aLampOnAWallLightsTheRoomWithoutAPattern() {
        studio.room(0.25);
        ActorSink.Light light = light(8, 2.5, 10, 1);
        light.radius = 0.25f;
        stage.renderer.actors().light(light);
        LinearPicture picture = measure(new Vector3d(8, 2.5, 7), NORTH_WALL, 10);
        assertTrue(picture.around(8, 2.5, 6).y > 0.1, "wall: " + picture.around(8, 2.5, 6));
        assertTrue(grainOf(picture) < 0.02, "grain: " + grainOf(picture));
    }

    @Test
    void aLampShinesOutOfAGlowingBulb() {
        stage.renderer.setSunDirection(0, -1, 0);
        studio.box(7.75, 2, 7.75, 8.25, 2.5, 8.25, Studio.PANEL);
        var from = new Vector3d(8, 2, 11);
        double bulb = measure(from, new Vector3d(8, 1, 8), 0).around(8, 1, 8).y;
        lamp(8, 2.25, 8, 1);
        double both = measure(from, new Vector3d(8, 1, 8), 0).around(8, 1, 8).y;
        assertEquals(0.7 * 2.5 / (1.25 * 1.25 + 0.25), both - bulb, 0.15);
    }

    @Test
    void aWideSourceHasAPenumbraAndAPointHasNone() {
        stage.renderer.setSunDirection(0, -1, 0);
        studio.box(4, 2, 4, 8, 2.25, 12, Studio.ROCK);
        double[] shaded = new double[2];
        for (int i = 0; i < 2; i++) {
            ActorSink.Light light = light(8, 3.5, 8, 1);
            light.radius = 0.5f * i;
            stage.renderer.actors().clear();
            stage.renderer.actors().light(light);
            LinearPicture picture = measure(new Vector3d(8.2, 1.9, 8.1), new Vector3d(8, 1, 8), 6);
            shaded[i] = picture.around(7.85, 1, 8).y / picture.around(8.6, 1, 8).y;
        }
        assertTrue(shaded[0] < 0.1 && shaded[1] > 0.2, shaded[0] + " and " + shaded[1]);
    }

    @Test
    void aSpotLightLightsItsConeAlone() {
        stage.renderer.setSunDirection(0, -1, 0);
        ActorSink.Light light = light(8, 3, 8, 10);
        light.axis.set(1, -1, 0).normalize();
        light.innerRadians = 0.3f;
        light.outerRadians = 0.4f;
        stage.renderer.actors().light(light);
        LinearPicture picture = measure(new Vector3d(8, 6, 8.1), new Vector3d(8, 1, 8), 0);
        assertEquals(0.7 * 25 * Math.sqrt(0.5) / 8.25, picture.around(10, 1, 8).y, 0.15);
        assertTrue(picture.around(8, 1, 8).y + picture.around(6, 1, 8).y < 0.15);
    }

    @Test
    void theInsideOfAFallenTowerIsLitByDay() {
        stage.renderer.setSunDirection(0.3, 1, 0.3);
        var tower = new VolumeBuilder(Studio.PALETTE, Region.cube(3, 0, 0, 0, 64));
        tower.fillBox(0, 0, 0, 24, 56, 24, Studio.ROCK).fillBox(2, 0, 2, 22, 54, 22, Palette.AIR);
        Quaternionf turn = new Quaternionf().rotateY(0.4f).rotateX(-1.5f).rotateY(-0.2f);
        studio.draw(tower, new Vector3d(8, 1.1, 10), turn);
        Vector3d from = new Vector3d(1.5, 2.5, 1.5).rotate(new Quaterniond(turn)).add(8, 1.1, 10);
        Vector3d end = new Vector3d(1.5, 6.75, 1.5).rotate(new Quaterniond(turn)).add(8, 1.1, 10);
        LinearPicture picture = measure(from, end, 12);
        for (int left = 0; left < 160; left += 20) {
            assertTrue(picture.mean(left, 50, 20).y > 2 * DARK, "at " + picture.mean(left, 50, 20));
        }
    }

    /** The wall lies across the cache's patches, which have just been lit on its other side. */
    @Test
    void noLightGetsThroughAWallOneVoxelThick() {
        stage.camera.setFieldOfView(Math.toRadians(20));
        studio.box(7.1, 1, 7.1, 8.1, 1.6, 8.1, Studio.WHITE);
        studio.box(7.1 + VOXEL, 1, 7.1 + VOXEL, 8.1 - VOXEL, 1.6 - VOXEL, 8.1 - VOXEL, Palette.AIR);
        lamp(8.6, 1.5, 8.6, 4);
        var corner = new Vector3d(8.1, 1.05, 8.1);
        assertTrue(measure(new Vector3d(9, 1.3, 9), corner, 4).around(8.1, 1.05, 8.1).y > 1);
        stage.camera.setPosition(7.9, 1.3, 7.9).lookAt(7.1, 1.05, 7.1);
        studio.scene.syncAll();
        LinearPicture inside = new LinearPicture(stage);
        for (int i = 0; i < 48; i++) {
            Vector3d patch = inside.mean(i % 8 * 20, i / 8 * 20, 20);
            assertTrue(patch.y < DARK, "patch " + i + ": " + patch);
        }
    }

    /**
     * The hut's walls lie across the patches of another body's floor, which is lit outside. In the
     * wider view the terrain's cells are coarser than the walls.
     */
    @ParameterizedTest
    @CsvSource({
        "object, terrain, 0, 20",
        "object, terrain, 0.7, 70",
        "terrain, object, 0, 20",
        "object, object, 0.3, 20"
    })
    void noLightGetsUnderTheWallOfAnotherBody(String hut, String floor, float yaw, int degrees) {
        stage.camera.setFieldOfView(Math.toRadians(degrees));
        var cells = Region.cube(0, 0, 0, 0, 64);
        if (floor.equals("object")) {
            var tile = new VolumeBuilder(Studio.PALETTE, cells).fillBox(0, 0, 0, 64, 2, 64, 1);
            studio.draw(tile, new Vector3d(7.25, 1, 7.25), new Quaternionf());
        }
        var turn = new Quaternionf().rotateY(yaw);
        Vector3d corner = new Vector3d(-0.75, 0, -0.75).rotateY(yaw).add(8.1, 0.99, 8.1);
        if (hut.equals("object")) {
            var walls = new VolumeBuilder(Studio.PALETTE, cells).fillBox(0, 0, 0, 48, 40, 48, 1);
            studio.draw(walls.fillBox(1, 0, 1, 47, 39, 47, Palette.AIR), corner, turn);
        } else {
            studio.box(7.35, 1, 7.35, 8.1, 1.6, 8.1, Studio.WHITE);
            studio.box(
                    7.35 + VOXEL,
                    1,
                    7.35 + VOXEL,
                    8.1 - VOXEL,
                    1.6 - VOXEL,
                    8.1 - VOXEL,
                    Palette.AIR);
        }
        lamp(8.6, 1.5, 8.6, 4);
        var lit = new Vector3d(8.1, 1.05, 8.1);
        assertTrue(meanOf(measure(new Vector3d(9, 1.3, 9), lit, 0)) > 0.5);
        Vector3d within = new Vector3d(0.55, 0.3, 0.55).rotateY(yaw).add(corner);
        stage.camera.setPosition(within).lookAt(corner.x, 1.05, corner.z);
        double inside = meanOf(new LinearPicture(stage));
        assertTrue(inside < DARK, "inside: " + inside);
    }

    /** Lamps stand close to two corners, and rays from the roof run a long way down the walls. */
    @ParameterizedTest
    @CsvSource({"0.7, 0", "0.785, 0.3"})
    void noLightGetsThroughASlantedWallOfOneVoxel(float yaw, float lean) {
        var turn = new Quaternionf().rotateY(yaw).rotateX(lean);
        Vector3d corner = new Vector3d(-0.75, 0, -0.75).rotateY(yaw).add(8.1, 0.99, 8.1);
        var walls = new VolumeBuilder(Studio.PALETTE, Region.cube(0, 0, 0, 0, 64));
        walls.fillBox(0, 0, 0, 48, 60, 48, 1).fillBox(1, 0, 1, 47, 59, 47, Palette.AIR);
        studio.draw(walls, corner, turn);
        Vector3d outside = new Vector3d(-0.3, 0.4, -0.3).rotateY(yaw).add(corner);
        lamp(outside.x, outside.y, outside.z, 4);
        lamp(8.6, 1.5, 8.6, 4);
        Vector3d within = new Vector3d(0.55, 0.5, 0.55).rotate(new Quaterniond(turn)).add(corner);
        double inside = meanOf(measure(within, new Vector3d(corner.x, 1.05, corner.z), 10));
        assertTrue(inside < 0.48 * DARK, "inside: " + inside);
    }

    /** Rays that run along a wall take short steps, and may run out of them before the next. */
    @Test
    void neitherSunNorSkyGetsIntoASealedHallAlongAWall() {
        double wall = 9 + 3 * VOXEL;
        studio.box(5, 1, 0, 10, 9.5, 16, Studio.WHITE);
        studio.box(6, 1, 0.5, wall, 9, 15.5, Palette.AIR);
        studio.box(7, 1, 1, wall, 4, 1.0625, Studio.GLASS);
        stage.renderer.setSunDirection(0, 1, 0.7);
        double floor = meanOf(measure(new Vector3d(8.9, 1.15, 3), new Vector3d(wall, 1, 3), 0));
        stage.camera.setFieldOfView(0.1);
        double x = wall - 0.5 * VOXEL;
        double guessed = meanOf(measure(new Vector3d(x, 2, 3), new Vector3d(x, 2, 0), 0));
        stage.drawOn(4);
        double pane = meanOf(new LinearPicture(stage));
        // This is as bright as the open air, and yet the pane must mirror no blue sky.
        stage.lamp(8, 3, 2, 6, 0, 0, 6);
        stage.draw();
        stage.drawOn(4);
        Vector3d lamplit = new LinearPicture(stage).along(stage.camera.forward(), 9);
        stage.renderer.configure(stage.renderer.config().withEffect(Effect.REFLECTIONS, false));
        stage.drawOn(4);
        Vector3d untraced = new LinearPicture(stage).along(stage.camera.forward(), 9);
        assertAll(
                () -> assertTrue(lamplit.z < DARK, "the lamplit pane: " + lamplit),
                () -> assertTrue(untraced.z < DARK, "without reflections: " + untraced),
                () -> assertTrue(floor < 0.6 * DARK, "the floor: " + floor),
                () -> assertTrue(guessed < 0.6 * DARK, "the pane at first: " + guessed),
                () -> assertTrue(pane < 0.6 * DARK, "the pane: " + pane));
    }

    @Test
    void aTurnedObjectsFaceOnTheBorderOfItsSectionIsLit() {
        var cube = new VolumeBuilder(Studio.PALETTE, Region.cube(0, 0, 0, 0, 64)).fill(1);
        studio.draw(cube, new Vector3d(8, 1, 8), new Quaternionf().rotateY(0.5f));
        Vector3d face = new Vector3d(0.5, 0.5, 0).rotateY(0.5).add(8, 1, 8);
        Vector3d from = new Vector3d(0, 0, -0.4).rotateY(0.5).add(face);
        double light = meanOf(measure(from, face, 0));
        assertTrue(light > 0.05, "light: " + light);
    }

    @Test
    void bouncedLightFollowsALampAndAnEditWithinHalfASecond() {
        studio.room(0.25);
        // The lamp and the hole are behind a screen, so all that the camera sees is bounced.
        studio.box(6, 1, 8.5, 9, 4, 8.75, Studio.WHITE);
        lamp(8.5, 2.5, 9.4, 2);
        var at = new Vector3d(6, 2.5, 7.5);
        double lit = meanOf(measure(new Vector3d(8, 2.5, 7.5), at, 40));
        assertTrue(lit > 0.05, "lit: " + lit);

        stage.renderer.actors().clear();
        assertEquals(0, meanAfterHalfASecond(), 0.1 * lit, "switched off");
        lamp(8.5, 2.5, 9.4, 2);
        assertEquals(lit, meanAfterHalfASecond(), 0.2 * lit, "switched on");
        studio.box(9, 1, 8.5, 10, 4, 8.75, Studio.WHITE);
        studio.scene.syncAll();
        assertEquals(0, meanAfterHalfASecond(), 0.1 * lit, "walled in");
    }

    @Test
    void inShortFramesTheTexelsTakeTurnsAndFindTheSameLight() {
        studio.room(0.25);
        studio.box(6, 1, 8.5, 9, 4, 8.75, Studio.WHITE);
        lamp(8.5, 2.5, 9.4, 2);
        LinearPicture slow = measure(new Vector3d(8, 2.5, 7.5), new Vector3d(6, 2.5, 7.5), 24);
        stage.draw();
        for (int frame = 1; frame <= 32; frame++) {
            stage.renderer.setTime(frame / 144.0);
            stage.drawOn(1);
        }
        var fast = new LinearPicture(stage);
        stage.renderer.setTime(0);
        assertEquals(meanOf(slow), meanOf(fast), 0.1 * meanOf(slow));
        assertTrue(grainOf(fast) < 1.5 * grainOf(slow), grainOf(fast) + " and " + grainOf(slow));
    }

    private LinearPicture measure(Vector3d from, Vector3d at, int frames) {
        studio.look(from, at, frames);
        return new LinearPicture(stage);
    }

    private static double meanAfterHalfASecond() {
        stage.drawOn(HALF_A_SECOND);
        return meanOf(new LinearPicture(stage));
    }

    private static double meanOf(LinearPicture picture) {
        return picture.mean(20, 0, 120).y;
    }

    private static void lamp(double x, double y, double z, float intensity) {
        stage.renderer.actors().light(light(x, y, z, intensity));
    }

    private static ActorSink.Light light(double x, double y, double z, float intensity) {
        var light = new ActorSink.Light();
        light.position.set(x, y, z);
        light.colour.set(intensity);
        light.range = 20;
        light.radius = 0.0625f;
        return light;
    }

    /** Returns how far a pixel is from the mean of those around it, on average and as a share. */
    private static double grainOf(LinearPicture picture) {
        var grain = new DoubleSummaryStatistics();
        for (int i = 0; i < 60 * 60; i++) {
            int x = 50 + i % 60;
            int y = 30 + i / 60;
            grain.accept(Math.abs(picture.mean(x, y, 1).x / picture.mean(x - 7, y - 7, 15).x - 1));
        }
        return grain.getAverage();
    }

    private static void assertOrange(Vector3dc colour) {
        Vector3d orange = PathTracer.linear(0xFF8020);
        double angle = colour.sub(DARK / 2, DARK / 2, DARK / 2, new Vector3d()).angle(orange);
        assertTrue(angle < 0.05, "colour: " + colour);
    }

    private static void assertNoBrighter(LinearPicture unlit, LinearPicture lit) {
        for (int i = 0; i < 32 * 24; i++) {
            double was = unlit.mean(i % 32 * 5, i / 32 * 5, 5).y;
            double is = lit.mean(i % 32 * 5, i / 32 * 5, 5).y;
            assertEquals(was, is, DARK / 2, "patch " + i);
        }
    }
}
