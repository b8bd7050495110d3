package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.UncheckedIOException;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.streaming.VoxelSample.Accuracy;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.voxel.primitives.Primitive;

class KeptEditsTest {
    private static final Primitive HOLE = EditTest.ball(8, 8, 1, Palette.AIR);
    private static final VoxelSample DUG = new VoxelSample(Palette.AIR, Accuracy.EXACT);

    private static VoxelSample inTheHole(Rig rig) {
        return rig.streamer.sample(8 * 64, Units.voxelAt(Hills.heightAt(8, 8) - 0.8), 8 * 64);
    }

    @Test
    void aHoleIsStillThereAfterFiveKilometresAndATowerShowsFromAfar() {
        ChunkStore store = ChunkStore.inMemory();
        try (var rig = new Rig(new Hills(), Rig.small().viewDistanceMetres(6000), store)) {
            rig.settle();
            var _ = rig.streamer.stamp(HOLE);
            var _ =
                    rig.streamer.stamp(
                            Primitive.box(new Vector3d(40, 150, 8), new Vector3d(2, 300, 2), 1));
            rig.settle();
            rig.standAt(5000, 8);
            rig.settle();
            assertTrue(store.chunks().contains(new ChunkCoord(0, 0, 0)));
            assertEquals(Accuracy.UNKNOWN, inTheHole(rig).accuracy());
            assertEquals(300, highestFace(rig), 64);
            assertTrue(
                    store.memoryBytes() > 0
                            && rig.streamer.stats().memoryBytes() > store.memoryBytes());

            rig.standAt(8, 8);
            rig.settle();
            assertEquals(DUG, inTheHole(rig));
            assertEquals(300, highestFace(rig), 8);
        }
    }

    private static double highestFace(Rig rig) {
        double highest = 0;
        for (var entry : rig.renderer.shown()) {
            for (int i = 0; i < entry.mesh().groupStart(SectionMesh.CAPS); i++) {
                int cell = 64 * entry.key().y() + Quad.y(entry.mesh().quads()[i]) + 1;
                highest = Math.max(highest, cell * Units.cellMetres(entry.key().level()));
            }
        }
        return highest;
    }

    @Test
    void closingFinishesPendingStampsAndStoresThem() {
        ChunkStore store = ChunkStore.inMemory();
        var first = new Rig(new Hills(2), Rig.small(), store);
        var pending = first.streamer.stamp(HOLE);
        first.update();
        assertFalse(pending.isDone());
        first.close();
        assertFalse(pending.join().isEmpty());
        try (var second = new Rig(new Hills(2), Rig.small(), store)) {
            second.settle();
            assertEquals(DUG, inTheHole(second));
        }
    }

    @Test
    void aFailedWriteIsReportedAndTriedAgain() {
        var disk = new FakeDisk(false);
        disk.full = true;
        try (var rig = new Rig(new Hills(2), Rig.small(), disk)) {
            var _ = rig.streamer.stamp(HOLE);
            rig.settle();
            rig.standAt(400, 8);
            assertThrows(UncheckedIOException.class, rig::settle);
            rig.settle();
            assertEquals(DUG, inTheHole(rig));

            disk.full = false;
            rig.pass(6);
            rig.settle();
            assertFalse(disk.chunks().isEmpty());
        }
    }

    @Test
    void aCloseThatCannotWriteCanBeRepeated() {
        var disk = new FakeDisk(false);
        disk.full = true;
        var rig = new Rig(new Hills(2), Rig.small(), disk);
        var _ = rig.streamer.stamp(HOLE);
        rig.settle();
        assertThrows(UncheckedIOException.class, rig.streamer::close);
        assertEquals(0, rig.renderer.resident.size());
        disk.full = false;
        rig.close();
        assertFalse(disk.chunks().isEmpty());
    }
}
