package org.ragnavoxel.bench.physics;

import org.joml.Vector3i;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/** Physics with its default settings over a level floor of voxels, 128 m square. */
final class Yard implements AutoCloseable {
    static final double FLOOR_METRES = 1;
    static final double STEP_SECONDS = 1.0 / 60;

    final World world = new World();
    final Physics physics = new Physics(world);

    private final VoxelScene scene =
            new VoxelScene(Palette.of(Material.of("rock", 0x808080)), 8, 1, 8);

    Yard() {
        scene.fillBox(new Vector3i(), new Vector3i(8192, 64, 8192), 1);
        physics.attach(scene);
    }

    void step() {
        physics.awaitSettled();
        physics.step(STEP_SECONDS);
    }

    @Override
    public void close() {
        try (world;
                scene) {
            physics.close();
        }
    }
}
