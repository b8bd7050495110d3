package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.UndoAction;

/** The edits that wait for workers: none is lost or held up, whatever happens around it. */
class PendingEditTest {
    private static final Palette PALETTE =
            Palette.of(Material.of("rock", 1), Material.of("brick", 2));

    private record Plain(int finestLevel, Palette palette, AtomicInteger failures)
            implements TerrainSource {
        Plain(int finestLevel) {
            this(finestLevel, PALETTE, new AtomicInteger());
        }

        @Override
        public void generate(VolumeBuilder out) {
            out.fillBelow(0, 1);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(0, 0);
        }

        @Override
        public int classify(Region region) {
            if (failures.getAndDecrement() > 0) {
                throw new IllegalStateException("not now");
            }
            return VoxelVolume.MIXED;
        }
    }

    private static void serveUntil(Rig rig, CompletableFuture<?> future) {
        for (int i = 0; i < 10_000 && !future.isDone(); i++) {
            rig.workers.runAll();
            rig.streamer.update(rig.world);
        }
        assertTrue(future.isDone());
    }

    private static void settle(Rig rig) {
        do {
            rig.workers.runAll();
            rig.streamer.update(rig.world);
        } while (!rig.streamer.settled());
    }

    @Test
    void aSourceThatThrowsAsAnEditStartsStrandsNoEdit() {
        var source = new Plain(3);
        try (var rig = new Rig(source)) {
            var edit = rig.streamer.setVoxel(0, 0, 0, 2);
            // The streamer remembers what the source has said, and else would not ask again.
            rig.streamer.invalidate(new ChunkCoord(0, 0, 0));
            source.failures.set(1);
            serveUntil(rig, edit);
            assertTrue(source.failures.get() <= 0, "the source has thrown");
            assertEquals(2, rig.streamer.voxelAt(0, 0, 0));
        }
    }

