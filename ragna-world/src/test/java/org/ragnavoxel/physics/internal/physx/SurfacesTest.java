package org.ragnavoxel.physics.internal.physx;

import static org.junit.jupiter.api.Assertions.assertSame;

import org.junit.jupiter.api.Test;
import physx.physics.PxMaterial;

class SurfacesTest {
    @Test
    void moreBodiesThanPhysXHasMaterialsShareOne() {
        var surfaces = new Surfaces(Natives.load().physics);
        var rough = new Surfaces.Surface(0.9f, 0.25f);
        PxMaterial first = surfaces.acquire(rough);
        for (int body = 0; body < 70_000; body++) {
            assertSame(first, surfaces.acquire(rough));
        }
        for (int body = 0; body < 70_000; body++) {
            surfaces.release(rough);
        }
        assertSame(first, surfaces.acquire(rough));
        surfaces.release(rough);
        surfaces.release(rough);
    }
}
