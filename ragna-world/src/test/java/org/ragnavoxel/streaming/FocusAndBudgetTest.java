package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.streaming.StreamingStats.Phase;
import org.ragnavoxel.streaming.VoxelSample.Accuracy;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;

class FocusAndBudgetTest {
    private static void serve(Rig rig) {
        for (rig.streamer.update(rig.world);
                !rig.streamer.settled();
                rig.streamer.update(rig.world)) {
            rig.workers.runAll();
        }
    }

    private static Accuracy accuracyAt(Rig rig, int metres) {
        return rig.streamer.sample(metres * 64, 64, 8 * 64).accuracy();
    }

    @Test
    void aServerKeepsRingsAroundEachFocusAndMeshesNothing() {
        try (var rig = new Rig(new Hills(2))) {
            rig.streamer.addFocus(new Vector3d(8, 8, 8));
            Focus second = rig.streamer.addFocus(new Vector3d(1000, 8, 8));
            serve(rig);
            assertEquals(Accuracy.EXACT, accuracyAt(rig, 8));
            assertEquals(Accuracy.EXACT, accuracyAt(rig, 1000));
            assertEquals(Accuracy.COARSE, accuracyAt(rig, 1040));
            assertEquals(Accuracy.UNKNOWN, accuracyAt(rig, 500));
            assertTrue(rig.streamer.overlaps(new Vector3d(1000, 1, 8), new Vector3d(1001, 2, 9)));
            assertEquals(0, rig.streamer.stats().totalMs(Phase.MESHING));
            assertTrue(rig.streamer.stats().totalMs(Phase.GENERATING) > 0);

            second.setPosition(new Vector3d(1048, 8, 8));
            serve(rig);
            assertEquals(Accuracy.EXACT, accuracyAt(rig, 1048));
            second.close();
            serve(rig);
            assertEquals(Accuracy.UNKNOWN, accuracyAt(rig, 1048));
            assertEquals(Accuracy.EXACT, accuracyAt(rig, 8));
        }
    }

    @Test
    void aVoxelFallsBackToClassification() {
        var source =
                new Hills(2) {
                    @Override
                    public int classify(Region region) {
                        return region.maxY() <= 0 ? 1 : VoxelVolume.MIXED;
                    }
                };
        try (var rig = new Rig(source)) {
            assertEquals(new VoxelSample(1, Accuracy.EXACT), rig.streamer.sample(1 << 30, -5, 0));
            assertEquals(new VoxelSample(0, Accuracy.UNKNOWN), rig.streamer.sample(1 << 30, 5, 0));
            rig.settle();
            assertEquals(new VoxelSample(0, Accuracy.EXACT), rig.streamer.sample(0, 5000, 0));
        }
    }

    @Test
    void holdoutsSayWhatTheyWaitFor() {
        try (var rig = new Rig(new Hills(2), Rig.small().maxJobs(3), ChunkStore.inMemory())) {
            rig.update();
            assertEquals(3, rig.workers.queued());
            List<Holdout> near = rig.streamer.unsettled(0);
            assertTrue(
                    near.stream()
                            .anyMatch(
                                    each ->
                                            each.need() == Holdout.Need.FIRST_MESH
                                                    && each.waitsFor() == Holdout.Wait.A_WORKER));
            assertTrue(
                    near.stream()
                            .anyMatch(
                                    each ->
                                            each.need() == Holdout.Need.DATA
                                                    && each.waitsFor() == Holdout.Wait.ITS_TURN));
            assertTrue(rig.streamer.unsettled(100).size() > near.size());
            assertTrue(
                    rig.streamer.stats().generatingJobs() > 0
                            && rig.streamer.stats().meshingJobs() > 0);
            rig.settle();
            assertEquals(List.of(), rig.streamer.unsettled(1e9));

            rig.standAt(40, 8);
            rig.update();
            assertTrue(rig.streamer.stats().laggingChunks() > 0);
            rig.settle();
            assertEquals(0, rig.streamer.stats().laggingChunks());
        }
    }

