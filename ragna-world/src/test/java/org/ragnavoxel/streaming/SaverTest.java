package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.Generator;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.Priority;

class SaverTest {
    private static final ChunkCoord HOME = new ChunkCoord(0, 0, 0);

    private final FakeDisk disk = new FakeDisk(true);

    private Rig rig(double saveSeconds) {
        var config =
                Rig.small().rings(4, 10, 15, 20).viewDistanceMetres(32).saveSeconds(saveSeconds);
        var rig = new Rig(new Hills(4), config, disk);
        rig.settle();
        return rig;
    }

    /** Digs at 2 m, which is under the ground everywhere. */
    private static void dig(Rig rig, double x) {
        var ball = Primitive.sphere(new Vector3d(x, 2, 8), 1, Palette.AIR);
        var _ = rig.streamer.stamp(ball.withPriority(Priority.CARVE));
    }

    private static boolean isDug(Rig rig, int x) {
        return rig.streamer.voxelAt(64 * x, 128, 512) == Palette.AIR;
    }

    private static void updateUntil(Rig rig, BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertFalse(Thread.currentThread().isInterrupted());
            rig.update();
            rig.workers.runAll();
            Thread.onSpinWait();
        }
    }

    @Test
    void editsAreSavedByThemselvesOffTheMainThread() {
        try (Rig rig = rig(0)) {
            assertEquals(
                    Optional.of(new Generator(Hills.class.getName(), 1, 0)),
                    disk.readMeta().orElseThrow().generator());
            dig(rig, 8);
            updateUntil(rig, () -> disk.chunks().contains(HOME));
            assertNotEquals(Thread.currentThread(), disk.lastWriter);
        }
        assertEquals(1, disk.batches.size());
    }

    @Test
    void manyEditsAndTheirDataBecomeOneWrite() {
        try (Rig rig = rig(3600)) {
            // A chunk that no focus is near would be saved early, to be let go.
            rig.standAt(16, 8);
            for (int x = 2; x <= 16; x += 2) {
                dig(rig, x);
                rig.streamer.saver().putData("holes", new byte[] {(byte) x});
                rig.update();
            }
            var saved = rig.streamer.saver().save();
            updateUntil(rig, saved::isDone);
            saved.join();
            assertEquals(1, disk.batches.size());
            assertEquals(Set.of(HOME, new ChunkCoord(1, 0, 0)), disk.chunks());
            assertArrayEquals(new byte[] {16}, disk.readData("holes").orElseThrow());
            rig.streamer.saver().deleteData("holes");
            assertEquals(Optional.empty(), rig.streamer.saver().data("holes"));
        }
        assertEquals(Optional.empty(), disk.readData("holes"));
    }

    @Test
    void dataAndFuturesWaitForTheStampsBeforeThem() {
        try (Rig rig = rig(0)) {
            dig(rig, 808);
            rig.streamer.saver().putData("ore", new byte[1]);
            var saved = rig.streamer.saver().save();
            rig.update();
            assertFalse(saved.isDone());
            updateUntil(rig, saved::isDone);
            SaveBatch first = disk.batches.getFirst();
            assertEquals(new ChunkCoord(50, 0, 0), first.chunks().getFirst().coord());
            assertEquals(Set.of("ore"), first.data().keySet());
        }
    }

    @Test
    void joiningOnTheStreamersThreadFlushesAndStampsOnce() {
        try (Rig rig = rig(3600)) {
            dig(rig, 808);
            rig.update();
            rig.streamer.saver().save().join();
            assertEquals(Set.of(new ChunkCoord(50, 0, 0)), disk.chunks());
            rig.settle();
        }
        assertEquals(1, disk.batches.size());
    }

    @Test
    void leavingSavesAChunkAndLetsItGo() {
        try (Rig rig = rig(3600)) {
            dig(rig, 8);
            rig.standAt(400, 8);
            updateUntil(rig, () -> rig.streamer.snapshot(HOME).isEmpty());
            rig.standAt(8, 8);
            rig.settle();
            assertTrue(isDug(rig, 8));
        }
        assertEquals(1, disk.batches.size());
    }

    @Test
    void aSavedChunkCanBeDeletedAndGeneratedAgain() {
        try (Rig rig = rig(3600)) {
            dig(rig, 8);
            rig.streamer.saver().flush();
            disk.write(SaveBatch.builder().delete(HOME).build());
            rig.streamer.invalidate(HOME);
            rig.settle();
            assertFalse(isDug(rig, 8));
        }
        assertEquals(Set.of(), disk.chunks());
    }

    @Test
    void theGameIsToldOfAFailedWriteAndNothingIsLost() {
        try (Rig rig = rig(0)) {
            Saver saver = rig.streamer.saver();
            disk.full = true;
            dig(rig, 8);
            assertThrows(UncheckedIOException.class, () -> updateUntil(rig, () -> false));

            var saved = saver.save();
            updateUntil(rig, saved::isDone);
            var failure = assertThrows(CompletionException.class, saved::join);
            assertInstanceOf(UncheckedIOException.class, failure.getCause());

            List<RuntimeException> told = new ArrayList<>();
            saver.onFailure(told::add);
            dig(rig, 12);
            var _ = saver.save();
            updateUntil(rig, () -> !told.isEmpty());
            assertThrows(UncheckedIOException.class, saver::flush);
            rig.standAt(400, 8);
            rig.settle();
            assertTrue(isDug(rig, 8));

            disk.full = false;
            saver.flush();
        }
        try (Rig rig = rig(0)) {
            assertTrue(isDug(rig, 8) && isDug(rig, 12));
        }
    }

    @Test
    void closingSavesEvenOnAnInterruptedThreadAndCanBeRepeated() {
        Rig rig = rig(3600);
        dig(rig, 8);
        disk.full = true;
        assertThrows(UncheckedIOException.class, rig.streamer::close);
        assertThrows(IllegalStateException.class, rig.streamer.saver()::save);
        disk.full = false;
        Thread.currentThread().interrupt();
        rig.close();
        assertTrue(Thread.interrupted());
        assertEquals(Set.of(HOME), disk.chunks());
    }
}
