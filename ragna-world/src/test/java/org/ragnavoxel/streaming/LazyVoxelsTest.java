package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.streaming.VoxelSample.Accuracy;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.primitives.Primitive;

class LazyVoxelsTest {
    private static final ChunkCoord HOME = new ChunkCoord(0, 0, 0);
    private static final ChunkCoord NEXT = new ChunkCoord(1, 0, 0);
    private static final Vector3d DOWN = new Vector3d(0, -1, 0);

    /** Counts the square metres that it has generated for the first ring. */
    private static final class Counted extends Hills {
        final AtomicLong squareMetres = new AtomicLong();
        volatile boolean broken;

        /** It fails only for the first tile of the chunks at the origin. */
        volatile boolean flawed;

        @Override
        public void generate(VolumeBuilder out) {
            Region region = out.region();
            if (region.level() == 0 && region.sizeY() == 1024) {
                if (broken || (flawed && region.minX() == 0 && region.minZ() == 0)) {
                    throw new ArithmeticException();
                }
                squareMetres.addAndGet((long) (region.sizeX() >> 6) * (region.sizeZ() >> 6));
            }
            super.generate(out);
        }
    }

    private final Counted hills = new Counted();
    private @Nullable Focus focus;

    private static VolumeBuilder generatedHome() {
        var source = new Hills();
        var out = new VolumeBuilder(source.palette(), Region.ofChunk(HOME, 0));
        source.generate(out);
        return out;
    }

    private Rig server() {
        return server(ChunkStore.inMemory());
    }

    private Rig server(ChunkStore store) {
        var rig = new Rig(hills, Rig.small(), store);
        focus = rig.streamer.addFocus(new Vector3d(8, 8, 8));
        for (rig.streamer.update(rig.world);
                !rig.streamer.settled();
                rig.streamer.update(rig.world)) {
            rig.workers.runAll();
        }
        return rig;
    }

    @Test
    void aQueryGeneratesOnlyWhatItReadsAndCountsThat() {
        try (Rig rig = server()) {
            ChunkStreamer streamer = rig.streamer;
            long bytes = streamer.stats().memoryBytes();
            assertEquals(0, hills.squareMetres.get());

            var hit = streamer.raycast(new Vector3d(3, 15, 5), DOWN, 15).orElseThrow();
            assertEquals(15 - Hills.heightAt(3, 5), hit.distance(), 1.0 / 32);
            assertEquals(Accuracy.EXACT, streamer.sample(192, 0, 320).accuracy());
            assertEquals(4, hills.squareMetres.get());
            assertTrue(streamer.stats().memoryBytes() > bytes);
            assertTrue(streamer.settled());
        }
    }

    @Test
    void smallEditsAndTheirUndoAreDoneOnReturnAndGenerateLittle() {
        try (Rig rig = server()) {
            ChunkStreamer streamer = rig.streamer;
            var hole = Primitive.sphere(new Vector3d(5, Hills.heightAt(5, 5), 5), 0.5, Palette.AIR);
            assertTrue(streamer.canEdit(new Vector3i(), new Vector3i(1024)));
            assertTrue(streamer.stamp(hole).isDone());
            streamer.checkpoint();
            assertTrue(streamer.setVoxel(900, 1000, 900, 1).isDone());
            assertEquals(1, streamer.voxelAt(900, 1000, 900));
            assertTrue(streamer.undo());
            assertEquals(8, hills.squareMetres.get());

            VolumeBuilder expected = generatedHome();
            hole.rasterise(expected);
            assertEquals(expected.build(), streamer.snapshot(HOME).orElseThrow().voxels());
            assertEquals(256, hills.squareMetres.get());
        }
    }

    @Test
    void aSnapshotOutlastsItsStreamerAndAnyThreadsMayReadIt() {
        VoxelVolume chunk;
        try (Rig rig = server()) {
            chunk = rig.streamer.snapshot(HOME).orElseThrow().voxels();
        }
        VoxelVolume expected = generatedHome().build();
        assertTrue(IntStream.range(0, 4).parallel().allMatch(_ -> expected.equals(chunk)));
    }

