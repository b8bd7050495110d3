package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/** Facts about the sky, materials, water and haze, with no effect on. */
class MaterialTest {
    @AutoClose private static Stage stage;

    @BeforeAll
    static void open() {
        stage = new Stage(Quality.LOW);
    }

    @AfterEach
    void reset() {
        stage.reset();
    }

    @Test
    void theSunStandsWhereItIsPutInABlueSky() {
        stage.renderer.setSunDirection(0, 3, -4);
        assertEquals(new Vector3d(0, 0.6, -0.8), stage.renderer.sunDirection());
        stage.camera.setFieldOfView(0.5);
        assertTrue(Pixels.brightness(Pixels.centre(stage.look(0, 0, 0, 0, 3, -4))) > 245);

        stage.camera.setFieldOfView(2);
        long blue =
                Arrays.stream(Pixels.all(stage.look(0, 0, 0, 0, 9, 4)))
                        .filter(rgb -> Pixels.blue(rgb) > Pixels.red(rgb) + 50)
                        .count();
        assertTrue(blue > Stage.WIDTH * Stage.HEIGHT / 3, "blue pixels: " + blue);
    }

    @Test
    void theSideTowardsTheSunIsBrighter() {
        stage.place(0, 0, 0, 0, new Meshes().side(0, Quad.POS_X, Meshes.GREY).build());
        stage.renderer.setSunDirection(1, 1, 0);
        int lit = Pixels.brightness(Pixels.centre(stage.look(2, 0.5, 0.5, 0, 0.5, 0.5)));
        stage.renderer.setSunDirection(-1, 1, 0);
        int shaded = Pixels.brightness(Pixels.centre(stage.draw()));
        assertTrue(lit > shaded + 40 && shaded > 30, lit + " against " + shaded);
    }

    @Test
    void aLampShinesAtNight() {
        stage.renderer.setSunDirection(0, -1, 0);
        stage.place(0, 0, 0, 0, Meshes.top(Meshes.LAMP));
        stage.place(0, 5, 0, 0, Meshes.top(Meshes.GREY));
        assertTrue(Pixels.brightness(straightDown(0.5, 2, 0.5)) > 200);
        assertTrue(Pixels.brightness(straightDown(5.5, 2, 0.5)) < 50);
    }

    @Test
    void theGroundShowsThroughShallowWaterAndNotThroughDeep() {
        stage.place(6, 0, -1, 0, Meshes.top(Meshes.WATER));
        long bed = Quad.pack(Quad.POS_Y, 0, 55, 0, 64, 64, Meshes.RED);
        stage.place(0, 10, -1, 10, new Meshes().add(SectionMesh.OPAQUE, bed).build());
        stage.place(5, 1, -2, 1, Meshes.top(Meshes.RED));

        int shallow = straightDown(10.5, 1, 10.5);
        assertTrue(Pixels.red(shallow) > Pixels.blue(shallow) + 40, Integer.toHexString(shallow));
        int deep = straightDown(48, 1, 48);
        assertTrue(Pixels.blue(deep) > Pixels.red(deep) + 40, Integer.toHexString(deep));
        int grazing = Pixels.centre(stage.look(48, 1, 60, 48, 0, 35));
        assertTrue(Pixels.brightness(grazing) > Pixels.brightness(deep) + 40, "it mirrors the sky");
    }

    @Test
    void glassTintsWhatIsBehindItAndNotWhatIsInFront() {
        stage.place(0, 0, 0, 0, Meshes.top(Meshes.GREY));
        stage.place(0, 0, 1, 0, Meshes.top(Meshes.RED_GLASS));
        int tinted = straightDown(0.5, 4, 0.5);
        assertTrue(Pixels.red(tinted) > Pixels.green(tinted) + 60, Integer.toHexString(tinted));
        stage.place(0, 0, 2, 0, Meshes.top(Meshes.GREEN));
        assertEquals(Meshes.GREEN, Pixels.idOf(straightDown(0.5, 4, 0.5)));
    }

    @Test
    void hazeThickensWithDistanceAndTheTerrainsEdgeFadesOut() {
        int sky = Pixels.centre(stage.look(512, 100, 2024, 512, 100, 0));
        stage.place(10, 0, 0, 0, new Meshes().side(0, Quad.POS_Z, Meshes.RED).build());
        int clear = Pixels.distance(sky, Pixels.centre(stage.draw()));
        stage.renderer.configure(stage.renderer.config().withFogDistanceMetres(500));
        int hazy = Pixels.distance(sky, Pixels.centre(stage.draw()));
        assertTrue(clear > hazy + 30 && hazy > 5, clear + " against " + hazy);

        stage.renderer.configure(stage.renderer.config().withFogDistanceMetres(6000));
        stage.sink.setViewDistance(1000);
        assertTrue(Pixels.distance(sky, Pixels.centre(stage.draw())) <= 1);
    }

