package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
import static org.ragnavoxel.vulkan.internal.MadeUpDevice.LOCAL;
import static org.ragnavoxel.vulkan.internal.MadeUpDevice.MIB;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.internal.Bitmap;
import org.ragnavoxel.render.internal.OverlayList;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/** The budget of GPU memory, judged by what a made-up device is asked to allocate. */
class MemoryTest {
    private static final int BALLAST_QUADS = 1 << 17;

    @Test
    void aCapOfOneGibibyteHoldsA4kPictureAndAllTheMeshesThatAreOffered() {
        try (var device = MadeUpDevice.card(8192 * MIB).withoutPixels();
                var stage = stage(3840, 2160, 1024 * MIB)) {
            RenderStats stats = stage.renderer.stats();
            assertEquals(1024 * MIB, stats.memoryBudgetBytes());
            assertTrue(fill(stage).size() > 200);
            for (double scale : new double[] {1, 0.3, 0.45, 1}) {
                stage.renderer.configure(stage.renderer.config().withRenderScale(scale));
                draw(stage, 1);
                assertEquals(device.usedBytes(), stats.memoryBytes());
                assertEquals(Math.min(scale, 0.5), stage.renderer.renderScale(), 0.051);
            }
            assertTrue(device.peakBytes() <= 1024 * MIB, device.peakBytes() / MIB + " MiB");
            assertTrue(device.peakBytes() > 768 * MIB, device.peakBytes() / MIB + " MiB");
        }
    }

    @Test
    void aCardWith256MegabytesDrawsSmallerAndSpillsNothing() {
        try (var device = MadeUpDevice.card(256 * MIB).withoutPixels();
                var stage = stage(1920, 1080, Long.MAX_VALUE)) {
            assertTrue(fill(stage).size() >= 40);
            draw(stage, 3);
            assertEquals(1080, stage.renderer.capture().height());
            assertEquals(0.35, stage.renderer.renderScale(), 0.051);
            assertTrue(device.peakBytes() <= 0.8 * 256 * MIB, device.peakBytes() / MIB + " MiB");
            // Only the staging ring and the small buffers beside it are the host's.
            assertTrue(device.usedBytes() - device.usedBytes(LOCAL) < 24 * MIB);
        }
    }

    @Test
    void anIntegratedGpuIsNotHeldToItsLocalHeapOf256Megabytes() {
        try (var device =
                        new MadeUpDevice(
                                        VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                                        256 * MIB,
                                        768 * MIB)
                                .withoutPixels();
                var stage = stage(1920, 1080, Long.MAX_VALUE)) {
            stage.renderer.configure(Stage.plain().withRenderScale(0.65));
            assertTrue(fill(stage).size() > 400);
            draw(stage, 1);
            assertEquals(0.65, stage.renderer.renderScale());
            assertTrue(device.peakBytes() <= 0.8 * 1024 * MIB, device.peakBytes() / MIB + " MiB");
        }
    }

    @Test
    void aDriverThatPromisesMoreThanItHasLowersTheDetailAndEndsNothing() {
        try (var device = MadeUpDevice.card(4096 * MIB).withoutPixels();
                var stage = stage(64, 64, Long.MAX_VALUE)) {
            draw(stage, 1);
            device.refuseLocalAbove(200 * MIB);
            assertTrue(fill(stage).size() > 100);
            assertTrue(stage.sink.affordableDetail() < 1);
            draw(stage, 1);
            assertTrue(device.usedBytes() - device.usedBytes(LOCAL) < 48 * MIB, "meshes spilled");
        }
    }

    @Test
    void thePictureFollowsTheDriversBudgetDownAndUp() {
        try (var device = MadeUpDevice.card(8192 * MIB).withBudget(2000 * MIB).withoutPixels();
                var stage = stage(2560, 1440, Long.MAX_VALUE)) {
            draw(stage, 1);
            assertEquals(1800 * MIB, stage.renderer.stats().memoryBudgetBytes());
            assertEquals(1, stage.renderer.renderScale());
            device.withBudget(300 * MIB);
            draw(stage, 20);
            assertTrue(device.usedBytes() <= 270 * MIB, device.usedBytes() / MIB + " MiB");
            device.withBudget(2000 * MIB);
            draw(stage, 20);
            assertEquals(1, stage.renderer.renderScale());
        }
    }

    @Test
    void meshesMoveOutOfThePagesThatAFallingBudgetTakesAndLookTheSame() {
        try (var device = MadeUpDevice.card(8192 * MIB).withBudget(320 * MIB);
                var stage = stage(Stage.WIDTH, Stage.HEIGHT, Long.MAX_VALUE)) {
            stage.renderer.configure(Stage.plain().withEffect(Effect.SHADOWS, true));
            List<Integer> ballast = fill(stage);
            // That leaves room in the last page alone, which is the first to go.
            ballast.subList(ballast.size() - 8, ballast.size()).forEach(stage.sink::release);
            ballast.subList(ballast.size() - 8, ballast.size()).clear();
            draw(stage, 2);
            try (var yard = new Yard(stage)) {
                yard.box(7, 1, 7, 9, 4, 9, Meshes.RED);
                int[] before = Pixels.all(yard.look(8, 7, 15, 8, 1, 8));
                device.withBudget(150 * MIB);
                for (int frame = 0; frame < 20 && stage.sink.affordableDetail() == 1; frame++) {
                    draw(stage, 1);
                }
                assertTrue(stage.sink.affordableDetail() < 1);
                ballast.forEach(stage.sink::release);
                draw(stage, 24);
                assertTrue(device.usedBytes() <= 135 * MIB, device.usedBytes() / MIB + " MiB");
                assertArrayEquals(before, Pixels.all(stage.draw()));
            }
        }
    }

    @Test
    void theOverlaysImagesTakeTheirRoomFromThePicture() {
        try (var device = MadeUpDevice.card(8192 * MIB).withoutPixels();
                var stage = stage(1920, 1080, 256 * MIB)) {
            draw(stage, 1);
            double before = stage.renderer.renderScale();
            stage.renderer
                    .overlay()
                    .addBitmap(
                            OverlayList.IMAGE,
                            -1,
                            0,
                            0,
                            8,
                            8,
                            Bitmap.ofColours(2400, 2400, new int[2400 * 2400]));
            draw(stage, 3);
            assertTrue(stage.renderer.renderScale() < before);
            assertTrue(device.usedBytes() <= 256 * MIB, device.usedBytes() / MIB + " MiB");
        }
    }

    private static Stage stage(int width, int height, long limit) {
        return new Stage(
                Stage.request(width, height, Quality.LOW, limit),
                Tuning.DEFAULT,
                Stage.plain().withRenderScale(1));
    }

    private static void draw(Stage stage, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            stage.renderer.drawFrame(stage.camera);
            stage.renderer.flush();
        }
    }

    /** Uploads hidden meshes of 1 MiB until there is no room, and returns their handles. */
    private static List<Integer> fill(Stage stage) {
        int[] groups = new int[SectionMesh.GROUPS + 1];
        Arrays.fill(groups, 1, groups.length, BALLAST_QUADS);
        var mesh = new SectionMesh(new long[BALLAST_QUADS], groups, 0, 64);
        List<Integer> handles = new ArrayList<>();
        for (int handle;
                (handle = stage.sink.upload(new SectionKey(0, 99, 99, 99), mesh))
                        != SectionSink.NO_ROOM; ) {
            handles.add(handle);
            stage.renderer.submitUploads();
            stage.renderer.flush();
        }
        return handles;
    }
}