    @Test
    void workersFinishAnEditedChunkSoThatItIsStoredWithoutTheSource() {
        try (Rig rig = server()) {
            assertTrue(rig.streamer.setVoxel(900, 1000, 900, 1).isDone());
            for (int tick = 0; tick < 20; tick++) {
                rig.streamer.update(rig.world);
                rig.workers.runAll();
            }
            assertEquals(256, hills.squareMetres.get());
            hills.broken = true;
        }
    }

    @Test
    void editedChunksLetGoOfTheirOtherVoxelsAndAreSavedWholeEvenSo() {
        var disk = new FakeDisk(true);
        var config = Rig.small().memoryBudgetBytes(1 << 20).saveSeconds(3600);
        try (var rig = new Rig(hills, config, disk)) {
            var _ = rig.streamer.addFocus(new Vector3d(8, 8, 8));
            run(rig);
            assertTrue(rig.streamer.setVoxel(900, 1000, 900, 2).isDone());
            rig.streamer.saver().flush();
            long whole = rig.streamer.stats().memoryBytes();
            long generated = hills.squareMetres.get();
            run(rig);
            assertTrue(rig.streamer.stats().memoryBytes() < whole / 2);
            assertEquals(generated, hills.squareMetres.get());
            assertEquals(2, rig.streamer.voxelAt(900, 1000, 900));

            // The source now fails for voxels that it has made before.
            assertTrue(rig.streamer.setVoxel(900, 1000, 900, 1).isDone());
            hills.flawed = true;
            assertThrows(TerrainException.class, rig.streamer.saver()::flush);
            assertEquals(1, disk.read(HOME, 0).get(900, 1000, 900));
            hills.flawed = false;
            rig.streamer.saver().flush();
            assertEquals(editedHome(), disk.read(HOME, 0));
        }
    }

    @Test
    void aChunkFromTheStoreKeepsOnlyWhatDiffersWhenMemoryIsShort() {
        VoxelVolume edited = editedHome();
        var disk = new FakeDisk(true);
        disk.write(SaveBatch.builder().put(Chunk.of(edited)).build());
        try (var rig = new Rig(hills, Rig.small().memoryBudgetBytes(1 << 20), disk)) {
            Focus player = rig.streamer.addFocus(new Vector3d(72, 8, 8));
            run(rig);
            rig.streamer.snapshot(new ChunkCoord(4, 0, 0)).orElseThrow().atLevel(6);

            run(rig);
            player.setPosition(new Vector3d(8, 8, 8));
            do {
                run(rig);
            } while (!rig.streamer.settled());
            VoxelVolume loaded = rig.streamer.snapshot(HOME).orElseThrow().voxels();
            assertTrue(loaded.bytes() < edited.bytes() / 10);
            assertEquals(edited, loaded);
        }
    }

    /** Edits the chunk that the source cannot finish and one other, and takes the focus away. */
    private void editAndLeave(Rig rig) {
        hills.flawed = true;
        assertTrue(rig.streamer.setVoxel(900, 1000, 900, 1).isDone());
        rig.streamer.setVoxel(1100, 1000, 900, 2);
        rig.streamer.flushEdits();
        Objects.requireNonNull(focus).close();
    }

    private static void run(Rig rig) {
        for (int tick = 0; tick < 10; tick++) {
            rig.pass(1);
            rig.streamer.update(rig.world);
            rig.workers.runAll();
        }
    }

    private static VoxelVolume editedHome() {
        return generatedHome().set(900, 1000, 900, 1).build();
    }

    @Test
    void editsAreSavedThoughTheSourceFailsAndTheRestFollowsWhenItWorks() {
        var disk = new FakeDisk(true);
        try (Rig rig = server(disk)) {
            var _ = rig.streamer.saver().onFailure(_ -> {});
            editAndLeave(rig);
            rig.streamer.flushSaves();
            assertEquals(2, disk.read(NEXT, 0).get(1100, 1000, 900));
            VoxelVolume expected = editedHome();
            VoxelVolume saved = disk.read(HOME, 0);
            Region sound = Region.cube(0, 128, 128, 128, 896);
            assertEquals(expected.slice(sound), saved.slice(sound));
            assertNotEquals(expected, saved);
            assertEquals(1, saved.get(0, 0, 0));

            run(rig);
            hills.flawed = false;
            rig.streamer.flushSaves();
            assertEquals(expected, disk.read(HOME, 0));
        }
    }