    @Test
    void coloursVaryByVoxelAndDoNotDependOnTheLevel() {
        stage.place(0, 0, -1, 0, Meshes.top(Meshes.SPECKLED));
        // About 8 pixels to a voxel.
        Picture fine = stage.look(32.5 / 64, 0.17, 32.5 / 64, 32.5 / 64, 0, 32.5 / 64);
        assertTrue(Pixels.distance(fine.rgb(78, 58), fine.rgb(82, 62)) <= 2, "within a voxel");
        long shades =
                IntStream.range(-8, 8)
                        .map(voxel -> Pixels.brightness(fine.rgb(80 + 8 * voxel, 60)) / 4)
                        .distinct()
                        .count();
        assertTrue(shades > 5, "shades: " + shades);

        stage.reset();
        stage.place(2, 0, -1, 0, Meshes.top(Meshes.SPECKLED));
        assertTrue(Pixels.distance(Pixels.centre(fine), Pixels.centre(stage.draw())) <= 1);
    }

    /** Colour patterns repeat after 16,384 m, so at a multiple of that they must agree too. */
    @ParameterizedTest
    @ValueSource(ints = {1_000_000, 62 * 16_384, -2000 * 16_384})
    void thePictureIsTheSameFarFromZero(int metres) {
        boolean patterned = metres % 16_384 == 0;
        int[] near = Pixels.all(stairsAt(0, patterned));
        stage.reset();
        assertArrayEquals(near, Pixels.all(stairsAt(metres, patterned)));
        assertTrue(Arrays.stream(near).distinct().count() > 200);

        stage.renderer.setOrigin(metres + 512, -64, 512);
        assertEquals(new Vector3i(metres + 512, -64, 512), stage.renderer.origin());
        assertArrayEquals(near, Pixels.all(stage.draw()));
    }

    @Test
    void aSlopeOfSmallStepsIsLitEvenly() {
        stage.renderer.setSunDirection(0, 1, -0.2f);
        stage.place(0, 0, 0, 0, stairs(Meshes.GREY));
        // Lit by their own normals, the treads would be bright and the risers dark.
        int contrast = contrastOfRows(stage.look(0.5, 1.1, 1.1, 0.5, 0.5, 0.5));
        assertTrue(contrast < 25, "contrast: " + contrast);
    }

    @Test
    void trueCubesKeepTheirFacesWhereCoarsenedCellsOfTheirSizeAreASlope() {
        stage.renderer.setSunDirection(0, 1, -0.2f);
        int section = stage.place(6, 0, 0, 0, stairs(Meshes.GREY));
        // A step is 4 pixels high, well within what low quality allows a level of detail.
        int cubes = contrastOfRows(stage.look(32, 47, 47, 32, 32, 32));
        stage.sink.markRefinable(section);
        int coarsened = contrastOfRows(stage.draw());
        assertTrue(cubes > 60 && coarsened < 25, cubes + " against " + coarsened);

        // A world whose finest cubes still span pixels does not turn smooth at its next level.
        stage.sink.setSplitDistance(6, 1);
        int nextLevel = contrastOfRows(stage.draw());
        stage.sink.setSplitDistance(6, 0);
        assertTrue(nextLevel > 45, "contrast: " + nextLevel);
    }

    /** Returns the range of brightness down the middle of a picture. */
    private static int contrastOfRows(Picture picture) {
        var rows =
                IntStream.range(45, 75)
                        .map(y -> Pixels.brightness(picture.rgb(80, y)))
                        .summaryStatistics();
        return rows.getMax() - rows.getMin();
    }

    private static Picture stairsAt(int metres, boolean patterned) {
        stage.place(0, metres, 0, metres, stairs(patterned ? Meshes.SPECKLED : Meshes.GREY));
        if (patterned) {
            stage.place(4, metres / 16, -1, metres / 16, Meshes.top(Meshes.WATER));
        }
        stage.camera.setPosition(metres + 1.12890625, 0.8, metres + 1.31640625);
        stage.camera.setRotation(0.6, -0.5);
        return stage.draw();
    }

    /** Steps of one cell that rise towards -Z. */
    private static SectionMesh stairs(int id) {
        Meshes meshes = new Meshes();
        for (int y = 0; y < 64; y++) {
            meshes.add(SectionMesh.OPAQUE, Quad.pack(Quad.POS_Y, 0, y, 63 - y, 64, 1, id));
            meshes.add(SectionMesh.OPAQUE, Quad.pack(Quad.POS_Z, 0, y, 63 - y, 64, 1, id));
        }
        return meshes.build();
    }

    private static int straightDown(double x, double y, double z) {
        return Pixels.centre(stage.look(x, y, z, x, y - 1, z));
    }
}
