package org.ragnavoxel.objects.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.function.BooleanSupplier;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.RecordingRenderer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.testing.Floor;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.world.VoxelWorld;

/** A blue block is in the picture exactly once in every frame, as terrain or as objects. */
class SwapScheduleTest {
    private static final int RED = 1;
    private static final int BLUE = 2;

    private final Rig rig = new Rig();
    private final RecordingRenderer ground = new RecordingRenderer();
    private final Physics physics = new Physics(rig.world);
    private VoxelWorld terrain;

    /** How many objects the last frame had the block as, or 0 if it was terrain. */
    private long parts;

    @AfterEach
    void close() {
        try (rig;
                var _ = terrain) {
            physics.close();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void throughACutASplitAMergeAnUndoAndARedo(boolean streamed) {
        standBlockOnPost(streamed);
        terrain.checkpoint();
        rig.sections.hasRoom = () -> false;
        cutPost();
        playUntil(() -> physics.stats().debris() == 1, 0);
        playFrames(0);
        rig.sections.hasRoom = () -> true;
        playUntil(() -> parts == 1, 0, 1);

        rig.sections.hasRoom = () -> false;
        physics.carve(new Vector3d(8, 3.125, 8), 0.25);
        playUntil(() -> physics.stats().debris() == 2, 1);
        playFrames(1);
        rig.sections.hasRoom = () -> true;
        playUntil(() -> parts == 2, 1, 2);

        ground.hasRoom = () -> false;
        assertTrue(terrain.undo());
        playFrames(2);
        ground.hasRoom = () -> true;
        playUntil(() -> parts == 0, 2, 0);

        assertTrue(terrain.redo());
        playUntil(() -> parts == 2, 0, 2);

        ground.hasRoom = () -> false;
        physics.flushDebris();
        assertEquals(0, physics.stats().debris());
        playFrames(2);
        ground.hasRoom = () -> true;
        playUntil(() -> parts == 0, 2, 0);
    }

    @Test
    void theTerrainDoesNotWaitForEverForARendererWithNoRoom() {
        standBlockOnPost(false);
        rig.sections.hasRoom = () -> false;
        cutPost();
        for (int frame = 0; isBlueInTerrain(); frame++) {
            assertTrue(frame < 5000);
            playFrame();
        }
        assertEquals(1, physics.stats().debris());
    }

    @Test
    void nothingWaitsForATerrainThatHasClosed() {
        standBlockOnPost(false);
        cutPost();
        playUntil(() -> parts == 1, 0, 1);
        terrain.close();
        assertEquals(List.of(), rig.frame(0, 0));
    }

    private void standBlockOnPost(boolean streamed) {
        rig.camera.setPosition(8, 4, 12);
        if (streamed) {
            var streamer =
                    new ChunkStreamer(
                            new Floor(Rig.PALETTE, 2),
                            StreamingConfig.builder()
                                    .rings(16, 16, 16, 16)
                                    .viewDistanceMetres(16)
                                    .build());
            streamer.attach(ground.backend, rig.camera);
            terrain = streamer;
        } else {
            var scene = new VoxelScene(Rig.PALETTE, 1, 1, 1);
            scene.fillBox(new Vector3i(), new Vector3i(1024, 128, 1024), RED);
            scene.attach(ground.backend, rig.camera);
            terrain = scene;
        }
        var _ = terrain.fillBox(new Vector3i(504, 128, 504), new Vector3i(520, 192, 520), RED);
        var _ = terrain.fillBox(new Vector3i(480, 192, 504), new Vector3i(544, 208, 520), BLUE);
        terrain.awaitSettled(rig.world);
        physics.attach(terrain).configure(physics.config().withGravity(0)).awaitSettled();
    }

    private void playFrames(long expectedParts) {
        int[] frames = {0};
        playUntil(() -> ++frames[0] > 20, expectedParts);
    }

    private void playUntil(BooleanSupplier condition, long... allowedParts) {
        while (!condition.getAsBoolean()) {
            playFrame();
            assertEquals(parts == 0, isBlueInTerrain());
            assertTrue(
                    Arrays.stream(allowedParts).anyMatch(each -> each == parts), parts + " parts");
        }
    }

    private void cutPost() {
        var _ =
                terrain.fillBox(
                        new Vector3i(448, 128, 448), new Vector3i(576, 192, 576), Palette.AIR);
    }

    private void playFrame() {
        physics.awaitWork();
        terrain.update(rig.world);
        parts =
                rig.frame(0.001, 0).stream()
                        .map(drawn -> drawn.now().position())
                        .distinct()
                        .count();
        letWorkersCatchUp();
    }

    private boolean isBlueInTerrain() {
        return ground.shown().stream()
                .flatMapToLong(entry -> Arrays.stream(entry.mesh().quads()))
                .anyMatch(quad -> Quad.id(quad) == BLUE);
    }

    /** With no display to pace them, frames would leave the workers no time. */
    private static void letWorkersCatchUp() {
        JobSystem jobs = JobSystem.global();
        var everyone = new Phaser(jobs.workers() + 1);
        for (int worker = 0; worker < jobs.workers(); worker++) {
            var _ = jobs.submit(everyone::arriveAndAwaitAdvance);
        }
        everyone.arriveAndAwaitAdvance();
    }
}
