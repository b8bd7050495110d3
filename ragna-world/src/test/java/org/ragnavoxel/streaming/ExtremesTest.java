package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.streaming.VoxelSample.Accuracy;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.world.internal.hooks.WorldView;

/** A streamer behind large edits, deep down, at the ends of the world, and under other threads. */
class ExtremesTest {
    @Test
    void aStreamOfLargeStampsAndSingleVoxelsNeverFallsBehind() {
        try (var rig = new Rig(new Hills(3))) {
            rig.settle();
            List<CompletableFuture<?>> edits = new ArrayList<>();
            for (int frame = 0; frame < 40; frame++) {
                for (int stamp = 0; stamp < 3; stamp++) {
                    edits.add(rig.streamer.stamp(EditTest.ball(8, 8, 2, (frame + stamp) % 3)));
                    for (int i = 0; i < 100; i++) {
                        edits.add(rig.streamer.setVoxel(8 * i, 1000, 8 * frame, 1 + stamp % 2));
                    }
                }
                rig.update();
                rig.workers.runAll();
                edits.removeIf(CompletableFuture::isDone);
                assertTrue(edits.size() <= 2 * 303, edits.size() + " wait in frame " + frame);
            }
            rig.settle();
            assertEquals(1, rig.streamer.voxelAt(792, 1000, 312));
        }
    }

    @Test
    void aSourceWithNoClassifyIsSolidAndCanBeMinedAtAnyDepth() {
        try (var rig = new Rig(new Hills(2))) {
            rig.settle();
            assertEquals(
                    new VoxelSample(1, Accuracy.COARSE), rig.streamer.sample(0, -64 * 9000, 0));
            assertTrue(rig.streamer.overlaps(new Vector3d(0, -50, 0), new Vector3d(1, -49, 1)));
            for (double depth : new double[] {20, 3000, 32_999_990}) {
                var at = new Vector3d(8, -depth, 8);
                rig.camera.setPosition(at);
                rig.settle();
                int y = Units.voxelAt(-depth);
                assertEquals(new VoxelSample(1, Accuracy.EXACT), rig.streamer.sample(512, y, 512));
                assertTrue(rig.streamer.stamp(Primitive.sphere(at, 1, Palette.AIR)).isDone());
                rig.settle();
                assertEquals(
                        1,
                        rig.streamer
                                .raycast(at, new Vector3d(0, -1, 0), 9)
                                .orElseThrow()
                                .distance(),
                        0.1);
                assertTrue(
                        rig.renderer.shown().stream()
                                .anyMatch(
                                        entry ->
                                                entry.key().level() == 2
                                                        && entry.key().y() == y >> 8));
            }
            rig.standAt(8, 8);
            rig.settle();
            assertTrue(rig.streamer.stats().residentChunks() < 200);
            assertEquals(0, rig.streamer.voxelAt(512, -64 * 3000, 512));
        }
    }

    @Test
    void theEndsOfTheWorldStreamAndTakeEditsAndWhatLiesPastThemIsRefused() {
        double end = Units.WORLD_LIMIT_METRES;
        var config = Rig.small().rings(0, 20, 40, 80).viewDistanceMetres(16_000).cellPixels(16);
        try (var rig = new Rig(new ReferenceWorld(1), config, ChunkStore.inMemory())) {
            ChunkStreamer streamer = rig.streamer;
            for (int sign = -1; sign <= 1; sign += 2) {
                rig.camera.setPosition(sign * end, 30, -sign * end);
                rig.settle();
                int last = Units.voxelAt(sign * end);
                streamer.setVoxel(last, last, -last, sign > 0 ? 1 : 0);
                rig.settle();
                assertEquals(
                        sign > 0 ? 1 : 0,
                        streamer.snapshot()
                                .read(Region.cube(0, last, last, -last, 8))
                                .get(last, last, -last));
                int beyond = sign > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE;
                assertThrows(
                        IllegalArgumentException.class, () -> streamer.setVoxel(beyond, 0, 0, 1));
                assertThrows(
                        IllegalArgumentException.class,
                        () -> streamer.fillSphere(new Vector3i(0, beyond, 0), 3, 1));
                assertEquals(Palette.AIR, streamer.voxelAt(beyond, Integer.MAX_VALUE, beyond));
            }
            assertThrows(
                    IllegalArgumentException.class,
                    () -> streamer.stamp(Primitive.sphere(new Vector3d(end, 0, 0), 30, 1)));
        }
    }

