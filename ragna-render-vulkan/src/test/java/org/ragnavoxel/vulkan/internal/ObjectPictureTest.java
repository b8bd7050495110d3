package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.ViewModel;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/** Entities in an application's pictures. The camera looks from afar, and a metre is 10 pixels. */
class ObjectPictureTest {
    private static final int WIDTH = 120;
    private static final int HEIGHT = 70;
    private static final double FAR = 1_000_000;
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("red", 0xFF0000),
                    Material.of("green", 0x00FF00),
                    Material.of("grey", 0x808080));

    @AutoClose private static Sketch sketch;
    private static World world;

    @BeforeAll
    static void open() {
        sketch = new Sketch(WIDTH, HEIGHT);
        sketch.start();
        world = sketch.world();
        sketch.camera().setPosition(FAR, 0, 60).setFieldOfView(2 * Math.atan(HEIGHT / 20.0 / 60));
        sketch.renderer().setSunDirection(0, 1, 1);
        sketch.renderer()
                .configure(sketch.renderer().config().withEffect(Effect.ANTI_ALIASING, false));
    }

    @AfterEach
    void empty() {
        world.query(Transform.class).entities().forEach(world::destroy);
        sketch.fixedSystems().remove("move");
    }

    @Test
    void instancesOfOneModelStandTurnedAndScaledWhereTheirTransformsSay() {
        VoxelObject plank = VoxelObject.of(model(1));
        world.create(Transform.at(FAR - 4, 0, 0), plank);
        world.create(new Transform(FAR, 0, 0, 0, 0, 1, 1, 1), plank);
        world.create(Transform.at(FAR + 1.5, -2, 0).withScale(2), plank);
        sketch.awaitSettled();
        Picture picture = sketch.picture(0);
        assertCovers(picture, Meshes.RED, 0, 45, 20, 40, 25, 35);
        assertCovers(picture, Meshes.RED, 45, 70, 50, 60, 15, 35);
        assertCovers(picture, Meshes.RED, 70, WIDTH, 75, 115, 35, 55);
        assertEquals(3, sketch.objects().objectsDrawn());
    }

    @Test
    void betweenTwoFixedStepsAnObjectIsDrawnBetweenItsPlaces() {
        Entity entity = world.create(Transform.at(FAR - 4, 0, 0), VoxelObject.of(model(1)));
        sketch.fixedSystems()
                .add("move", Stage.UPDATE, (w, _) -> w.set(entity, Transform.at(FAR, 0, 0)));
        sketch.awaitSettled();
        sketch.frame((1 - sketch.interpolation()) * Sketch.STEP);
        assertCovers(sketch.picture(0.25 * Sketch.STEP), Meshes.RED, 0, WIDTH, 30, 50, 25, 35);
        assertCovers(sketch.picture(0.5 * Sketch.STEP), Meshes.RED, 0, WIDTH, 50, 70, 25, 35);
    }

    @Test
    void anAnimationShowsEachFrameInTurn() {
        world.create(Transform.at(FAR, 0, 0), VoxelObject.of(model(1, 2)), Animation.loop(10));
        sketch.awaitSettled();
        assertCovers(sketch.picture(0.05), Meshes.RED, 0, WIDTH, 60, 80, 25, 35);
        assertCovers(sketch.picture(0.1), Meshes.GREEN, 0, WIDTH, 60, 80, 25, 35);
        assertCovers(sketch.picture(0.1), Meshes.RED, 0, WIDTH, 60, 80, 25, 35);
    }

    @Test
    void aLightColoursAnObject() {
        world.create(Transform.at(FAR - 1, -0.5, 0), VoxelObject.of(model(3)));
        sketch.awaitSettled();
        int before = Pixels.centre(sketch.picture(0));
        world.create(Transform.at(FAR, 0, 1), new PointLight(0xFF0000, 3, 5));
        int after = Pixels.centre(sketch.picture(0));
        assertTrue(
                Pixels.red(after) - Pixels.green(after)
                        > Pixels.red(before) - Pixels.green(before) + 40);
    }

    @Test
    void aViewModelAndItsChildShowThroughAWallAndTurnWithTheCamera() {
        // The wall is 2 cm from the camera, and the tool reaches far beyond it.
        world.create(Transform.at(FAR - 1, -0.5, 59.98), VoxelObject.of(model(3)));
        var place = Transform.at(-0.1, 0, -1.2).withScale(0.02f);
        Entity tool = world.create(new ViewModel(place), VoxelObject.of(model(1)));
        Entity part = world.create(LocalTransform.at(6, 0, 0), VoxelObject.of(model(2)));
        world.setParent(part, tool);
        sketch.frame(0);
        sketch.awaitSettled();
        try {
            for (double angle : new double[] {0, 0.7}) {
                sketch.camera().setRotation(angle, -angle).setRoll(angle);
                Picture picture = sketch.picture(Sketch.STEP);
                assertCovers(picture, Meshes.RED, 0, WIDTH, 10, 30, 25, 35);
                assertCovers(picture, Meshes.GREEN, 0, WIDTH, 70, 90, 25, 35);
            }
        } finally {
            sketch.camera().setRotation(0, 0).setRoll(0);
        }
        world.remove(tool, ViewModel.class);
        world.set(tool, Transform.at(FAR - 1, 0, 0));
        assertEquals(0, Pixels.count(sketch.picture(0), Meshes.RED));
        world.destroy(part);
    }

    @Test
    void theStatisticsPanelComesAndGoes() {
        long plain = darkPixels(sketch.picture(0));
        sketch.showStatistics(true);
        assertTrue(darkPixels(sketch.picture(0.1)) > plain + 1000);
        sketch.showStatistics(false);
        assertEquals((double) plain, (double) darkPixels(sketch.picture(0)), 100);
    }

    private static long darkPixels(Picture picture) {
        return Arrays.stream(Pixels.all(picture))
                .filter(rgb -> Pixels.brightness(rgb) < 70)
                .count();
    }

    /**
     * Returns a plank of 2 m by 1 m with its lower left front corner as the pivot, a frame an id.
     */
    private static ObjectModel model(int... ids) {
        var region = new Region(0, 0, 0, -8, 128, 64, 0);
        List<VoxelVolume> frames =
                Arrays.stream(ids)
                        .mapToObj(id -> new VolumeBuilder(PALETTE, region).fill(id).build())
                        .toList();
        return ObjectModel.of(frames, new Vector3d());
    }

    /** Checks the box around a colour's pixels in some columns. */
    private static void assertCovers(
            Picture picture,
            int colour,
            int from,
            int to,
            int left,
            int right,
            int top,
            int bottom) {
        var xs = new IntSummaryStatistics();
        var ys = new IntSummaryStatistics();
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = from; x < to; x++) {
                if (Pixels.idOf(picture.rgb(x, y)) == colour) {
                    xs.accept(x);
                    ys.accept(y);
                }
            }
        }
        assertEquals(left, xs.getMin(), 1.0);
        assertEquals(right, xs.getMax() + 1, 1.0);
        assertEquals(top, ys.getMin(), 1.0);
        assertEquals(bottom, ys.getMax() + 1, 1.0);
    }
}