    @Test
    void aDigPassesEditsThatMightFillTheHeap() {
        try (var rig = new Rig(new Plain(0), Rig.small().maxJobs(4), ChunkStore.inMemory())) {
            rig.streamer.addFocus(new Vector3d(8, 0, 8));
            settle(rig);
            List<CompletableFuture<?>> large = new ArrayList<>();
            for (int x : new int[] {1 << 20, 1 << 21}) {
                large.add(
                        rig.streamer.fillBox(
                                new Vector3i(x, 0, 0), new Vector3i(x + 8192, 8192, 8192), 0));
            }
            serveUntil(rig, rig.streamer.stamp(Primitive.sphere(new Vector3d(8, 0, 8), 2, 0)));
            assertFalse(large.getFirst().isDone());
            serveUntil(rig, large.getLast());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thousandsOfCallbacksMayEachWaitForEdits(boolean join) {
        try (var rig = new Rig(new Plain(6))) {
            ChunkStreamer world = rig.streamer;
            List<CompletableFuture<?>> callbacks = new ArrayList<>();
            for (int i = 0; i < 5000; i++) {
                int x = 1024 * i;
                Runnable wait =
                        join ? () -> world.setVoxel(x, 0, 5000, 2).join() : world::flushEdits;
                callbacks.add(world.setVoxel(x, 0, 0, 2).thenRun(wait));
            }
            world.flushEdits();
            assertEquals(
                    0,
                    callbacks.stream()
                            .filter(done -> done.state() != CompletableFuture.State.SUCCESS)
                            .count());
            assertEquals(join ? 10_000 : 5000, world.version());
        }
    }

    @Test
    void anUndoWaitsOnlyForTheEditsThatItDependsOn() {
        try (var rig = new Rig(new Plain(6))) {
            ChunkStreamer world = rig.streamer;
            var other = new Author(1);
            world.checkpoint();
            var elsewhere = world.submit(Edit.setVoxel(5000, 0, 0, 2).by(other));
            var under = world.submit(Edit.setVoxel(0, 0, 0, 1).by(other));
            world.setVoxel(0, 0, 0, 2);
            world.update(rig.world);
            assertTrue(world.undo());
            assertEquals(1, world.voxelAt(0, 0, 0));
            assertTrue(under.isDone());
            assertTrue(world.hasPendingEdits(ChunkCoord.ofVoxel(5000, 0, 0)));
            serveUntil(rig, elsewhere);
        }
    }

    @Test
    void oneUpdateMayCommitAnyNumberOfTiedEdits() {
        var committed = new AtomicInteger();
        var action =
                new UndoAction() {
                    @Override
                    public void undo() {}

                    @Override
                    public void redo() {}

                    @Override
                    public void committed(long version) {
                        committed.incrementAndGet();
                    }
                };
        try (var rig = new Rig(new Plain(6))) {
            rig.streamer.addFocus(new Vector3d());
            for (int i = 0; i < 50_000; i++) {
                rig.streamer.submit(Edit.setVoxel(0, 0, 0, i & 1), action);
            }
            settle(rig);
            assertEquals(50_000, committed.get());
        }
    }

    @Test
    void aFunctionOnAWorkerCannotQueryTheStreamer() {
        try (var ecs = new World();
                var world = new ChunkStreamer(new Plain(6), Rig.small().build())) {
            var edit =
                    world.fillWhere(
                            new Vector3i(-64),
                            new Vector3i(64),
                            2,
                            (x, y, z) -> world.voxelAt(x, y, z) == 1);
            CompletableFuture<?> watched = edit.thenApply(List::size);
            world.awaitSettled(ecs);
            var failure = assertThrows(CompletionException.class, watched::join);
            assertTrue(failure.getMessage().contains("snapshot()"), failure.getMessage());
        }
    }

    @Test
    void noBoxIsAtHandThatAnEditCannotSpan() {
        try (var rig = new Rig(new Plain(6))) {
            int end = Integer.MAX_VALUE;
            assertFalse(rig.streamer.canEdit(new Vector3i(end - 5), new Vector3i(end)));
            assertFalse(rig.streamer.canEdit(new Vector3i(-20_000), new Vector3i(20_000)));
        }
    }

    @Test
    void theRingsGrowBackOnceEditsHaveGoneToTheStore() {
        var config = Rig.small().memoryBudgetBytes(4 << 20).playRadiusMetres(1);
        try (var rig = new Rig(new Plain(3), config, ChunkStore.inMemory())) {
            rig.streamer.addFocus(new Vector3d(8, 0, 8));
            settle(rig);
            var wide = new Vector3i(32 << 10, 64, 32 << 10);
            var corner = new Vector3i(1 << 20, 0, 0);
            serveUntil(
                    rig,
                    rig.streamer.fillWhere(
                            corner, wide.add(corner), 2, (x, _, _) -> x % 1024 == 0));
            rig.streamer.update(rig.world);
            assertTrue(rig.streamer.stats().ringScale() < 1);
            settle(rig);
            assertEquals(1, rig.streamer.stats().ringScale(), 1e-9);
        }
    }

    @Test
    void aHistoryThatASubscriberClearsDuringAnUndoTakesNoMemory() {
        try (var rig = new Rig(new Plain(6))) {
            ChunkStreamer world = rig.streamer;
            world.setVoxel(0, 0, 0, 1).join();
            long before = world.stats().memoryBytes();
            for (int x : new int[] {64, 128}) {
                world.checkpoint();
                world.setVoxel(x, 0, 0, 2);
            }
            assertTrue(world.undo());
            world.submit(Edit.setVoxel(192, 0, 0, 2).because(Cause.consequence("fall")));
            world.publish();
            world.subscribe(_ -> world.clearHistory(Author.GAME));
            assertTrue(world.undo());
            assertEquals(0, world.voxelAt(64, 0, 0));
            assertEquals(before, world.stats().memoryBytes());
        }
    }
}