    @Test
    void anEditWhoseMeshFailedIsShownOnceTheSourceWorksAgain() {
        boolean[] broken = {false};
        var source =
                new Hills(2) {
                    @Override
                    public void generate(VolumeBuilder out) {
                        if (broken[0]) {
                            throw new ArithmeticException();
                        }
                        super.generate(out);
                    }
                };
        Primitive hole = EditTest.ball(15, 8, 0.9, Palette.AIR);
        try (var rig = new Rig(source)) {
            rig.standAt(13, 8);
            rig.settle();
            broken[0] = true;
            assertTrue(rig.streamer.stamp(hole).isDone());
            assertThrows(TerrainException.class, rig::settle);
            broken[0] = false;
            for (int reported = 0; !rig.streamer.settled(); reported++) {
                assertTrue(reported < 50);
                try {
                    rig.settle();
                } catch (TerrainException _) {
                    // Each job that failed is reported by one update.
                }
            }
            assertEquals(List.of(), new Expected(source).with(hole).wrongIn(rig.renderer));
        }
    }

    @Test
    void joiningAllOfOnTheStreamersThreadThrowsAndLosesNoEdit() {
        try (var rig = new Rig(new Hills(3))) {
            var both =
                    CompletableFuture.allOf(
                            rig.streamer.setVoxel(0, 64, 0, 0).thenApply(List::size),
                            rig.streamer.setVoxel(9999, 64, 0, 0));
            String message = assertThrows(CompletionException.class, both::join).getMessage();
            assertTrue(message.contains("flushEdits"), message);
            rig.streamer.flushEdits();
            assertEquals(2, rig.streamer.version());
        }
    }

    @Test
    void thePlayRangeOutlastsAnyBudget() {
        var config =
                Rig.small()
                        .rings(40, 60, 100, 200)
                        .voxelHeightMetres(16)
                        .memoryBudgetBytes(1 << 20);
        try (var rig = new Rig(new Hills(2), config, ChunkStore.inMemory())) {
            rig.settle();
            assertEquals(Accuracy.UNKNOWN, rig.streamer.sample(64 * 50, 64, 512).accuracy());
            for (int x : new int[] {-7, 23}) {
                assertEquals(Accuracy.EXACT, rig.streamer.sample(64 * x, 64, 512).accuracy());
            }
        }
    }

    @Test
    void everyPartOfAStreamerRefusesAnotherThread() {
        try (var rig = new Rig(new Hills(6))) {
            ChunkStreamer streamer = rig.streamer;
            Focus focus = streamer.addFocus(new Vector3d());
            rig.settle();
            Entity chunk = rig.world.query(ChunkCoord.class).entities().iterator().next();
            ChunkMeshRef mesh = rig.world.ref(chunk, ChunkMeshRef.class);
            ChunkCollider collider = rig.world.ref(chunk, ChunkCollider.class);
            WorldView view = streamer.view().orElseThrow();
            List<Runnable> calls =
                    List.of(
                            () -> streamer.setVoxel(0, 0, 0, 1),
                            () -> streamer.stamp(EditTest.ball(0, 0, 1, 1)),
                            () -> streamer.subscribe(_ -> {}),
                            () -> streamer.addFocus(new Vector3d()),
                            () -> streamer.invalidate(new ChunkCoord(0, 0, 0)),
                            () -> focus.setPosition(new Vector3d()),
                            streamer::checkpoint,
                            streamer::undo,
                            streamer::snapshot,
                            streamer::flushEdits,
                            streamer::settled,
                            streamer::awaitWork,
                            streamer::close,
                            streamer.saver()::flush,
                            streamer.stats()::laggingChunks,
                            focus::close,
                            mesh::quads,
                            collider::tiles,
                            view::shownVersion);
            for (Runnable call : calls) {
                var other = CompletableFuture.runAsync(call, Thread.ofPlatform()::start);
                String message = assertThrows(CompletionException.class, other::join).getMessage();
                assertTrue(message.contains("belongs to the thread"), message);
            }
        }
    }
}
