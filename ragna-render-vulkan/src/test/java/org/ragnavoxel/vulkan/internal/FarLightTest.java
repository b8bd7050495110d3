package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Walls keep light out, and changes show in time, however far off they are and however large. */
class FarLightTest {
    private static final int EDGE = 48;
    private static final double VOXEL = 1.0 / 64;

    /** A little more than white shows where no light at all falls. */
    private static final double DARK = 0.002;

    /** The same for the inside of the hut, which has the night sky through its door. */
    private static final double MOONLIT = 0.006;

    /** Half a second at 60 frames a second, less the frames that a measurement takes. */
    private static final int HALF_A_SECOND = 27;

    private static final Vector3d BACK_WALL = new Vector3d(8.1, 1.3, 7.65);

    @AutoClose private static Stage stage;
    @AutoClose private Studio studio;

    @BeforeAll
    static void open() {
        stage = Studio.openStage(EDGE, EDGE);
    }

    @BeforeEach
    void build() {
        studio = new Studio(stage, 4);
        stage.renderer.setSunDirection(0, -1, 0);
    }

    /**
     * A lamp shines on the ground behind a hut. Ribs put something opaque on both sides of the
     * floor, inside and out, and pebbles are more bodies than the search for walls looks at.
     */
    @ParameterizedTest
    @CsvSource({
        "terrain, bare, 200",
        "terrain, ribs, 20",
        "object, bare, 30",
        "object, pebbles, 80",
        "object, bare, 200"
    })
    void noLightGetsUnderTheWallOfAFarHut(String walls, String floor, double metres) {
        if (walls.equals("terrain")) {
            buildHut();
        } else {
            var hut = new VolumeBuilder(Studio.PALETTE, Region.cube(1, 0, 0, 0, 64));
            hut.fillBox(0, 0, 0, 64, 52, 64, Studio.WHITE)
                    .fillBox(1, 0, 1, 63, 51, 63, Palette.AIR);
            hut.fillBox(13, 0, 63, 51, 42, 64, Palette.AIR);
            studio.draw(hut, new Vector3d(7.1, 0.99, 7.7), new Quaternionf().rotateY(0.1f));
        }
        studio.box(5, 1, 5.5, 11, 4, 6, Studio.WHITE);
        if (floor.equals("ribs")) {
            studio.box(7, 1, 7.05, 9.2, 1.1, 7.1, Studio.WHITE);
            studio.box(7.2, 1, 7.95, 9, 1.1, 8, Studio.WHITE);
        }
        for (int i = 0; floor.equals("pebbles") && i < 24; i++) {
            var pebble = new VolumeBuilder(Studio.PALETTE, Region.cube(0, 0, 0, 0, 64));
            var place = new Vector3d(7 + 0.1 * i, 0.9, 7 + 0.1 * (i % 3));
            studio.draw(pebble.fillBox(0, 0, 0, 4, 8, 4, Studio.ROCK), place, new Quaternionf());
        }
        stage.lamp(8.1, 1.8, 7.2, 8, 8, 8, 2);
        LinearPicture picture = lookIntoHut(metres, 2.6, 2);
        double inside = picture.around(BACK_WALL.x, BACK_WALL.y, BACK_WALL.z).y;
        assertTrue(inside < MOONLIT, "inside: " + inside);
    }

    /** From above, the two floors lie in one plane and side by side in the picture. */
    @Test
    void theBlurOfIndirectLightStopsAtAThinWall() {
        studio.box(7, 1, 7, 9, 2, 9, Studio.WHITE);
        studio.box(7.25, 1, 7.25, 8, 2, 8.75, Palette.AIR);
        studio.box(8 + VOXEL, 1, 7.25, 8.75, 2, 8.75, Palette.AIR);
        stage.lamp(8.4, 1.5, 8, 1, 1, 1, 4);
        stage.camera.setFieldOfView(0.1);
        studio.look(new Vector3d(8, 11, 8.001), new Vector3d(8, 1, 8), 8);
        var picture = new LinearPicture(stage);
        assertTrue(picture.mean(28, 20, 4).y > 1, "the lit side: " + picture.mean(28, 20, 4));
        assertEquals(picture.mean(0, 20, 4).y, picture.mean(18, 20, 4).y, 0.02);
    }

    /** Rays that run along the wall use up their steps after some 40 m, or after the leaf. */
    @ParameterizedTest
    @CsvSource({"24, false", "3, true"})
    void noSunGetsIntoALongSealedHall(int wallVoxels, boolean leaf) {
        double wall = 9 + wallVoxels * VOXEL;
        studio.box(7, 0, 0, 10, 12, 64, Studio.WHITE);
        studio.box(8, 1, 1, wall, 11, 63, Palette.AIR);
        if (leaf) {
            studio.box(8, 1, 4, wall, 2, 4 + VOXEL, Studio.LEAF);
        }
        stage.renderer.setSunDirection(0, 0.15, 1);
        stage.camera.setFieldOfView(0.02);
        var floor = new Vector3d(wall - 0.03, 1, 3);
        studio.look(new Vector3d(wall - 0.03, 4, 3.001), floor, 0);
        double light = new LinearPicture(stage).mean(0, 0, EDGE).y;
        assertTrue(light < DARK, "the floor: " + light);
    }

