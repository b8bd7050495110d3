package org.ragnavoxel.liquid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.liquid.Pool.AIR;
import static org.ragnavoxel.liquid.Pool.ROCK;
import static org.ragnavoxel.liquid.Pool.WATER;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.liquid.internal.FlowDriver;
import org.ragnavoxel.liquid.internal.MovingLiquids;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.FakeDisk;
import org.ragnavoxel.streaming.Saver;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;

/** A kill leaves the commits so far, so each of those must hold all of the liquid once. */
class LiquidKillTest {
    private static final long POND = 100 * 32 * 40;

    private final FakeDisk disk = new FakeDisk(true);

    @Test
    void aCommitAmidAStreamOfEditsLosesNoDisplacedWaterAndStallsNoUpdate() {
        var workerFree = new CompletableFuture<Boolean>();
        try (var jobs = new JobSystem(1);
                var pool = pond(new LiquidPlugin().withJobs(jobs))) {
            var streamer = pool.engine.world().resource(ChunkStreamer.class);
            var _ = streamer.addFocus(new Vector3d(4, 1, 2));
            pool.run(1);
            // It stands for the edits of each frame, which keep a commit waiting.
            var busy =
                    new ChangeListener() {
                        @Override
                        public void changed(ChangeSet changes) {}

                        @Override
                        public boolean hasFollowUps() {
                            return true;
                        }
                    };
            var _ = pool.terrain().subscribe(busy);
            int first = disk.batches.size();
            var _ =
                    jobs.submitUrgent(
                            () -> workerFree.completeOnTimeout(false, 1, TimeUnit.MINUTES).join());
            pool.fill(210, 64, 110, 220, 74, 120, ROCK);
            pool.engine.step(Pool.STEP);
            pool.fill(230, 64, 110, 240, 74, 120, ROCK);
            var announced = new AtomicBoolean();
            var _ = SavedEntities.of(pool.engine.world()).beforeSave(() -> announced.set(true));
            for (long start = System.nanoTime(); disk.batches.size() == first; ) {
                assertTrue(System.nanoTime() - start < 60_000_000_000L);
                streamer.update(pool.engine.world());
                if (announced.get()) {
                    workerFree.complete(true);
                }
                LockSupport.parkNanos(5_000_000);
            }
            assertTrue(workerFree.join(), "An update waited for the worker");
            assertWholeAfter(List.copyOf(disk.batches));
        }
    }

    @Test
    void everyCommitOfAFloodAndOfItsWritingBackHoldsAllOfTheWater() {
        int first;
        try (var pool = pond(new LiquidPlugin())) {
            first = disk.batches.size();
            Saver saver = pool.engine.world().resource(ChunkStreamer.class).saver();
            pool.fill(300, 64, 100, 301, 100, 132, AIR);
            FlowDriver driver =
                    (FlowDriver)
                            Objects.requireNonNull(
                                    pool.engine.resource(MovingLiquids.class).source);
            long version = -1;
            for (int step = 0; step < 2 || !pool.flow.isStill(); step++) {
                assertTrue(step < 6000);
                pool.engine.step(Pool.STEP);
                if (step == 30 || pool.terrain().version() > version) {
                    version = pool.terrain().version();
                    saver.flush();
                }
                // Unlike awaitSettled, this leaves the frames to write one tile each.
                if (!driver.isSettled()) {
                    driver.awaitProgress();
                }
            }
        }
        List<SaveBatch> all = List.copyOf(disk.batches);
        assertTrue(all.size() >= first + 4, all.size() + " commits");
        for (int count = first + 1; count <= all.size(); count++) {
            assertWholeAfter(all.subList(0, count));
        }
    }

    @Test
    void everyAutosaveOfASceneAndItsLastSaveHoldAllOfTheWater() {
        try (var pool = Pool.scene()) {
            var scene = (VoxelScene) pool.terrain();
            pool.tank(200, 64, 100, 300, 120, 132, 40);
            pool.tank(301, 64, 100, 340, 120, 132, 0);
            pool.settle();
            scene.autosaveTo(disk);
            pool.fill(300, 64, 100, 301, 100, 132, AIR);
            for (int i = 0; i < 3; i++) {
                // It displaces water that no step has looked at yet.
                pool.fill(210 + 20 * i, 64, 110, 220 + 20 * i, 74, 120, ROCK);
                scene.autosave().join();
                pool.run(15);
            }
        }
        assertEquals(4, disk.batches.size());
        var left = ChunkStore.inMemory();
        for (SaveBatch commit : disk.batches) {
            left.write(commit);
            try (var pool = Pool.scene()) {
                pool.engine.terrain().set(VoxelScene.load(left));
                pool.run(1);
                assertEquals(POND, pool.count(WATER) + pool.flow.ledger().unwritten());
            }
        }
    }

    private Pool pond(LiquidPlugin plugin) {
        var pool = Pool.coast(disk, plugin, 0, 0.1);
        pool.tank(200, 64, 100, 300, 120, 132, 40);
        pool.tank(301, 64, 100, 340, 120, 132, 0);
        pool.settle();
        pool.engine.world().resource(ChunkStreamer.class).saver().flush();
        return pool;
    }

    private void assertWholeAfter(List<SaveBatch> commits) {
        var left = ChunkStore.inMemory();
        left.bind(disk.readMeta().orElseThrow());
        commits.forEach(left::write);
        try (var pool = Pool.coast(left, new LiquidPlugin())) {
            pool.settle();
            assertEquals(
                    POND, pool.count(WATER, 0, 0, 0, 512, 256, 256), commits.size() + " commits");
        }
    }
}
