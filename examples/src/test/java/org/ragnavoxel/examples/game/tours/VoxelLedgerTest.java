package org.ragnavoxel.examples.game.tours;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.world.Edit;

class VoxelLedgerTest {
    @Test
    void aBlastAndAMergeLoseNothingButAPieceThatVanishesIsMissed() {
        try (var world = new World();
                var scene = new VoxelScene(ReferenceWorld.PALETTE, 1, 1, 1);
                var physics = new Physics(world).attach(scene)) {
            int soil = scene.palette().idOf("soil");
            var _ = scene.submit(Edit.fillBox(new Vector3i(), new Vector3i(384, 128, 384), soil));
            var ledger = new VoxelLedger(world, scene, physics);
            physics.blast(new Vector3d(3, 2, 3), 0.8);
            physics.awaitSettled();
            assertTrue(physics.stats().destroyedVoxels() > 0 && physics.stats().dustVoxels() > 0);
            assertEquals(0, ledger.lost());

            Entity piece = world.query(Debris.class).entities().getFirst();
            long voxels = world.get(piece, Debris.class).voxels();
            world.destroy(piece);
            assertEquals(voxels, ledger.lost());
            physics.flushDebris();
            assertEquals(voxels, ledger.lost());
        }
    }
}
