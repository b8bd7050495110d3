package org.ragnavoxel.world;

import org.joml.Vector3d;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;

/** The worlds that every test of the interface runs on. Each is air in two chunks from zero. */
enum Kind {
    SCENE,
    /** A streamer that has them at hand. */
    NEAR,
    /**
     * A streamer that has them only in its source or its store, and leaves every edit to workers.
     */
    FAR;

    VoxelWorld open(World ecs) {
        if (this == SCENE) {
            return new VoxelScene(Flat.PALETTE, 2, 1, 1);
        }
        var streamer = new ChunkStreamer(new Flat(0), Flat.small().build());
        streamer.addFocus(new Vector3d(this == NEAR ? 16 : 5000, 8, 8));
        streamer.awaitSettled(ecs);
        return streamer;
    }

    /** Returns the two chunks once every edit is made. */
    static VoxelVolume cells(VoxelWorld world) {
        world.flushEdits();
        return world.snapshot().read(new Region(0, 0, 0, 0, 2048, 1024, 1024));
    }
}
