package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.Priority;

/** The count of holes finds those that are there, and streamed terrain has none. */
class HoleTest {
    @AutoClose private static Stage stage;

    private final Map<Integer, SectionKey> keys = new HashMap<>();
    private final Map<Integer, Integer> shownCaps = new HashMap<>();

    @BeforeAll
    static void open() {
        stage = new Stage(Quality.LOW);
    }

    @BeforeEach
    void reset() {
        stage.reset();
        countHoles(stage);
    }

    @Test
    void noFrameHasAHoleWhileSectionsAreSwappedAndEdited() {
        var random = new Random(5);
        try (var terrain = new Streamed(stage, 0)) {
            terrain.hover(0, 2, 0);
            terrain.settle();
            for (int frame = 0; frame < 80; frame++) {
                double x = 0.37 * frame;
                double z = -0.23 * frame;
                terrain.hover(x, 2 + 2 * random.nextDouble(), z)
                        .setRotation(random.nextDouble(7), -random.nextDouble());
                if (frame % 5 == 0) {
                    edit(
                            terrain,
                            x + random.nextDouble(-6, 6),
                            z + random.nextDouble(-6, 6),
                            frame);
                }
                terrain.update();
                assertEquals(0, holes(stage), "frame " + frame);
                terrain.streamer.awaitWork();
            }
            terrain.settle();
            assertEquals(0, holes(stage));
        }
    }

    @Test
    void theCountRisesWhenASectionIsLeftOutNearOrFar() {
        try (var terrain = new Streamed(watched(), stage.camera, 0)) {
            terrain.hover(0.3, 2, 0.3);
            terrain.settle();
            for (double z : new double[] {-4.5, -16.5, -48.5}) {
                var ground = new Vector3d(0.3, Ridges.heightAt(0.3, z) - 0.05, z);
                // From above, so that no ridge is in the way.
                stage.camera.setPosition(0.3, 40, 0.3).lookAt(ground.x, ground.y, ground.z);
                assertEquals(0, holes(stage));
                int handle = sectionAt(ground);
                stage.sink.hide(handle);
                assertTrue(holes(stage) > 0, "without " + keys.get(handle));
                stage.sink.show(handle, shownCaps.get(handle));
            }
        }
    }

    @Test
    void theCountRisesWhenTheSeamsBetweenLevelsAreLeftOpen() {
        try (var terrain = new Streamed(watched(), stage.camera, 0)) {
            terrain.hover(0.3, 3, 0.3);
            terrain.settle();
            assertEquals(0, holesAllRound());
            shownCaps.keySet().forEach(handle -> stage.sink.show(handle, 0));
            assertTrue(holesAllRound() > 0);
        }
    }

    @Test
    void aSparkleOfSkyInTheGroundIsCountedToThePixel() {
        var tiles = new Meshes();
        for (int i = 0; i < 4096; i++) {
            if (i != 32 * 64 + 32) {
                tiles.add(
                        SectionMesh.OPAQUE,
                        Quad.pack(Quad.POS_Y, i & 63, 63, i >> 6, 1, 1, Meshes.RED));
            }
        }
        stage.place(0, 0, 0, 0, tiles.build());
        double middle = 32.5 / 64;
        stage.camera.setFieldOfView(0.5);
        Picture picture = stage.look(middle, 2.2, middle, middle, 0, middle);
        int sky = Stage.WIDTH * Stage.HEIGHT - Pixels.count(picture, Meshes.RED);
        assertEquals(9, sky);
        assertEquals(sky, stage.renderer.stats().holePixels());
    }

