package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.vulkan.internal.Pixels.blue;
import static org.ragnavoxel.vulkan.internal.Pixels.brightness;
import static org.ragnavoxel.vulkan.internal.Pixels.green;
import static org.ragnavoxel.vulkan.internal.Pixels.red;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.ViewModel;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.internal.LiquidMesh;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** What is seen through glass, water and leaves, and the light that gets through them. */
class TranslucencyTest {
    private static final Material CLEAR = Showroom.glass(0xFFFFFF);
    private static final Material RED = Showroom.glass(0xFF0000);
    private static final Material YELLOW = Showroom.glass(0xFFFF00);
    private static final Material CYAN = Showroom.glass(0x00FFFF);
    private static final Material WATER =
            Showroom.matt("water", 0x1040A0).roughness(0.1f).kind(Material.Kind.LIQUID).build();
    private static final Material LEAVES =
            Material.builder("leaves").colour(0x508030).density(80).build();
    private static final Material PAINT = LEAVES.toBuilder("paint").leafy(false).build();

    @AutoClose private static Showroom room;

    @BeforeAll
    static void open() {
        room = new Showroom();
    }

    @BeforeEach
    void reset() {
        room.reset(CLEAR, RED, YELLOW, CYAN, WATER, LEAVES, PAINT);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theThirdAndTheFourthPaneTintWhatIsBehindThem(boolean asObjects) {
        Material[] panes = {CLEAR, CLEAR, YELLOW, CYAN};
        for (int i = 0; i < panes.length; i++) {
            double right = i == 3 ? 8 : 10;
            if (asObjects) {
                room.add(
                        Transform.at(right - 2, 3, 10 - i),
                        Showroom.boxModel(4, 4, 0.0625, panes[i]));
            } else {
                room.box(right - 4, 1, 10 - i, right, 5, 10.0625 - i, panes[i]);
            }
        }
        room.box(0, 1, 2, 16, 9, 3, Showroom.GREY);
        room.renderer().setSunDirection(1, 1, 0.5);
        Picture picture = room.look(8, 3, 14, 8, 3, 0);
        assertEquals(Meshes.YELLOW, hueOf(room.colourAt(picture, 9, 3, 7)));
        assertEquals(Meshes.GREEN, hueOf(room.colourAt(picture, 7, 3, 7)));
        assertArrayEquals(Pixels.all(picture), Pixels.all(room.picture(0)), "nothing is left over");
    }

    @Test
    void aHeldToolLeavesNoTraceOfThePanesBehindIt() {
        room.box(0, 1, 10, 16, 9, 10.0625, CLEAR);
        int[] onePane = Pixels.all(room.look(8, 3, 14, 8, 3, 0));
        room.box(0, 1, 9, 16, 9, 9.0625, RED);
        Entity tool =
                room.world()
                        .create(
                                new ViewModel(Transform.at(0, 0, -1)),
                                VoxelObject.of(Showroom.boxModel(0.25, 0.25, 0.25, Showroom.GREY)));
        room.picture(0);
        assertEquals(Pixels.PALE, Pixels.idOf(Pixels.centre(room.picture(0))), "the tool");
        room.world().destroy(tool);
        room.reset(CLEAR);
        room.box(0, 1, 10, 16, 9, 10.0625, CLEAR);
        assertArrayEquals(onePane, Pixels.all(room.picture(0)));
    }

    @Test
    void aPondIsWetBehindGlass() {
        room.box(0, 1, 0, 16, 4, 9, WATER);
        room.box(0, 1, 9, 16, 4, 16, Showroom.GREY);
        int open = Pixels.centre(room.look(8, 9, 12, 8, 4, 7));
        room.box(0, 4, 10, 16, 12, 10.0625, CLEAR);
        int behindGlass = Pixels.centre(room.picture(0));
        assertTrue(blue(open) > red(open) + 50, Integer.toHexString(open));
        assertTrue(Pixels.distance(open, behindGlass) < 35, Integer.toHexString(behindGlass));
        assertTrue(blue(behindGlass) > red(behindGlass) + 40, Integer.toHexString(behindGlass));
    }

    @Test
    void aPaneUnderWaterShows() {
        room.box(0, 1, 0, 16, 1.5, 16, WATER);
        room.box(8, 1.125, 6, 12, 1.25, 10, RED);
        Picture picture = room.look(8, 5, 8.01, 8, 1, 8);
        int pane = room.colourAt(picture, 9, 1.25, 8);
        assertTrue(green(pane) + 50 < green(room.colourAt(picture, 7, 1.25, 8)));
        assertTrue(red(pane) > blue(pane), Integer.toHexString(pane));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void lightThroughRedGlassLandsRed(boolean fromLamp) {
        room.box(5, 4, 6, 7.5, 4.0625, 10, RED);
        room.add(Transform.at(9.75, 4, 8), Showroom.boxModel(2.5, 0.0625, 4, RED));
        if (fromLamp) {
            room.renderer().setSunDirection(0, -1, 0);
            room.world().create(Transform.at(8, 10, 8), new PointLight(0xFFFFFF, 30, 30));
        }
        Picture picture = room.look(8, 3, 14, 8, 1, 8);
        int beside = room.colourAt(picture, 8, 1, 8);
        assertEquals(Pixels.PALE, hueOf(beside));
        for (double x : new double[] {6.25, 9.75}) {
            int under = room.colourAt(picture, x, 1, 8);
            assertTrue(red(under) > green(under) + 40, Integer.toHexString(under));
            assertTrue(red(under) > red(beside) - 20, Integer.toHexString(under));
        }
    }

    /** The camera under the boxes sees only the floor. They are alike at each LOD in view. */
    @Test
    void boxesOfGlassAndPaintCastTheSameShadowsAsAnObjectAndAsTerrain() {
        var random = new Random(1);
        var palette = Palette.of(PAINT, RED, CYAN);
        PrimitiveSet.Builder parts = PrimitiveSet.builder();
        for (int i = 0; i < 30; i++) {
            Vector3d low = new Vector3d(random.ints(3, 0, 13).asDoubleStream().toArray()).div(16);
            Vector3d size = new Vector3d(random.ints(3, 1, 5).asDoubleStream().toArray()).div(16);
            parts.add(Primitive.box(low.fma(0.5, size, new Vector3d()), size, 1 + i % 3));
            Vector3d high = size.add(low.add(7, 3, 7));
            room.box(low.x, low.y, low.z, high.x, high.y, high.z, palette.material(1 + i % 3));
        }
        room.renderer().setSunDirection(0.3, 1, -0.2);
        int[] terrain = Pixels.all(room.look(6.8, 2.6, 8.1, 6.8, 1, 8));
        reset();
        room.add(Transform.at(7, 3, 7), ObjectModel.of(palette, parts.build()));
        room.renderer().setSunDirection(0.3, 1, -0.2);
        int[] object = Pixels.all(room.picture(0));

        assertTrue(Arrays.stream(object).filter(rgb -> hueOf(rgb) == Meshes.RED).count() > 100);
        long differing =
                IntStream.range(0, object.length)
                        .filter(i -> Pixels.distance(terrain[i], object[i]) > 8)
                        .count();
        assertTrue(differing < 10, differing + " pixels differ");
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 1})
    void aLampsGlobeTintsItsLightUnlessItGlowsAndItsShadeCastsAShadow(float emission) {
        var palette = Palette.of(RED.toBuilder("globe").emission(emission).build(), PAINT);
        Primitive globe = Primitive.sphere(new Vector3d(), 0.08, 1);
        Primitive shade =
                Primitive.box(new Vector3d(0.2, -0.25, 0), new Vector3d(0.3, 0.05, 0.5), 2);
        room.add(Transform.at(8, 3, 8), ObjectModel.of(palette, PrimitiveSet.of(globe, shade)));
        room.world().create(Transform.at(8, 3, 8), new PointLight(0xFFFFFF, 3, 30));
        room.renderer().setSunDirection(0, -1, 0);
        Picture picture = room.look(8, 2.5, 12, 8, 1, 8);
        int open = room.colourAt(picture, 6.5, 1, 8);
        assertEquals(emission > 0 ? Pixels.PALE : Meshes.RED, hueOf(open));
        assertTrue(red(room.colourAt(picture, 9.5, 1, 8)) < red(open) / 2);
    }

    @Test
    void thinLeavesGlowAgainstTheSunAndLetSomeOfItThrough() {
        room.box(4, 4, 6, 8, 4.125, 10, LEAVES);
        room.box(8, 4, 6, 12, 4.125, 10, PAINT);
        Picture above = room.look(8, 1.5, 8.01, 8, 4, 8);
        assertTrue(meanOfRow(above, 5, 55) > meanOfRow(above, 75, 125) + 30, "the leaves glow");

        Picture below = room.look(8, 3, 14, 8, 1, 8);
        int leafShade = brightness(room.colourAt(below, 6.5, 1, 8));
        assertTrue(leafShade > brightness(room.colourAt(below, 9.5, 1, 8)) + 15);
        assertTrue(leafShade < brightness(room.colourAt(below, 8, 1, 11)) - 15);
    }

    @Test
    void aLowPlantCastsNearlyAsDarkAShadowAsPaint() {
        room.box(7.5, 1, 8, 8, 1.25, 8.015625, LEAVES);
        room.box(8, 1, 8, 8.5, 1.25, 8.015625, PAINT);
        room.renderer().setSunDirection(0, 1, -1.5);
        Picture picture = room.look(8, 2, 9, 8, 1, 8.2);
        int sunlit = brightness(room.colourAt(picture, 8, 1, 8.55));
        int byPlant = sunlit - brightness(room.colourAt(picture, 7.75, 1, 8.2));
        int byPaint = sunlit - brightness(room.colourAt(picture, 8.25, 1, 8.2));
        assertTrue(byPaint > 30 && byPlant > 0.75 * byPaint, byPlant + " against " + byPaint);
    }

    @Test
    void aCrownIsMoreBrokenUpThanAPaintedBlock() {
        room.box(4, 1, 6, 8, 5, 8, LEAVES);
        room.box(8, 1, 6, 12, 5, 8, PAINT);
        room.renderer().setSunDirection(0, 1, 1);
        Picture picture = room.look(8, 3, 11, 8, 3, 8);
        double leaves = stepsInRow(picture, 5, 55);
        assertTrue(leaves > 3 * stepsInRow(picture, 75, 125), "steps: " + leaves);
    }

    @Test
    void aDeviceWithoutWideAtomicsSortsTheSameLayers() {
        int[] wide = stackOfPanes(true);
        assertArrayEquals(wide, stackOfPanes(false));
        assertTrue(IntStream.of(wide).distinct().count() > 100);
    }

    private static int[] stackOfPanes(boolean wideAtomics) {
        var tuning = new Tuning(8 << 20, 8 << 20, Long.MAX_VALUE, wideAtomics);
        try (var stage = new Stage(Quality.LOW, tuning)) {
            stage.place(3, 0, -1, 0, Meshes.top(Meshes.GREY));
            for (int y : new int[] {2, 0, 5, 3, 1, 4}) {
                stage.place(0, 3, y, 3, Meshes.top(y == 2 ? Meshes.WATER : Meshes.RED_GLASS));
            }
            int[] still = Pixels.all(stage.look(3.9, 7.5, 4.2, 3.5, 0, 3.5));
            stage.renderer.showLiquids(foamingQuad());
            int[] all = Pixels.all(stage.draw());
            assertFalse(Arrays.equals(still, all));
            return all;
        }
    }

    /** Returns a square metre of moving water between the two highest panes. */
    private static LiquidMesh foamingQuad() {
        int edge = 64 * LiquidMesh.STEPS_A_VOXEL;
        int upAndFoam = (100 << 24) | (127 << 8);
        int[] quad = {
            210,
            350,
            210,
            Meshes.WATER,
            0,
            0,
            upAndFoam,
            0,
            edge,
            upAndFoam,
            edge,
            edge,
            upAndFoam,
            edge,
            0,
            upAndFoam
        };
        return new LiquidMesh(new int[2 * LiquidMesh.ENTRY_WORDS], quad);
    }

    /** As {@link Pixels#idOf}, for pale colours too. */
    private static int hueOf(int rgb) {
        int least = Math.min(red(rgb), Math.min(green(rgb), blue(rgb)));
        int rest = rgb - least * 0x010101;
        return Pixels.distance(rest, 0) < 30 ? Pixels.PALE : Pixels.idOf(rest);
    }

    private static double meanOfRow(Picture picture, int from, int to) {
        return IntStream.range(from, to)
                .map(x -> green(picture.rgb(x, 48)))
                .average()
                .orElseThrow();
    }

    private static double stepsInRow(Picture picture, int from, int to) {
        return IntStream.range(from, to)
                .map(x -> Pixels.distance(picture.rgb(x, 48), picture.rgb(x + 2, 48)))
                .average()
                .orElseThrow();
    }
}
