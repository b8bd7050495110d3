package org.ragnavoxel.nav;

import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.nav.internal.columns.Patch;
import org.ragnavoxel.scene.VoxelScene;

/** A search asks for more patches than it reads, and each of those has a snapshot of the world. */
class PatchMemoryTest {
    @Test
    void aPatchThatNobodyReadsLetsGoOfItsSnapshot() {
        try (var scene = new VoxelScene(Level.PALETTE, 1, 1, 1)) {
            var atlas = new Atlas(scene, scene::snapshot, 100, JobSystem.global());
            scene.setVoxel(0, 0, 0, Level.STONE).join();
            var old = new WeakReference<>(scene.snapshot());
            assertNull(atlas.patches.at(Patch.FINE_LEVEL, 1, 1).peek());
            Patch read = atlas.patches.at(Patch.FINE_LEVEL, 0, 0).get();
            scene.setVoxel(1000, 0, 1000, Level.STONE).join();
            scene.publish();

            atlas.advance(1);
            atlas.advance(1);
            System.gc();
            assertTrue(old.refersTo(null));
            assertSame(read, atlas.patches.at(Patch.FINE_LEVEL, 0, 0).peek());
        }
    }
}
