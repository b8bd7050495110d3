package org.ragnavoxel.scene;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.scene.VoxelSceneTest.PALETTE;

import java.util.IntSummaryStatistics;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.joml.Vector3i;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.streaming.RecordingRenderer;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.Mesher;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

class SceneDrawingTest {
    private final RecordingRenderer renderer = new RecordingRenderer();
    private final Camera camera = new Camera().setPosition(16.5, 3, 8.5);
    private final VoxelScene scene = new VoxelScene(PALETTE, 2, 1, 1);

    @AfterEach
    void closingFreesEveryMesh() {
        scene.close();
        assertEquals(0, renderer.resident.size());
    }

    private void showSlope() {
        scene.fillColumns(new Vector3i(0), scene.sizeVoxels(), 1, (x, z) -> 100 + (x + z) / 40);
        scene.attach(renderer.backend, camera);
        scene.syncAll();
    }

    private IntSummaryStatistics levels() {
        return renderer.shown().stream().mapToInt(entry -> entry.key().level()).summaryStatistics();
    }

    /** Compares every mesh with that of the whole scene coarsened in one piece. */
    private void assertDrawnAsItIs() {
        var whole = new VolumeBuilder(PALETTE, new Region(0, 0, 0, 0, 2048, 1024, 1024));
        for (int x = 0; x < 2; x++) {
            if (scene.chunkAt(x, 0, 0) != null) {
                whole.paste(scene.chunkAt(x, 0, 0));
            }
        }
        var levels = new VoxelVolume[levels().getMax() + 1];
        for (int level = 0; level < levels.length; level++) {
            levels[level] = level == 0 ? whole.build() : levels[level - 1].coarsen(level);
        }
        var mesher = new Mesher(PALETTE);
        for (var entry : renderer.shown()) {
            SectionKey key = entry.key();
            var withRim =
                    Region.cube(
                            key.level(), 64 * key.x() - 8, 64 * key.y() - 8, 64 * key.z() - 8, 80);
            VoxelVolume cells =
                    new VolumeBuilder(PALETTE, withRim).paste(levels[key.level()]).build();
            assertArrayEquals(
                    mesher.mesh(cells, key).quads(), entry.mesh().quads(), key.toString());
        }
    }

    @Test
    void detailFollowsTheCamera() {
        showSlope();
        assertEquals(0, levels().getMin());
        assertTrue(levels().getMax() >= 2);
        assertDrawnAsItIs();
        assertEquals(0, scene.sync());

        camera.setPosition(16, 100, 8);
        scene.sync();
        assertTrue(levels().getMin() >= 5);
        camera.setPosition(1, 3, 1);
        assertTrue(scene.sync() > 0);
        scene.syncAll();
        assertEquals(0, levels().getMin());
    }

    @Test
    void oneVoxelRemeshesOnlyTheSectionsThatItTouches() {
        showSlope();
        long before = scene.stats().sectionsMeshed();
        scene.setVoxel(1050, 140, 550, 2);
        scene.syncAll();
        assertEquals(1, scene.stats().sectionsMeshed() - before);

        // This one is on the border of two chunks.
        scene.setVoxel(1024, 135, 550, 0);
        scene.syncAll();
        assertEquals(3, scene.stats().sectionsMeshed() - before);
        assertDrawnAsItIs();
    }

    @Test
    void editsAndUndoShowAtEveryLevel() {
        showSlope();
        scene.checkpoint();
        scene.fillSphere(new Vector3i(1024, 400, 512), 300, 2);
        scene.syncAll();
        assertDrawnAsItIs();
        camera.setPosition(16, 60, 8);
        scene.syncAll();
        assertDrawnAsItIs();
        scene.undo();
        scene.syncAll();
        assertDrawnAsItIs();
    }

    @Test
    void chunksWaitWhileThereIsNoRoomAndThenAppearTogether() {
        showSlope();
        var before = Set.copyOf(renderer.shown());
        long uploaded = scene.stats().sectionsUploaded();
        var refusals = new AtomicInteger();
        renderer.hasRoom = () -> refusals.incrementAndGet() < 0;
        scene.setVoxel(1000, 150, 550, 2);
        scene.setVoxel(1050, 150, 550, 2);
        while (refusals.get() < 3) {
            assertEquals(2, scene.sync());
            Thread.onSpinWait();
        }
        assertEquals(uploaded, scene.stats().sectionsUploaded());

        renderer.hasRoom = () -> true;
        while (scene.stats().sectionsUploaded() < uploaded + 2) {
            assertEquals(before, Set.copyOf(renderer.shown()));
            scene.sync();
            Thread.onSpinWait();
        }
        scene.syncAll();
        assertEquals(0, scene.sync());
        assertEquals(renderer.shown().size(), scene.stats().sectionsDrawn());
        assertDrawnAsItIs();
    }

    @Test
    void aSceneFilledAfterAttachingAppears() {
        scene.attach(renderer.backend, camera);
        scene.syncAll();
        assertTrue(renderer.shown().isEmpty());
        scene.fillSphere(new Vector3i(1040, 190, 540), 9, 1);
        scene.syncAll();
        assertFalse(renderer.shown().isEmpty());
        assertEquals(0, levels().getMax());
    }

    @Test
    void wholeBlocksAreMeshedAsBlocksAndWholeBricksAsBricks() {
        for (int x = 0; x < 32; x += 2) {
            scene.fillBox(new Vector3i(64 * x, 0, 0), new Vector3i(64 * x + 64, 128, 1024), 1);
        }
        scene.attach(renderer.backend, camera);
        scene.syncAll();
        assertEquals(6, levels().getMin());

        scene.fillBox(new Vector3i(1024, 128, 512), new Vector3i(1032, 136, 520), 2);
        scene.syncAll();
        assertEquals(3, levels().getMin());
        assertDrawnAsItIs();
    }
}
