package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.testing.Floor;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/**
 * A block of wood on a post is cut loose. Every frame that an application hands to the renderer has
 * the wood exactly once: in the terrain, or as an object.
 */
class PieceAndHoleTest {
    private static final int ROCK = 1;
    private static final int WOOD = 2;
    private static final int MOST_FRAMES = 100_000;
    private static final Palette PALETTE =
            Palette.of(
                    Material.builder("rock").density(2500).build(),
                    Material.builder("wood").density(600).build());
    private static final Primitive POST =
            Primitive.box(new Vector3d(8, 2.5, 8), new Vector3d(0.5, 1, 0.5), ROCK);
    private static final Primitive BLOCK =
            Primitive.box(new Vector3d(8, 3.5, 8), new Vector3d(1, 1, 1), WOOD);

    @AutoClose private final RecordingApplication app = new RecordingApplication();

    @ParameterizedTest
    @CsvSource({"scene, stamp", "scene, carve", "streamer, stamp", "streamer, carve"})
    void aPieceAppearsInTheFrameOfItsHoleAndLeavesInThatOfItsReturn(String terrain, String cut)
            throws InterruptedException {
        boolean streamed = terrain.equals("streamer");
        app.start();
        app.camera().setPosition(8, 4, 11);
        if (streamed) {
            app.stream(
                    new Floor(PALETTE, 2),
                    StreamingConfig.builder().rings(16, 16, 16, 16).viewDistanceMetres(16).build());
        } else {
            app.show(new VoxelScene(PALETTE, 1, 1, 1));
            app.scene().fillBox(new Vector3i(), new Vector3i(1024, 128, 1024), ROCK);
        }
        stamp(streamed, PrimitiveSet.of(POST, BLOCK));
        assertTrue(app.awaitSettled());
        app.physics();
        assertTrue(app.awaitSettled() && isWoodInTerrain());

        if (cut.equals("stamp")) {
            stamp(streamed, PrimitiveSet.of(POST.withPriority(Priority.CARVE)));
        } else {
            app.physics().carve(new Vector3d(8, 2.5, 8), 0.45);
        }
        drawUntil("the piece appears", this::isWoodAnObject);

        app.physics().configure(app.physics().config().withMaxDebris(0));
        drawUntil("the piece is terrain again", this::isWoodInTerrain);
    }

    private void drawUntil(String what, BooleanSupplier condition) throws InterruptedException {
        for (int frame = 0; frame < MOST_FRAMES && !condition.getAsBoolean(); frame++) {
            app.frame(0.01);
            assertNotEquals(isWoodInTerrain(), isWoodAnObject(), "frame " + frame + ": " + what);
            letWorkersCatchUp();
        }
        assertTrue(condition.getAsBoolean(), what);
    }

    /** With no display to pace them, frames would leave the workers no time. */
    private static void letWorkersCatchUp() throws InterruptedException {
        JobSystem jobs = JobSystem.global();
        var everyone = new CountDownLatch(jobs.workers());
        for (int worker = 0; worker < jobs.workers(); worker++) {
            var _ =
                    jobs.submit(
                            () -> {
                                everyone.countDown();
                                everyone.await();
                                return null;
                            });
        }
        everyone.await();
    }

    private void stamp(boolean streamed, PrimitiveSet shapes) {
        if (streamed) {
            var _ = app.streamer().stamp(shapes);
        } else {
            app.scene().stamp(shapes);
        }
    }

    private boolean isWoodInTerrain() {
        return app.backend.shown.stream().anyMatch(this::hasWood);
    }

    private boolean isWoodAnObject() {
        return app.backend.actors.instances.stream().anyMatch(drawn -> hasWood(drawn.section()));
    }

    private boolean hasWood(int section) {
        return Arrays.stream(app.backend.meshes.get(section).quads())
                .anyMatch(quad -> Quad.id(quad) == WOOD);
    }
}