    @Test
    void anUpdateKeepsToItsUploadAndResidencyBudgets() {
        var config = Rig.small().uploadBytesPerUpdate(1).chunksPerUpdate(1);
        try (var rig = new Rig(new Hills(6), config, ChunkStore.inMemory())) {
            do {
                int uploads = rig.renderer.uploads;
                int chunks = rig.streamer.stats().residentChunks();
                rig.workers.runAll();
                rig.update();
                assertTrue(rig.renderer.uploads <= uploads + 1);
                assertTrue(rig.streamer.stats().residentChunks() <= chunks + 1);
            } while (!rig.streamer.settled());
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 96})
    void chunksWithinTheLookAheadComeBeforeNearerOnesAndThinningComesLast(double aheadMetres) {
        List<Region> order = new ArrayList<>();
        var source =
                new Hills(3) {
                    @Override
                    public void generate(VolumeBuilder out) {
                        order.add(out.region());
                        super.generate(out);
                    }
                };
        try (var rig =
                new Rig(
                        source,
                        Rig.small().maxJobs(1).lookAhead(1.5, aheadMetres),
                        ChunkStore.inMemory())) {
            Focus focus = rig.streamer.addFocus(new Vector3d(8, 8, 8));
            for (int frame = 1; frame <= 20; frame++) {
                focus.setPosition(new Vector3d(frame - 12, 8, 8));
                rig.pass(1.0 / 60);
                rig.streamer.update(rig.world);
            }
            serve(rig);
            assertEquals(aheadMetres > 0, indexOf(order, 4, 0, 6) < indexOf(order, 0, 2, 5));
            assertTrue(indexOf(order, 0, 2, 5) < indexOf(order, -4, 0, 6));

            order.clear();
            focus.setPosition(new Vector3d(72, 8, 8));
            serve(rig);
            assertTrue(indexOf(order, 9, 0, 6) < indexOf(order, 0, 0, 6));
        }
    }

    private static int indexOf(List<Region> order, int x, int z, int level) {
        int index = order.indexOf(Region.ofChunk(new ChunkCoord(x, 0, z), level));
        assertTrue(index >= 0);
        return index;
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.1})
    void wobblingOnARingsEdgeStartsNoWorkUnlessThereIsNoHysteresis(double hysteresis) {
        var config = Rig.small().rings(0, 100, 100, 100).hysteresis(hysteresis);
        try (var rig = new Rig(new Hills(3), config, ChunkStore.inMemory())) {
            Focus focus = rig.streamer.addFocus(new Vector3d(8, 8, 8));
            for (int swing = 0; swing < 10; swing++) {
                focus.setPosition(new Vector3d(8 + 6 * (swing % 2), 8, 8));
                rig.streamer.update(rig.world);
                assertEquals(swing >= 2 && hysteresis > 0, rig.streamer.settled());
                serve(rig);
            }
        }
    }

    @Test
    void pastTheMemoryBudgetDetailGoesFromTheOutsideIn() {
        long budget = 3 << 20;
        var config =
                Rig.small().rings(60, 60, 100, 200).playRadiusMetres(4).memoryBudgetBytes(budget);
        try (var rig = new Rig(new Hills(2), config, ChunkStore.inMemory())) {
            rig.streamer.addFocus(new Vector3d(8, 8, 8));
            serve(rig);
            assertTrue(rig.streamer.stats().memoryBytes() <= budget);
            assertTrue(rig.streamer.stats().memoryBytes() > budget / 2);
            assertEquals(Accuracy.EXACT, accuracyAt(rig, 8));
            int reach = (int) (200 * rig.streamer.stats().ringScale());
            assertEquals(Accuracy.COARSE, accuracyAt(rig, reach));
            assertEquals(Accuracy.UNKNOWN, accuracyAt(rig, 190));
            rig.streamer.update(rig.world);
            assertTrue(rig.streamer.settled());
        }
    }

    @Test
    void theRingsGrowBackWhereThereIsRoom() {
        var budget = new MemoryBudget(1000);
        assertTrue(budget.review(1200, false, true, false));
        assertFalse(budget.review(1200, true, true, false));
        assertFalse(budget.review(300, false, false, false));
        budget.movedOn();
        assertTrue(budget.review(300, false, false, false));
        assertEquals(1, budget.scale(), 1e-9);
    }

    @Test
    void aChunksEntityLeadsToItsSections() {
        try (var rig = new Rig(new Hills(2))) {
            rig.settle();
            for (Entity entity : rig.world.query(ChunkCoord.class).entities()) {
                ChunkCoord coord = rig.world.get(entity, ChunkCoord.class);
                ChunkMeshRef mesh = rig.world.ref(entity, ChunkMeshRef.class);
                assertTrue(mesh.sections() > 0 && mesh.quads() > 0);
                if (coord.equals(new ChunkCoord(0, 0, 0))) {
                    assertEquals(2, mesh.finestLevel());
                } else if (coord.x() == 5) {
                    assertTrue(mesh.finestLevel() > 4 && mesh.sections() == 1);
                }
            }
        }
    }

    @Test
    void anotherThreadIsRefused() {
        try (var rig = new Rig(new Hills(2))) {
            Throwable failure =
                    assertThrows(
                            RuntimeException.class,
                            CompletableFuture.runAsync(rig::update, Thread.ofPlatform()::start)
                                    ::join);
            assertTrue(failure.getMessage().contains("belongs to the thread"));
        }
    }
}