    @Test
    void closingSavesTheEditsAndThenReportsTheSource() {
        var disk = new FakeDisk(true);
        try (Rig rig = server(disk)) {
            rig.streamer.setVoxel(900, 1000, 900, 1);
            hills.broken = true;
            assertThrows(TerrainException.class, rig.streamer::close);
            assertEquals(1, disk.read(HOME, 0).get(900, 1000, 900));
            hills.broken = false;
        }
        assertEquals(editedHome(), disk.read(HOME, 0));
    }

    @Test
    void aChunkThatTheSourceCannotFinishKeepsNoOtherInMemory() {
        ChunkStore store = ChunkStore.inMemory();
        try (Rig rig = server(store)) {
            editAndLeave(rig);
            run(rig);
            assertEquals(Set.of(NEXT), store.chunks());
            hills.flawed = false;
            run(rig);
            assertEquals(editedHome(), store.read(HOME, 0));
        }
    }

    @Test
    void aVoxelThatTheSourceRefusesCostsNoOther() {
        try (Rig rig = server()) {
            hills.flawed = true;
            rig.streamer.setVoxel(900, 1000, 900, 1);
            assertThrows(TerrainException.class, () -> rig.streamer.setVoxel(0, 0, 0, 2));
            hills.flawed = false;
            assertEquals(editedHome(), rig.streamer.snapshot(HOME).orElseThrow().voxels());
        }
    }

    @Test
    void replacingAChunkGeneratesOnlyWhatHasChanged() {
        try (Rig rig = server()) {
            Chunk chunk = rig.streamer.snapshot(HOME).orElseThrow();
            VoxelVolume cells = chunk.voxels().toBuilder().set(900, 1000, 900, 1).build();
            assertTrue(rig.streamer.replace(chunk, cells));
            assertFalse(rig.streamer.replace(chunk, cells));
            assertEquals(1, rig.streamer.voxelAt(900, 1000, 900));
            assertEquals(4, hills.squareMetres.get());
        }
    }

    @Test
    void aQuerySeesCoarseCellsWhereTheSourceThrowsAndTheUpdateReportsIt() {
        try (Rig rig = server()) {
            hills.broken = true;
            ChunkStreamer streamer = rig.streamer;
            var hit = streamer.raycast(new Vector3d(3, 15, 5), DOWN, 15).orElseThrow();
            assertEquals(15 - Hills.heightAt(3, 5), hit.distance(), 1.0 / 4);
            assertEquals(new VoxelSample(1, Accuracy.COARSE), streamer.sample(0, 0, 0));
            assertThrows(TerrainException.class, () -> streamer.setVoxel(0, 0, 0, 2));
            assertFalse(streamer.settled());
            assertThrows(TerrainException.class, () -> streamer.update(rig.world));
            assertFalse(streamer.settled());

            hills.broken = false;
            run(rig);
            assertTrue(streamer.settled());
            assertEquals(new VoxelSample(1, Accuracy.EXACT), streamer.sample(0, 0, 0));
        }
    }

    @Test
    void idleWorkersFinishTheCamerasChunk() {
        try (var rig = new Rig(hills, Rig.small().cellPixels(64), ChunkStore.inMemory())) {
            assertFalse(rig.streamer.settledInView());
            rig.settle();
            assertTrue(rig.streamer.settledInView());
            for (int frame = 0; frame < 20; frame++) {
                rig.update();
                assertTrue(rig.streamer.settled());
                rig.workers.runAll();
            }
            assertEquals(256, hills.squareMetres.get());
        }
    }

    @Test
    void aFastCameraGetsOnlyTheChunkThatAFrameHadToWaitFor() {
        var config = Rig.small().rings(40, 40, 40, 40).cellPixels(64);
        try (var rig = new Rig(hills, config, ChunkStore.inMemory())) {
            for (int frame = 0; frame < 80; frame++) {
                rig.standAt(frame / 2.0, 8);
                rig.update();
                if (frame > 20) {
                    rig.workers.runAll();
                }
                if (frame == 55) {
                    assertEquals(0, hills.squareMetres.get());
                    assertEquals(1, rig.streamer.voxelAt(2048, 0, 0));
                }
            }
            assertEquals(256, hills.squareMetres.get());
        }
    }
}