    @Test
    void theInsideOfASolidCountsAboveTheHorizonToo() {
        try (var plain =
                new Stage(Quality.LOW, new Tuning(1 << 20, 1 << 20, Long.MAX_VALUE, false))) {
            var open = new Meshes();
            for (int face = 0; face < Quad.FACES; face++) {
                if (face != Quad.POS_Z) {
                    open.side(SectionMesh.OPAQUE, face, Meshes.RED);
                }
            }
            plain.place(0, 0, 2, 0, open.build());
            int lid =
                    plain.place(
                            0,
                            0,
                            2,
                            0,
                            new Meshes()
                                    .side(SectionMesh.OPAQUE, Quad.POS_Z, Meshes.GREEN)
                                    .build());
            plain.camera.setFieldOfView(0.5);
            Picture uncounted = plain.look(0.5, 0, 5, 0.5, 2.5, 1);
            countHoles(plain);
            assertArrayEquals(Pixels.all(uncounted), Pixels.all(plain.draw()));
            assertEquals(0, plain.renderer.stats().holePixels());

            plain.sink.hide(lid);
            int area = Pixels.count(uncounted, Meshes.GREEN);
            assertTrue(area > 1000);
            assertEquals(area, holes(plain), 0.02 * area);
        }
    }

    @Test
    void terrainIsTooCoarseOnlyUntilItsDetailHasArrived() {
        try (var terrain = new Streamed(stage, 0)) {
            terrain.hover(0, 2, 0).setRotation(0, -1);
            terrain.settle();
            assertEquals(0, coarseShare());
            terrain.hover(100, 2, 0);
            assertTrue(coarseShare() > 0.9);
            terrain.settle();
            assertEquals(0, coarseShare());
        }
    }

    @Test
    void wholeCubesAreNeverTooCoarse() {
        try (var terrain = new Streamed(stage, Units.BLOCK_LEVEL)) {
            terrain.hover(0, 3, 0).setRotation(0, -1);
            terrain.settle();
            assertEquals(0, coarseShare());
            assertTrue(stage.quadsDrawn() > 0);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private static void edit(Streamed terrain, double x, double z, int frame) {
        var ground = new Vector3d(x, Ridges.heightAt(x, z), z);
        terrain.streamer.stamp(
                frame % 10 == 0
                        ? Primitive.sphere(ground, 1, Palette.AIR).withPriority(Priority.CARVE)
                        : Primitive.sphere(ground, 0.5, Meshes.BLUE));
    }

    private static void countHoles(Stage on) {
        on.renderer.configure(on.renderer.config().withHoleCounting(true));
    }

    private static int holes(Stage on) {
        on.draw();
        return on.renderer.stats().holePixels();
    }

    private static int holesAllRound() {
        int sum = 0;
        for (int turn = 0; turn < 6; turn++) {
            stage.camera.setRotation(turn, -0.4);
            sum += holes(stage);
        }
        return sum;
    }

    private static double coarseShare() {
        stage.draw();
        return stage.renderer.stats().coarseShare();
    }

    private int sectionAt(Vector3d point) {
        return shownCaps.keySet().stream()
                .filter(handle -> holds(keys.get(handle), point))
                .findFirst()
                .orElseThrow();
    }

    private static boolean holds(SectionKey key, Vector3d point) {
        return new Vector3d(point).div(key.metres()).floor().equals(key.x(), key.y(), key.z());
    }

    /** Returns the stage's renderer, noting which sections it is told to show. */
    private RenderBackend watched() {
        SectionSink sink =
                proxy(
                        SectionSink.class,
                        (_, method, with) -> {
                            Object result = method.invoke(stage.sink, with);
                            switch (method.getName()) {
                                case "upload" -> keys.put((int) result, (SectionKey) with[0]);
                                case "show" -> shownCaps.put((int) with[0], (int) with[1]);
                                case "hide", "release" -> shownCaps.remove(with[0]);
                                default -> {}
                            }
                            return result;
                        });
        return proxy(
                RenderBackend.class,
                (self, method, with) ->
                        switch (method.getName()) {
                            case "terrainTarget" -> self;
                            case "sections" -> sink;
                            case "equals" -> true;
                            default -> method.invoke(stage.renderer, with);
                        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
