package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.Vma;
import org.lwjgl.util.vma.VmaTotalStatistics;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.scene.VoxelScene;

/** Streamed worlds and scenes on the real renderer: far from zero, for long, and two at once. */
@SuppressWarnings("try") // The order of closing is under test.
class StreamingTest {
    /** The first multiple of the colour patterns' 16,384 m that is past 1,000 km. */
    private static final int FAR_METRES = 62 * 16_384;

    @Test
    void aRepeatingWorldLooksTheSameAThousandKilometresAway() {
        // The clouds do not repeat with this world.
        RendererConfig clear = RendererConfig.defaults().withEffect(Effect.CLOUDS, false);
        try (var stage = new Stage(Quality.MEDIUM, Tuning.DEFAULT, clear)) {
            int[] home = pictureAt(stage, 0, 0);
            assertTrue(Arrays.stream(home).distinct().count() > 300);
            assertArrayEquals(home, pictureAt(stage, FAR_METRES, -FAR_METRES));
        }
    }

    @Test
    void aRebaseChangesNoPixel() {
        try (var stage = Stage.lit(Quality.MEDIUM);
                var terrain = new Streamed(stage, 0)) {
            terrain.hover(600.3, 2, -77.7).setRotation(1, -0.4);
            terrain.settle();
            int[] before = Pixels.all(stage.draw());
            stage.renderer.setOrigin(600, 9, -78);
            terrain.streamer.applyOrigin(terrain.world, stage.renderer);
            terrain.update();
            assertTrue(terrain.streamer.settled());
            assertArrayEquals(before, Pixels.all(stage.draw()));
            assertTrue(stage.quadsDrawn() > 1000);
        }
    }

    @Test
    void memoryLevelsOffOverFiftyKilometresAndClosingFreesIt() {
        try (var stage =
                new Stage(Quality.LOW, new Tuning(1 << 20, 1 << 20, Long.MAX_VALUE, true))) {
            try (var terrain = new Streamed(stage, 3)) {
                Memory early = fly(stage, terrain, 0, 10_240);
                Memory late = fly(stage, terrain, 10_240, 51_200);
                String both = early + " and then " + late;
                assertTrue(late.heap < early.heap + (4 << 20), both);
                assertTrue(late.offHeap < early.offHeap + (1 << 20), both);
                assertTrue(late.gpu <= early.gpu + (2 << 20), both);
                assertTrue(late.quads < 1.1 * early.quads, both);

                terrain.streamer.close();
                assertEquals(0, terrain.world.stats().entities());
                assertEquals(0, stage.renderer.stats().quadsResident());
            }
            // As the stage closes, the validation layers report any buffer that is left.
        }
    }

    @Test
    void aRendererDrawsOneWorldAtATime() {
        try (var stage = new Stage(Quality.LOW);
                var scene = scene();
                var otherScene = scene();
                var terrain = new Streamed(stage, 6);
                var otherTerrain = new Streamed(stage, 6)) {
            terrain.hover(8, 3, 8).setRotation(0, -1);
            terrain.settle();
            int[] alone = Pixels.all(stage.draw());
            assertRefused(otherTerrain::update);
            assertRefused(() -> otherScene.attach(stage.renderer, stage.camera));
            otherTerrain.close();
            assertRefused(() -> scene.attach(stage.renderer, stage.camera));
            assertArrayEquals(alone, Pixels.all(stage.draw()));

            terrain.close();
            scene.attach(stage.renderer, stage.camera);
            scene.syncAll();
            assertRefused(() -> otherScene.attach(stage.renderer, stage.camera));
            assertEquals(Meshes.GREEN, Pixels.idOf(Pixels.centre(stage.look(8, 5, 8, 8, 0, 8))));
        }
    }

    @Test
    void aWorldMayBeClosedAfterItsRenderer() {
        try (var stage = new Stage(Quality.LOW);
                var terrain = new Streamed(stage, 3)) {
            terrain.settle();
            terrain.hover(200, 2, 0);
            terrain.update();
            stage.close();
            terrain.streamer.close();
            assertEquals(0, terrain.world.stats().entities());
        }
        try (var stage = new Stage(Quality.LOW);
                var scene = scene()) {
            scene.attach(stage.renderer, stage.camera);
            scene.syncAll();
            assertTrue(stage.renderer.stats().quadsResident() > 0);
            stage.close();
        }
    }

    private record Memory(long heap, long offHeap, long gpu, long quads) {}

    /** Outruns the streamer for most of the way, so that work is cancelled as well as finished. */
    private static Memory fly(Stage stage, Streamed terrain, int fromMetres, int toMetres) {
        for (int x = fromMetres + 16; x <= toMetres; x += 16) {
            terrain.hover(x, 3, 0);
            terrain.update();
            stage.renderer.submitUploads();
            if (x % 1024 == 0) {
                terrain.settle();
                stage.draw();
            } else {
                terrain.streamer.awaitWork();
            }
        }
        System.gc();
        long buffers =
                ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                        .mapToLong(BufferPoolMXBean::getMemoryUsed)
                        .sum();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var gpu = VmaTotalStatistics.calloc(stack);
            Vma.vmaCalculateStatistics(stage.renderer.gpu().memory().allocator(), gpu);
            return new Memory(
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                    buffers + terrain.world.stats().nativeBytes(),
                    gpu.total().statistics().allocationBytes(),
                    stage.renderer.stats().quadsResident());
        }
    }

    private static int[] pictureAt(Stage stage, int x, int z) {
        try (var terrain = new Streamed(stage, 0)) {
            terrain.hover(x + 0.375, 2, z + 0.625).setRotation(1, -0.4);
            terrain.settle();
            return Pixels.all(stage.draw());
        }
    }

    private static VoxelScene scene() {
        var scene = new VoxelScene(Meshes.PALETTE, 1, 1, 1);
        scene.fillBox(new Vector3i(), new Vector3i(1024, 64, 1024), Meshes.GREEN);
        return scene;
    }

    private static void assertRefused(Executable call) {
        String message = assertThrows(IllegalStateException.class, call).getMessage();
        assertTrue(message.contains("already draws"), message);
    }
}