    /** Rays to the sun end where a map around the camera says that no terrain is left. */
    @ParameterizedTest
    @CsvSource({"0, 1, 0, 200", "1, 0.35, 0.6, 60", "0.2, 0.7, 1, 3"})
    void aFarBlockCastsItsShadowWhereverTheCameraIs(double x, double y, double z, double metres) {
        var floor = new Vector3d(8, 1, 8);
        Vector3d block = new Vector3d(x, y, z).normalize(50).add(floor);
        studio.box(block.x - 2, block.y - 2, block.z - 2, block.x + 2, block.y + 2, block.z + 2, 1);
        stage.renderer.setSunDirection(x, y, z);
        stage.camera.setFieldOfView(2 * Math.atan(7 / metres));
        studio.look(new Vector3d(-0.3, 1, 0.1).normalize(metres).add(floor), floor, 0);
        var picture = new LinearPicture(stage);
        double shaded = picture.along(new Vector3d(floor).sub(stage.camera.position()), 3).y;
        double lit = picture.along(new Vector3d(11, 1, 4).sub(stage.camera.position()), 3).y;
        assertTrue(shaded < 0.8 * lit, shaded + " and " + lit);
    }

    @Test
    void noSkyGetsIntoACaveThatIsLargerThanARaysReach() {
        stage.renderer.setSunDirection(0.3, 1, 0.3);
        var cave = new VolumeBuilder(Studio.PALETTE, Region.cube(8, 0, 0, 0, 64)).fill(Studio.ROCK);
        cave.fillBox(1, 1, 1, 63, 63, 63, Palette.AIR);
        studio.draw(cave, new Vector3d(-120, -4, -120), new Quaternionf());
        studio.look(new Vector3d(8, 3, 8), new Vector3d(8, 1, 7), 0);
        double light = new LinearPicture(stage).mean(0, 0, EDGE).y;
        assertTrue(light < DARK, "the floor: " + light);
    }

    /**
     * The green lamp is so much brighter that the noise of its light hides the other's going out.
     */
    @Test
    void farBouncedLightFollowsAFaintLampAndAnEditWithinHalfASecond() {
        buildHut();
        lightTheCeiling(0, 2);
        lightTheCeiling(0.4f, 0);
        Vector3d before = wallOf(lookIntoHut(80, 1.2, 16));
        stage.renderer.actors().clear();
        lightTheCeiling(0, 2);
        Vector3d switched = wallAfterHalfASecond();
        studio.box(7.1, 2.2, 7.6, 9.1, 2.25, 9.6, Studio.WHITE);
        studio.scene.syncAll();
        Vector3d boardedUp = wallAfterHalfASecond();
        assertAll(
                () -> assertTrue(before.y > 0.1, "lit: " + before),
                () -> assertEquals(0, switched.x, 0.1 * before.x + MOONLIT, "switched off"),
                () -> assertEquals(0, boardedUp.y, 0.1 * switched.y, "boarded up"));
    }

    /** The camera sees neither the lamp's room nor the one between. Two bounces give 0.005. */
    @Test
    void lightBouncesRoundTwoDarkCornersOffScreen() {
        studio.box(1, 1, 1, 13, 5, 7, Studio.SLATE);
        studio.box(2, 2, 2, 12, 4, 6, Palette.AIR);
        studio.box(4, 2, 2, 4.25, 4, 5, Studio.SLATE);
        studio.box(7, 2, 3, 7.25, 4, 6, Studio.SLATE);
        stage.lamp(3, 3, 2.5, 4000, 4000, 4000, 8);
        studio.look(new Vector3d(11, 3, 4), new Vector3d(12, 3, 4), 0);
        double light = 0;
        for (int i = 0; i < 5; i++) {
            stage.drawOn(12);
            light += new LinearPicture(stage).mean(0, 0, EDGE).y / 5;
        }
        assertTrue(light > 0.008, "the wall: " + light);
    }

    /** Builds 2 by 2 m with walls of one voxel, and a door towards +Z. */
    private void buildHut() {
        studio.box(7.1, 1, 7.6, 9.1, 2.6, 9.6, Studio.WHITE);
        studio.box(7.1 + VOXEL, 1, 7.6 + VOXEL, 9.1 - VOXEL, 2.6 - VOXEL, 9.6 - VOXEL, Palette.AIR);
        studio.box(7.5, 1, 9.5, 8.7, 2.1, 9.7, Palette.AIR);
    }

    /** Adds a lamp whose range ends above all that the door shows. */
    private static void lightTheCeiling(float red, float green) {
        stage.lamp(8.1, 2.35, 8.6, red, green, 0, 0.8f);
    }

    private LinearPicture lookIntoHut(double metres, double metresAcross, int frames) {
        stage.camera.setFieldOfView(metresAcross / metres);
        studio.look(new Vector3d(0, 0.2, 1).normalize(metres).add(BACK_WALL), BACK_WALL, frames);
        return new LinearPicture(stage);
    }

    private static Vector3d wallAfterHalfASecond() {
        stage.drawOn(HALF_A_SECOND);
        return wallOf(new LinearPicture(stage));
    }

    private static Vector3d wallOf(LinearPicture picture) {
        return picture.along(new Vector3d(BACK_WALL).sub(stage.camera.position()), EDGE / 2);
    }
}
