package org.ragnavoxel.physics.internal.shape;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.primitives.Primitive;

class HullFitterTest {
    @Test
    void workersFitTheSameHullsAsOneThread() {
        try (var scene = new VoxelScene(Palette.of(Material.of("rock", 0)), 1, 1, 1);
                var jobs = new JobSystem(3)) {
            scene.stamp(Primitive.sphere(new Vector3d(2), 1.5, 1));
            scene.stamp(Primitive.sphere(new Vector3d(2.1, 2.2, 2), 1.35, Palette.AIR));
            VoxelVolume bowl = scene.snapshot().read(Region.cube(0, 0, 0, 0, 256));
            var materials = new PhysicsMaterials(scene.palette(), 0);
            VoxelShape alone = VoxelShape.of(bowl, materials, null);
            assertTrue(alone.count() > 500_000 && alone.hulls().size() > 16);
            assertArrayEquals(
                    alone.hulls().toArray(),
                    VoxelShape.of(bowl, materials, null, jobs).hulls().toArray());
        }
    }
}
